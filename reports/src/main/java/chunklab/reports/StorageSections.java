package chunklab.reports;

import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Compression, saving and loading. */
record StorageSections(Results results) {
    List<Section> all() {
        return List.of(compression(), saving(), writing(), loading());
    }

    private Section compression() {
        WorldSample world = results.world();
        return new Section(
                "What does each compression cost?",
                "At compressing, "
                        + one("Codec.compress", "codec", "lz4")
                                .compared("LZ4", one("Codec.compress", "codec", "deflate"), "the game's deflate")
                        + ". It changes a chunk's size on disk by "
                        + Figures.change(world.size("lz4").finishedChunkBytes()
                                        / world.size("deflate").finishedChunkBytes()
                                - 1)
                        + ".",
                List.of(Basis.MEASURED),
                List.of(
                        new Figure.Tradeoff(
                                "Time to compress against size on disk",
                                named("Codec.compress").stream()
                                        .map(one -> new Figure.Codec(
                                                one.param("codec"),
                                                isInGame(one),
                                                new Figure.Point(
                                                        one.secondary("sectorBytes") / 1000,
                                                        one.micros(),
                                                        one.low(),
                                                        one.high())))
                                        .toList()),
                        Figure.Bars.of(
                                "Compressing a chunk",
                                named("Codec.compress").stream()
                                        .sorted(Comparator.comparing((Measurement one) -> !isInGame(one))
                                                .thenComparing(StorageSections::codec))
                                        .toList(),
                                StorageSections::codec),
                        bars("Decompressing a chunk", "Codec.decompress", StorageSections::codec)),
                List.of(Section.Table.of(
                        world.sizes(),
                        size -> List.of(
                                size.compression(),
                                Figures.bytes(size.finishedChunkBytes()),
                                world.estimatedChunks() > 0 ? Figures.bytes(size.worldBytes()) : "–"),
                        "Compression",
                        "A chunk, in whole sectors",
                        "The whole world, projected")),
                List.of(
                        "From " + Figures.count(world.sampledChunks(), "sampled chunk")
                                + ". The timed ones, finished terrain where there is any, have "
                                + Figures.bytes(world.meanNbtBytes())
                                + " of NBT on average. A projection leaves out free sectors."
                                + " libdeflate, at each level, writes deflate's format, so an engine could use it. The game cannot read zstd. Neither is a setting."));
    }

    private static boolean isInGame(Measurement one) {
        return Set.of("deflate", "lz4").contains(one.param("codec"));
    }

    private static String codec(Measurement one) {
        return one.param("codec") + (isInGame(one) ? "" : " (not in the game)");
    }

    private Section saving() {
        Measurement game = one("Save.chunks", "policy", "sync deflate");
        Measurement ours = one("Save.chunks", "policy", "batched libdeflate");
        return new Section(
                "How many chunks can the IO lane save?",
                Figures.number(game.perSecond()) + " a second with the game's defaults; "
                        + ours.compared("the library's own policy", game, "that") + ".",
                List.of(Basis.MEASURED),
                List.of(bars("Compressing and writing a chunk", "Save.chunks", one -> one.param("policy"))),
                List.of(Section.Table.of(
                        named("Save.chunks"),
                        one -> List.of(
                                one.param("policy"),
                                Figures.number(one.perSecond()),
                                verdict(one.param("policy").split(" ", -1)[0])),
                        "Write mode and codec",
                        "Chunks a second",
                        "In a crash (simulated)")),
                List.of(
                        "sync is sync-chunk-writes=true, and unsynced is false. batched is not available in the game."));
    }

    private Section writing() {
        Measurement sync = one("Write.chunks", "writes", "sync", "pattern", "128-in-one-region");
        Measurement unsynced = one("Write.chunks", "writes", "unsynced", "pattern", "128-in-one-region");
        Measurement batched = one("Write.chunks", "writes", "batched", "pattern", "128-in-one-region");
        return new Section(
                "What does durability cost on this disk?",
                "With 128 writes in flight to one region, " + unsynced.compared("unsynced", sync, "sync") + ", and "
                        + batched.compared("batched", sync, "sync") + ".",
                List.of(Basis.MEASURED),
                List.of(
                        bars(
                                "Writing a compressed chunk",
                                "Write.chunks",
                                one -> one.param("pattern") + ", " + one.param("writes")),
                        Figure.Percentiles.of(
                                "The wait for one write, with 128 in flight to one region",
                                named("Write.chunks").stream()
                                        .filter(one -> one.param("pattern").equals("128-in-one-region"))
                                        .toList(),
                                one -> one.param("writes"))),
                List.of(Section.Table.of(
                        named("Write.chunks"),
                        one -> List.of(
                                one.param("writes"),
                                Section.Cell.unbroken(one.param("pattern")),
                                latency(one, "p50"),
                                latency(one, "p99"),
                                verdict(one.param("writes"))),
                        "Write mode",
                        "Writes in flight",
                        "Median wait",
                        "99th percentile",
                        "In a crash (simulated)")),
                List.of());
    }

    private Section loading() {
        Measurement deflate = one("Load.chunk", "policy", "sync deflate");
        return new Section(
                "How long does a chunk take to load?",
                Figures.number(deflate.micros()) + " µs with deflate, from the request to a tag tree; "
                        + one("Load.chunk", "policy", "sync lz4").compared("LZ4", deflate, "deflate") + ".",
                List.of(Basis.MEASURED),
                List.of(
                        bars("Loading a chunk", "Load.chunk", one -> one.param("policy")),
                        Figure.Percentiles.of(
                                "The wait for one load", named("Load.chunk"), one -> one.param("policy"))),
                List.of(Section.Table.of(
                        named("Load.chunk"),
                        one -> List.of(
                                one.param("policy"),
                                latency(one, "p50"),
                                latency(one, "p90"),
                                latency(one, "p99"),
                                latency(one, "max")),
                        "Write mode and codec",
                        "Median",
                        "90th percentile",
                        "99th percentile",
                        "Longest")),
                List.of("The file is in the operating system's cache, so this is the processor's share of a load."));
    }

    private Section.Cell verdict(String writes) {
        CrashVerdict verdict = results.crashes().stream()
                .filter(one -> one.writes().equals(writes))
                .findFirst()
                .orElseThrow();
        return Section.Cell.verdict(verdict.violations() == 0, verdict.summary());
    }

    private static Section.Cell latency(Measurement one, String percentile) {
        return Section.Cell.unbroken(Figures.number(one.secondary(percentile)) + " µs");
    }

    private Figure bars(String title, String benchmark, Function<Measurement, String> label) {
        return Figure.Bars.of(title, named(benchmark), label);
    }

    private List<Measurement> named(String benchmark) {
        return Measurement.named(results.measurements(), benchmark);
    }

    private Measurement one(String benchmark, String... params) {
        return Measurement.find(results.measurements(), benchmark, params);
    }
}
