package chunklab.grid;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A column of 16 by 16 blocks, in chunk coordinates. */
public record ChunkPos(int x, int z) {
    private static final Pattern SIDECAR_NAME = Pattern.compile("c\\.(-?\\d{1,9})\\.(-?\\d{1,9})\\.mcc");

    public static ChunkPos ofBlock(int blockX, int blockZ) {
        return new ChunkPos(blockX >> 4, blockZ >> 4);
    }

    public static ChunkPos ofKey(long key) {
        return new ChunkPos((int) key, (int) (key >> 32));
    }

    /** The game's packing of a position into one long: x in the low half, z in the high half. */
    public static long key(int x, int z) {
        return (x & 0xFFFFFFFFL) | ((long) z << 32);
    }

    public long key() {
        return key(x, z);
    }

    public RegionPos region() {
        return new RegionPos(x >> 5, z >> 5);
    }

    public ChunkPos offset(int dx, int dz) {
        return new ChunkPos(x + dx, z + dz);
    }

    /** The Chebyshev distance: which square ring around this chunk the other is on. */
    public int distanceTo(ChunkPos other) {
        return (int) Math.min(Integer.MAX_VALUE, Math.max(Math.abs((long) x - other.x), Math.abs((long) z - other.z)));
    }

    /** Every chunk within {@code radius}, row by row. */
    public List<ChunkPos> square(int radius) {
        List<ChunkPos> square = new ArrayList<>();
        for (int dz = -radius; dz <= radius; dz++) {
            for (int dx = -radius; dx <= radius; dx++) {
                square.add(offset(dx, dz));
            }
        }
        return square;
    }

    // A record's own hash, 31x + z, collides all along the diagonals of a large square.
    @Override
    public int hashCode() {
        return x * 0x9E3779B1 + z;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ChunkPos pos && x == pos.x && z == pos.z;
    }

    /** Of the file, beside its region's, that holds a chunk which is too large for that. */
    public String sidecarName() {
        return "c." + x + "." + z + ".mcc";
    }

    /** Empty unless the name is exactly that of some chunk's sidecar. */
    public static Optional<ChunkPos> ofSidecarName(String name) {
        Matcher parts = SIDECAR_NAME.matcher(name);
        return parts.matches()
                ? Optional.of(new ChunkPos(Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2))))
                        .filter(chunk -> chunk.sidecarName().equals(name))
                : Optional.empty();
    }

    @Override
    public String toString() {
        return "(" + x + ", " + z + ")";
    }
}
