package chunklab.chunk;

/** A section has one array of each kind: 2,048 bytes, four bits for each block, the low ones first. */
public enum LightKind {
    BLOCK("BlockLight"),
    SKY("SkyLight");

    public static final int BYTES = 2048;

    final String key;

    LightKind(String key) {
        this.key = key;
    }
}
