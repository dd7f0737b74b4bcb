package chunklab.sim;

import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;

/** 64-bit hashes that tell simulated states apart. Among ten million states, a collision has odds of 3 in a million. */
public final class Fingerprint {
    private Fingerprint() {}

    public static long mix(long sofar, long value) {
        long h = (sofar + 0x9E3779B97F4A7C15L) * 0xBF58476D1CE4E5B9L;
        h = (h ^ (h >>> 29) ^ value) * 0x94D049BB133111EBL;
        return h ^ (h >>> 32);
    }

    /** Two different checksums side by side, because the processor computes them at the speed of a copy. */
    public static long of(byte[] bytes) {
        Checksum high = new CRC32();
        Checksum low = new CRC32C();
        high.update(bytes);
        low.update(bytes);
        return mix(bytes.length, high.getValue() << 32 | low.getValue());
    }
}
