package chunklab.reports.tune;

import chunklab.reports.jmh.CompressionSection;
import chunklab.reports.page.Figure;
import chunklab.reports.page.Section;
import chunklab.reports.records.Basis;
import chunklab.reports.records.CompressionTable;
import chunklab.reports.records.CrashVerdict;
import chunklab.reports.records.Flushes;
import chunklab.reports.records.Results;
import chunklab.reports.records.WorldSample;
import chunklab.reports.stats.Measurement;
import chunklab.reports.stats.Ratio;
import chunklab.reports.text.Numbers;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Compression, saving and loading. A quick run measures only what its advice needs, and the rest is left out. */
record StorageSections(Results results) {
    private static final String ONE_REGION = "128-in-one-region";

    List<Section> all() {
        return Stream.of(
                        Optional.of(new CompressionSection(CompressionTable.of(results), settings()::codec).section()),
                        ifMeasured("Codec.compress", this::compression),
                        ifMeasured("Save.chunks", this::saving),
                        ifMeasured("Write.chunks", this::writing),
                        ifMeasured("Load.chunk", this::loading))
                .flatMap(Optional::stream)
                .toList();
    }

    private Optional<Section> ifMeasured(String benchmark, Function<List<Measurement>, Section> section) {
        return Optional.of(Measurement.named(results.measurements(), benchmark))
                .filter(all -> !all.isEmpty())
                .map(section);
    }

    private Section compression(List<Measurement> codecs) {
        WorldSample world = results.world();
        List<Figure> figures = new ArrayList<>(List.of(
                new Figure.Tradeoff(
                        "Time to compress against size on disk",
                        codecs.stream().map(this::tradeoff).toList()),
                Figure.Bars.of("Compressing a chunk", codecs, this::codec)));
        List<Measurement> back = Measurement.named(results.measurements(), "Codec.decompress");
        if (!back.isEmpty()) {
            figures.add(Figure.Bars.of("Decompressing a chunk", back, this::codec));
        }
        return new Section(
                "How long does compressing take?",
                "At compressing, " + compared(codecs, "codec", "deflate", "lz4")
                        + ". LZ4 changes a finished chunk's size on disk by "
                        + Numbers.change(world.growth("deflate", "lz4")) + ".",
                List.of(Basis.MEASURED),
                figures,
                List.of(Section.Table.of(
                        world.sizes().stream()
                                .filter(size -> CompressionTable.isInGame(size.compression()))
                                .toList(),
                        size -> List.of(size.compression(), Numbers.bytes(size.finishedChunkBytes())),
                        "Compression",
                        "A finished chunk, in whole sectors")),
                List.of(
                        "From " + Numbers.count(world.sampledChunks(), "sampled chunk")
                                + ". The timed ones, finished terrain where there is any, have "
                                + Numbers.bytes(world.meanNbtBytes())
                                + " of NBT on average."
                                + (codecs.stream().allMatch(StorageSections::isInGame)
                                        ? ""
                                        : " libdeflate writes deflate's format, so an engine could use it. The game cannot read zstd. Neither is a setting.")));
    }

    private Figure.Codec tradeoff(Measurement one) {
        String codec = one.param("codec");
        double bytes = isInGame(one) ? results.world().size(codec).finishedChunkBytes() : one.secondary("sectorBytes");
        return new Figure.Codec(
                settings().codec(codec),
                isInGame(one),
                new Figure.Point(bytes / 1000, one.micros(), one.low(), one.high()));
    }

    private Settings settings() {
        return new Settings(results);
    }

    private String codec(Measurement one) {
        return settings().codec(one.param("codec")) + (isInGame(one) ? "" : " (not in the game)");
    }

    private static boolean isInGame(Measurement one) {
        return CompressionTable.isInGame(one.param("codec"));
    }

    private Section saving(List<Measurement> policies) {
        return new Section(
                "How many chunks can one IO lane compress and save?",
                Numbers.number(one(policies, "policy", "sync deflate")
                                .orElseThrow()
                                .perSecond())
                        + " a second with the game's defaults; "
                        + compared(policies, "policy", "sync deflate", "unsynced deflate", "batched libdeflate")
                        + ". A server that compresses on its workers leaves the lane only the write, which is timed below.",
                List.of(Basis.MEASURED),
                List.of(Figure.Bars.of(
                        "Compressing and writing a chunk",
                        policies,
                        one -> settings().policy(one.param("policy")))),
                List.of(Section.Table.of(
                        policies,
                        one -> List.of(
                                one.param("policy"),
                                Numbers.number(one.perSecond()),
                                verdict(one.param("policy").split(" ", -1)[0])),
                        "Write mode and codec",
                        "Chunks a second",
                        "In a crash (simulated)")),
                List.of(Flushes.compared(results.setup())));
    }

    private Section writing(List<Measurement> all) {
        List<Measurement> modes = all.stream()
                .filter(one -> one.param("pattern").equals(ONE_REGION))
                .toList();
        Function<Measurement, String> label = one -> settings().writes(one.param("writes"));
        return new Section(
                "What does durability cost on this disk?",
                "With 128 writes in flight to one region, " + compared(modes, "writes", "sync", "unsynced", "batched")
                        + ".",
                List.of(Basis.MEASURED),
                List.of(
                        Figure.Bars.of("Writing a compressed chunk", modes, label),
                        Figure.Percentiles.of("The wait for one write", modes, label)),
                List.of(Section.Table.of(
                        modes,
                        one -> List.of(
                                one.param("writes"),
                                latency(one, "p50"),
                                latency(one, "p99"),
                                verdict(one.param("writes"))),
                        "Write mode",
                        "Median wait",
                        "99th percentile",
                        "In a crash (simulated)")),
                List.of(Flushes.compared(results.setup())));
    }

    private Section loading(List<Measurement> policies) {
        Function<Measurement, String> label = one -> settings().codecOfPolicy(one.param("policy"));
        return new Section(
                "How long does a chunk take to load?",
                Numbers.time(one(policies, "policy", "sync deflate")
                                .orElseThrow()
                                .micros())
                        + " with deflate, from the request to a tag tree; "
                        + compared(policies, "policy", "sync deflate", "sync lz4") + ".",
                List.of(Basis.MEASURED),
                List.of(
                        Figure.Bars.of("Loading a chunk", policies, label),
                        Figure.Percentiles.of("The wait for one load", policies, label)),
                List.of(),
                List.of("The file is in the operating system's cache, so this is the processor's share of a load."));
    }

    /** A clause for each of the contenders that was measured. */
    private String compared(List<Measurement> all, String param, String baseline, String... contenders) {
        Measurement base = one(all, param, baseline).orElseThrow();
        return Stream.of(contenders)
                .flatMap(contender -> one(all, param, contender).stream())
                .map(other -> Ratio.between(base, other, results.ratios()).words(other.param(param), baseline))
                .collect(Collectors.joining(", and "));
    }

    private Section.Cell verdict(String writes) {
        CrashVerdict verdict = results.crashes().stream()
                .filter(one -> one.writes().equals(writes))
                .findFirst()
                .orElseThrow();
        return Section.Cell.verdict(verdict.violations() == 0, verdict.summary());
    }

    private static Section.Cell latency(Measurement one, String percentile) {
        return Section.Cell.unbroken(Numbers.time(one.secondary(percentile)));
    }

    private static Optional<Measurement> one(List<Measurement> all, String param, String value) {
        return all.stream().filter(one -> one.param(param).equals(value)).findFirst();
    }
}
