package chunklab.reports;

import java.util.List;
import java.util.function.Function;

/** Compression, saving and loading. */
record StorageSections(Results results) {
    List<Section> all() {
        return List.of(compression(), saving(), writing(), loading());
    }

    private Section compression() {
        WorldSample world = results.world();
        Measurement lz4 = one("Codec.compress", "codec", "lz4");
        boolean projected = world.estimatedChunks() > 0;
        return new Section(
                "What does each compression cost?",
                "LZ4 compresses " + lz4.comparedWith(one("Codec.compress", "codec", "deflate"))
                        + " the game's deflate, and changes a finished chunk's size on disk by "
                        + Figures.change(world.size("lz4").finishedChunkBytes()
                                        / world.size("deflate").finishedChunkBytes()
                                - 1)
                        + ".",
                List.of(Basis.MEASURED),
                List.of(
                        bars("Compressing a chunk", "Codec.compress", one -> one.param("codec")),
                        bars("Decompressing a chunk", "Codec.decompress", one -> one.param("codec"))),
                List.of(Section.Table.of(
                        world.sizes(),
                        size -> List.of(
                                size.compression(),
                                Figures.bytes(size.finishedChunkBytes()),
                                projected ? Figures.bytes(size.worldBytes()) : "–"),
                        "Compression",
                        "A finished chunk, in whole sectors",
                        "The whole world, projected")),
                List.of(
                        "From " + Figures.count(world.sampledChunks(), "sampled chunk") + ". The timed ones have "
                                + Figures.bytes(world.meanNbtBytes())
                                + " of NBT on average. A projection leaves out free sectors."
                                + " libdeflate writes the same format as deflate; it is what an engine could gain, and not a setting."));
    }

    private Section saving() {
        Measurement game = one("Save.chunks", "policy", "sync deflate");
        Measurement ours = one("Save.chunks", "policy", "batched libdeflate");
        return new Section(
                "How many chunks can the IO lane save?",
                Figures.number(game.perSecond()) + " a second with the game's defaults. The library's own policy is "
                        + ours.comparedWith(game) + " that.",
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
                "With 128 writes in flight to one region, unsynced is " + unsynced.comparedWith(sync)
                        + " sync, and batched is " + batched.comparedWith(sync) + " sync.",
                List.of(Basis.MEASURED),
                List.of(bars(
                        "Writing a compressed chunk",
                        "Write.chunks",
                        one -> one.param("pattern") + ", " + one.param("writes"))),
                List.of(Section.Table.of(
                        named("Write.chunks"),
                        one -> List.of(
                                one.param("writes"),
                                one.param("pattern"),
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
                Figures.number(deflate.micros()) + " µs with deflate, from the request to a tag tree. LZ4 is "
                        + one("Load.chunk", "policy", "sync lz4").comparedWith(deflate) + " that.",
                List.of(Basis.MEASURED),
                List.of(bars("Loading a chunk", "Load.chunk", one -> one.param("policy"))),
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
        return new Section.Cell(
                Figures.number(one.secondary().getOrDefault(percentile, Double.NaN)) + " µs", "nowrap", null);
    }

    private Figure bars(String title, String benchmark, Function<Measurement, String> label) {
        return new Figure.Bars(
                title,
                "µs",
                named(benchmark).stream()
                        .map(one -> Figure.Bar.of(label.apply(one), one))
                        .toList());
    }

    private List<Measurement> named(String benchmark) {
        return results.measurements().stream()
                .filter(one -> one.benchmark().equals(benchmark))
                .toList();
    }

    private Measurement one(String benchmark, String... params) {
        return Measurement.find(results.measurements(), benchmark, params).orElseThrow();
    }
}
