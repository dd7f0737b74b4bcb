package chunklab.tune;

import chunklab.region.Compression;
import chunklab.reports.Advice;
import chunklab.reports.Advice.Reason;
import chunklab.reports.Basis;
import chunklab.reports.CrashVerdict;
import chunklab.reports.Figures;
import chunklab.reports.Measurement;
import chunklab.reports.WorldSample;
import java.util.List;

/**
 * Which compression, and whether to sync.
 *
 * @param generated the most chunks a second that generation could hand to the IO lane
 * @param millisPerChunk of processor time, to generate one
 */
record StorageAdvice(
        Server server,
        IoLane lane,
        double generated,
        double millisPerChunk,
        WorldSample world,
        List<CrashVerdict> crashes) {
    /** Neither disk space nor safety is given up for less. */
    private static final double WORTH_A_CHANGE = 1.15;

    private static final String LZ4_CATCHES =
            "LZ4 applies only to chunks written afterwards, and versions before 1.20.5 and some map tools cannot read it.";

    Advice compression() {
        Measurement deflate = lane.compressing("deflate");
        Measurement lz4 = lane.compressing("lz4");
        double growth =
                world.size("lz4").finishedChunkBytes() / world.size("deflate").finishedChunkBytes() - 1;
        List<Reason> reasons = List.of(
                new Reason(
                        Basis.MEASURED,
                        "Compressing a chunk takes " + deflate.withError() + " with deflate and " + lz4.withError()
                                + " with LZ4."),
                new Reason(
                        Basis.MEASURED,
                        "In whole sectors, LZ4 changes a chunk's size by " + Figures.change(growth)
                                + (world.estimatedChunks() == 0
                                        ? "."
                                        : "; the world would take "
                                                + Figures.bytes(
                                                        world.size("lz4").worldBytes()) + " against "
                                                + Figures.bytes(
                                                        world.size("deflate").worldBytes()) + ".")),
                server.kind().isParallel()
                        ? new Reason(
                                Basis.SIMULATED,
                                "This server compresses on its workers, where deflate adds "
                                        + Figures.percent(deflate.micros() / 1000 / millisPerChunk)
                                        + " to the cost of a new chunk.")
                        : load("deflate", server.syncWrites()),
                new Reason(Basis.ASSUMED, LZ4_CATCHES));
        String wanted = wantedCompression();
        String margin = compressionConfidence(deflate);
        if (server.compressionSetting().isEmpty()) {
            return new Advice(
                    "Compression",
                    "No setting helps: "
                            + (server.dataVersion() < Compression.SETTING_DATA_VERSION
                                    ? "a game before 1.20.5 has none, and cannot read LZ4."
                                    : "this server has none that chooses LZ4."),
                    null,
                    "Read from the world and the files around it.",
                    reasons);
        }
        if (wanted.equals(server.compression())) {
            return new Advice(
                    "Compression",
                    wanted.equals("lz4")
                            ? "Keep LZ4: deflate would hold generation back."
                            : "Keep deflate: "
                                    + (keepsUp("deflate", server.syncWrites())
                                                    || server.kind().isParallel()
                                            ? "compression is not the bottleneck"
                                            : "LZ4 would not clearly be faster")
                                    + ", and LZ4 would change the size by " + Figures.change(growth) + ".",
                    null,
                    margin,
                    reasons);
        }
        double size = world.size(wanted).finishedChunkBytes()
                        / world.size(server.compression()).finishedChunkBytes()
                - 1;
        Setting setting = server.compressionSetting().get();
        String word = setting.prefix().endsWith("=") ? wanted : wanted.equals("lz4") ? "LZ4" : "ZLIB";
        return new Advice(
                "Compression",
                (wanted.equals("lz4")
                                ? "Use LZ4: it generates " + Figures.number(lz4Gain())
                                        + " times as fast as deflate allows. "
                                : "Use deflate: it does not hold generation back. ")
                        + "New chunks change in size by " + Figures.change(size) + "."
                        + (wanted.equals("lz4") ? " " + LZ4_CATCHES : ""),
                setting.to(word),
                margin,
                reasons);
    }

    Advice syncWrites() {
        String compression = wantedCompression();
        Measurement sync = lane.saving(compression, true);
        Measurement unsynced = lane.saving(compression, false);
        List<Reason> reasons = List.of(
                new Reason(
                        Basis.MEASURED,
                        "On the scratch disk a save takes " + sync.withError() + " with sync and "
                                + unsynced.withError() + " without."),
                load(compression, true),
                new Reason(Basis.SIMULATED, "With sync, " + verdict("sync") + "."),
                new Reason(Basis.SIMULATED, "Without, " + verdict("unsynced") + "."),
                new Reason(Basis.ASSUMED, CrashVerdict.LIMITS));
        if (server.syncSetting().isEmpty()) {
            return new Advice(
                    "Synchronous writes",
                    server.kind() == ServerKind.C2ME
                            ? "No advice: whether C2ME obeys sync-chunk-writes has not been checked."
                            : "No setting helps: a game before 1.16 has none.",
                    null,
                    "Read from the world and the files around it.",
                    reasons);
        }
        double gain = gain(unsynced, sync);
        boolean wanted = gain < WORTH_A_CHANGE;
        String why = wanted
                ? (keepsUp(compression, true) ? "this disk keeps up" : "going without would not clearly be faster")
                        + ", and without them a power cut can damage any chunk."
                : "with the workers that are advised, pregeneration is " + Figures.number(gain)
                        + " times as fast without. A power cut can then damage any chunk, so keep a backup, and turn them on for play.";
        String what = (wanted == server.syncWrites() ? "Keep them " : "Turn them ")
                + (wanted ? "on: " : "off while you pregenerate: ");
        return new Advice(
                "Synchronous writes",
                what + why,
                wanted == server.syncWrites()
                        ? null
                        : server.syncSetting().get().to(wanted),
                confidence(sync),
                reasons);
    }

    /** The IO lane as it is once this advice has been followed. */
    Measurement advisedLane() {
        String compression = wantedCompression();
        return lane.saving(
                compression,
                server.syncSetting().isEmpty()
                        ? server.syncWrites()
                        : gain(lane.saving(compression, false), lane.saving(compression, true)) < WORTH_A_CHANGE);
    }

    private String wantedCompression() {
        return server.compressionSetting().isEmpty()
                ? server.compression()
                : lz4Gain() >= WORTH_A_CHANGE ? "lz4" : "deflate";
    }

    private double lz4Gain() {
        if (!server.kind().isParallel()) {
            return gain(lane.saving("lz4", server.syncWrites()), lane.saving("deflate", server.syncWrites()));
        }
        Measurement deflate = lane.compressing("deflate");
        Measurement lz4 = lane.compressing("lz4");
        return lz4.isDetectablyFasterThan(deflate)
                ? (1000 * millisPerChunk + deflate.micros()) / (1000 * millisPerChunk + lz4.micros())
                : 1;
    }

    /** What a faster lane does for generation: nothing if the difference is not detectable, or the lane is not the limit. */
    private double gain(Measurement faster, Measurement slower) {
        return faster.isDetectablyFasterThan(slower)
                ? Math.min(generated, faster.perSecond()) / Math.min(generated, slower.perSecond())
                : 1;
    }

    private boolean keepsUp(String compression, boolean sync) {
        return lane.saving(compression, sync).perSecond() >= generated;
    }

    private Reason load(String compression, boolean sync) {
        double saved = lane.saving(compression, sync).perSecond();
        return new Reason(
                Basis.SIMULATED,
                "Generation makes up to " + Figures.number(generated) + " chunks a second, which is "
                        + Figures.percent(generated / saved) + " of the " + Figures.number(saved)
                        + " that the IO lane was measured to save with " + compression
                        + (sync ? " and sync." : " and no sync."));
    }

    private String compressionConfidence(Measurement deflate) {
        Measurement saving = lane.saving("deflate", server.syncWrites());
        double share = deflate.high() / (server.kind().isParallel() ? 500 * millisPerChunk : saving.micros());
        if (server.kind().isParallel() || (share < WORTH_A_CHANGE - 1 && !keepsUp("deflate", server.syncWrites()))) {
            return (share < WORTH_A_CHANGE - 1 ? "Sure" : "Close") + ": deflate was measured at up to "
                    + Figures.percent(share)
                    + (server.kind().isParallel()
                            ? " of a new chunk's cost, if generation is twice as fast as simulated."
                            : " of a save.");
        }
        return confidence(saving);
    }

    /** Uncalibrated rates may be off twofold, so only a wider margin than that is safe. */
    private String confidence(Measurement saving) {
        double margin = 1e6 / saving.high() / generated;
        if (margin >= 2) {
            return "Sure: at the slow end of its measurement, the IO lane can save " + Figures.number(margin)
                    + " times as many chunks as simulated generation makes.";
        }
        return generated * saving.low() / 1e6 >= 2
                ? "Sure: the simulated rate of generation is over twice what the IO lane was measured to save."
                : "Close: within the errors, the IO lane's measured rate is less than twofold from the simulated rate of generation.";
    }

    private String verdict(String writes) {
        return crashes.stream()
                .filter(one -> one.writes().equals(writes))
                .findFirst()
                .orElseThrow()
                .summary();
    }
}
