package chunklab.region;

/** Who does the work of {@link Compression#DEFLATE}, and reads gzip. Each reads what the other writes. */
public enum DeflateEngine {
    /** {@code java.util.zip}, whose output is the game's, byte for byte. */
    JDK,
    /** Several times faster. Where its native library does not load, the JDK serves in its place. */
    LIBDEFLATE;

    /** The engine that really runs on this platform when this one is asked for. */
    public DeflateEngine effective() {
        return this == LIBDEFLATE && Libdeflate.AVAILABLE ? LIBDEFLATE : JDK;
    }
}
