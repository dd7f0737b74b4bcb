package chunklab.tune.advice;

import static chunklab.bench.Contender.Kind.CODEC_SAVE;
import static chunklab.bench.Contender.Kind.SAVE;
import static chunklab.bench.Contender.Kind.WRITE;

import chunklab.bench.Contender;
import chunklab.region.Compression;
import chunklab.reports.stats.Measurement;
import chunklab.reports.stats.Ratio;
import chunklab.tune.server.Server;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What saving a chunk was measured to cost one server, under each choice of its settings. */
public record Saving(Server server, List<Measurement> measurements) {
    /** The IO lane under each choice of this server's settings, to be measured in turns. */
    public static List<Contender> lanes(Server server) {
        return Stream.of(
                        Compression.DEFLATE,
                        Compression.LZ4,
                        server.compression().value())
                .flatMap(compression -> Stream.of(1, 2)
                        .map(server.compressesOnWorkers()::test)
                        .flatMap(onWorkers ->
                                Stream.of(lane(onWorkers, compression, true), lane(onWorkers, compression, false))))
                .distinct()
                .toList();
    }

    /** Gzip is deflate with another header, and costs the same. */
    static String codec(Compression compression) {
        return compression == Compression.GZIP ? "deflate" : compression.name().toLowerCase(Locale.ROOT);
    }

    /** A server that compresses on its workers leaves its IO lane only the write. */
    private static Contender lane(boolean onWorkers, Compression compression, boolean sync) {
        String writes = sync ? "sync" : "unsynced";
        return onWorkers ? new Contender(WRITE, writes) : new Contender(SAVE, writes + " " + codec(compression));
    }

    boolean onWorkers(Plan plan) {
        return server.compressesOnWorkers().test(plan.workers());
    }

    Measurement lane(Plan plan) {
        return find(lane(onWorkers(plan), plan.compression(), plan.sync()));
    }

    /** An assumption: threads share one disk, and a pregeneration writes to few files at once, so four do twice the work of one. */
    double chunksPerSecond(Plan plan) {
        return lane(plan).perSecond() * Math.sqrt(plan.ioThreads());
    }

    /** The share of that rate which is left with the stalls counted, all but the worst: a disk that keeps stalling is slow. */
    double steadiness(Plan plan) {
        List<Double> turns =
                lane(plan).forks().stream().flatMap(List::stream).sorted().toList();
        double withStalls = turns.stream()
                .limit(Math.max(1, turns.size() - 1))
                .collect(Collectors.averagingDouble(micros -> micros));
        return Math.min(1, lane(plan).micros() / withStalls);
    }

    double secondsOnAWorker(Plan plan) {
        return onWorkers(plan) && plan.compression() != Compression.NONE ? seconds(plan.compression()) : 0;
    }

    /** Of a processor, for one chunk. */
    double seconds(Compression compression) {
        return compressing(compression).micros() / 1e6;
    }

    Ratio compressing() {
        return Ratio.paired(compressing(Compression.DEFLATE), compressing(Compression.LZ4));
    }

    /** Deflate's time over LZ4's, wherever this server spends it. */
    Ratio lz4(Plan plan) {
        return onWorkers(plan)
                ? compressing()
                : Ratio.paired(lane(plan.with(Compression.DEFLATE)), lane(plan.with(Compression.LZ4)));
    }

    /** A save's time with sync over its time without. */
    Ratio unsynced(Plan plan) {
        return Ratio.paired(lane(plan.withSync(true)), lane(plan.withSync(false)));
    }

    private Measurement compressing(Compression compression) {
        return find(new Contender(CODEC_SAVE, codec(compression)));
    }

    private Measurement find(Contender contender) {
        return Measurement.find(measurements, contender.kind().benchmark, contender.kind().param, contender.value());
    }
}
