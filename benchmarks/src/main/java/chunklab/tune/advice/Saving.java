package chunklab.tune.advice;

import static chunklab.bench.Contender.Kind.COMPRESS;
import static chunklab.bench.Contender.Kind.SAVE;
import static chunklab.bench.Contender.Kind.WRITE;

import chunklab.bench.Contender;
import chunklab.region.Compression;
import chunklab.reports.stats.Measurement;
import chunklab.reports.stats.Ratio;
import chunklab.tune.server.Server;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** What saving a chunk was measured to cost one server, under each choice of its settings. */
public record Saving(Server server, List<Measurement> measurements) {
    /** What must be measured for it, in turns. */
    public static List<Contender> contenders(Server server) {
        Stream<Contender> lanes = Stream.of(
                        Compression.DEFLATE,
                        Compression.LZ4,
                        server.compression().value())
                .flatMap(compression -> Stream.of(lane(server, compression, true), lane(server, compression, false)));
        return Stream.concat(COMPRESS.of("deflate", "lz4").stream(), lanes)
                .distinct()
                .toList();
    }

    /** Gzip is deflate with another header, and costs the same. */
    static String codec(Compression compression) {
        return compression == Compression.GZIP ? "deflate" : compression.name().toLowerCase(Locale.ROOT);
    }

    /** A server that compresses on its workers leaves its IO lane only the write. */
    private static Contender lane(Server server, Compression compression, boolean sync) {
        String writes = sync ? "sync" : "unsynced";
        return server.compressesOnWorkers()
                ? new Contender(WRITE, writes)
                : new Contender(SAVE, writes + " " + codec(compression));
    }

    Measurement lane(Plan plan) {
        return find(lane(server, plan.compression(), plan.sync()));
    }

    /** An assumption: threads share one disk, and a pregeneration writes to few files at once, so four do twice the work of one. */
    double chunksPerSecond(Plan plan) {
        return lane(plan).perSecond() * Math.sqrt(plan.ioThreads());
    }

    double secondsOnAWorker(Plan plan) {
        return server.compressesOnWorkers() && plan.compression() != Compression.NONE
                ? compressing(plan.compression()).micros() / 1e6
                : 0;
    }

    Ratio compressing() {
        return Ratio.paired(compressing(Compression.DEFLATE), compressing(Compression.LZ4));
    }

    /** Deflate's time over LZ4's, wherever this server spends it. */
    Ratio lz4(Plan plan) {
        return server.compressesOnWorkers()
                ? compressing()
                : Ratio.paired(lane(plan.with(Compression.DEFLATE)), lane(plan.with(Compression.LZ4)));
    }

    /** A save's time with sync over its time without. */
    Ratio unsynced(Plan plan) {
        return Ratio.paired(lane(plan.withSync(true)), lane(plan.withSync(false)));
    }

    private Measurement compressing(Compression compression) {
        return find(new Contender(COMPRESS, codec(compression)));
    }

    private Measurement find(Contender contender) {
        return Measurement.find(measurements, contender.kind().benchmark, contender.kind().param, contender.value());
    }
}
