package chunklab.bench;

import chunklab.reports.records.CompressionTable;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** One of the benchmarks that {@link Interleaved} can run, with the value of its one parameter that varies. */
public record Contender(Kind kind, String value) {
    public enum Kind {
        COMPRESS("Codec.compress", "codec", Store.IN_FLIGHT),
        CODEC_SAVE(CompressionTable.SAVE, "codec", 1),
        CODEC_LOAD(CompressionTable.LOAD, "codec", 1),
        SAVE("Save.chunks", "policy", Store.IN_FLIGHT),
        WRITE("Write.chunks", "writes", Store.IN_FLIGHT),
        LOAD("Load.chunk", "policy", Store.IN_FLIGHT),
        THREADS("BareThreads.encodeAndCompress", "workers", BareThreads.CHUNKS);

        public final String benchmark;
        public final String param;

        /** In one call. Contenders can share a JVM only if this is the same. */
        public final int operations;

        Kind(String benchmark, String param, int operations) {
            this.benchmark = benchmark;
            this.param = param;
            this.operations = operations;
        }

        public List<Contender> of(String... values) {
            return Arrays.stream(values)
                    .map(value -> new Contender(this, value))
                    .toList();
        }
    }

    static final String WRITE_PATTERN = "128-in-one-region";

    /** Whether each operation waits for the disk. */
    public boolean syncs() {
        return kind != Kind.LOAD && value.startsWith("sync");
    }

    public Map<String, String> params() {
        return kind == Kind.WRITE ? Map.of(kind.param, value, "pattern", WRITE_PATTERN) : Map.of(kind.param, value);
    }

    /** As {@link Interleaved}'s parameter. */
    public static String encode(List<Contender> contenders) {
        return contenders.stream().map(one -> one.kind + ":" + one.value).collect(Collectors.joining(";"));
    }

    static List<Contender> decode(String text) {
        return Arrays.stream(text.split(";"))
                .map(one -> one.split(":", 2))
                .map(parts -> new Contender(Kind.valueOf(parts[0]), parts[1]))
                .toList();
    }
}
