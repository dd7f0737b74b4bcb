package chunklab.reports.records;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The values that are in effect on a server. What is not known is null.
 *
 * @param chunksPerSecond the observed rate that the forecast starts from
 * @param evidence the same and more in words, each with where it came from
 */
public record ServerFacts(
        @Nullable String kind,
        @Nullable String version,
        @Nullable Integer workers,
        @Nullable String compression,
        @Nullable Boolean syncWrites,
        int cores,
        @Nullable Integer ioThreads,
        @Nullable Integer tickThreads,
        @Nullable Integer chunkyInFlight,
        @Nullable Integer viewDistance,
        @Nullable Double chunksPerSecond,
        List<Fact> evidence) {

    public record Fact(String name, String value, String source) {}
}
