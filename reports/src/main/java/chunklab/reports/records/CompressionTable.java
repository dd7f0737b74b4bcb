package chunklab.reports.records;

import chunklab.reports.stats.Measurement;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The whole cost of each compression, on one world's chunks.
 *
 * @param chunks how many the sizes are for, by estimate; 0 if they are the sample generator's, and no world's
 * @param chunksPerSecond the rate of saving that the shares of a core are for
 * @param rateBasis where that rate comes from
 */
public record CompressionTable(long chunks, double chunksPerSecond, Basis rateBasis, List<Row> rows) {
    /** A whole region as one zstd stream, as the Linear format of some forks stores it. */
    public static final String LINEAR = "linear";

    public static final String SAVE = "Codec.save";
    public static final String LOAD = "Codec.load";
    public static final int REGION_CHUNKS = 1024;

    private static final Set<String> IN_GAME = Set.of("deflate", "lz4", "gzip", "none");

    /** JMH's results know of no server. */
    private static final double ASSUMED_RATE = 100;

    /**
     * What was not measured is null. Times are for one chunk, which under {@link #LINEAR} takes a full region's time.
     *
     * @param needsFork whether the game itself has no such setting
     * @param coreShare of one core, from 0; above 1 it takes several
     */
    public record Row(
            String compression,
            boolean needsFork,
            double worldBytes,
            @Nullable Double backupBytes,
            @Nullable Double loadMicros,
            @Nullable Double saveMicros,
            @Nullable Double coreShare) {}

    /** At the server's present rate. */
    public static CompressionTable of(Results results) {
        Outlook outlook = results.outlook();
        return of(
                results.world().estimatedChunks(),
                results.world().sizes(),
                results.measurements(),
                outlook.jobs().get(0).before().chunksPerSecond(),
                outlook.observed() ? Basis.OBSERVED : Basis.ASSUMED);
    }

    /** From the counters of the benchmark {@code Codec}, unless it is missing or has several results for one codec. */
    public static Optional<CompressionTable> ofCounters(List<Measurement> all) {
        List<Measurement> counted = all.stream()
                .filter(one -> one.benchmark().startsWith("Codec.") && counter(one, "worldBytes") > 0)
                .toList();
        List<String> codecs =
                counted.stream().map(one -> one.param("codec")).distinct().toList();
        long results = counted.stream()
                .map(one -> one.benchmark() + one.param("codec"))
                .distinct()
                .count();
        if (counted.isEmpty() || results < counted.size()) {
            return Optional.empty();
        }
        List<WorldSample.Size> sizes = codecs.stream()
                .map(codec -> counted.stream()
                        .filter(one -> one.param("codec").equals(codec))
                        .findFirst()
                        .orElseThrow())
                .map(one -> new WorldSample.Size(
                        one.param("codec"),
                        one.secondary("bytesOnDisk") / one.secondary("chunks") / counter(one, "streamChunks"),
                        counter(one, "worldBytes"),
                        counter(one, "backupBytes") > 0 ? counter(one, "backupBytes") : null))
                .toList();
        return Optional.of(
                of(Math.round(counter(counted.get(0), "worldChunks")), sizes, counted, ASSUMED_RATE, Basis.ASSUMED));
    }

    private static CompressionTable of(
            long chunks, List<WorldSample.Size> sizes, List<Measurement> all, double rate, Basis basis) {
        return new CompressionTable(
                chunks,
                rate,
                basis,
                sizes.stream()
                        .map(size -> {
                            Optional<Double> save = micros(all, SAVE, size.compression());
                            return new Row(
                                    size.compression(),
                                    !isInGame(size.compression()),
                                    size.worldBytes(),
                                    size.backupBytes(),
                                    micros(all, LOAD, size.compression()).orElse(null),
                                    save.orElse(null),
                                    save.map(micros -> micros * rate / 1e6).orElse(null));
                        })
                        .toList());
    }

    public static boolean isInGame(String compression) {
        return IN_GAME.contains(compression);
    }

    public Optional<Row> row(String compression) {
        return rows.stream().filter(row -> row.compression.equals(compression)).findFirst();
    }

    /** A stream's time grows with its length, so the sample's is scaled to a full region. */
    private static Optional<Double> micros(List<Measurement> all, String benchmark, String codec) {
        return Measurement.named(all, benchmark).stream()
                .filter(one -> one.param("codec").equals(codec))
                .findFirst()
                .map(one -> one.micros() * (codec.equals(LINEAR) ? REGION_CHUNKS / counter(one, "streamChunks") : 1))
                .filter(Double::isFinite);
    }

    /** JMH sums a counter over the iterations. Tune's runs have means, and count no iterations. */
    private static double counter(Measurement one, String name) {
        return one.secondary(name) / one.secondary().getOrDefault("iterations", 1.0);
    }
}
