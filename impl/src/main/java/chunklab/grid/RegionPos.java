package chunklab.grid;

import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A square of 32 by 32 chunks, which one region file holds. */
public record RegionPos(int x, int z) {
    public static final int SIDE = 32;
    public static final int CHUNKS = SIDE * SIDE;

    // Seven digits reach past the edge of any world and keep chunk coordinates inside an int.
    private static final Pattern FILE_NAME = Pattern.compile("r\\.(0|-?[1-9]\\d{0,6})\\.(0|-?[1-9]\\d{0,6})\\.mca");

    /** Empty for any name that the game would not open, such as {@code r.0.0.mca.backup}. */
    public static Optional<RegionPos> ofFileName(String name) {
        Matcher match = FILE_NAME.matcher(name);
        return match.matches()
                ? Optional.of(new RegionPos(Integer.parseInt(match.group(1)), Integer.parseInt(match.group(2))))
                : Optional.empty();
    }

    /** Throws IllegalArgumentException if the file is not named like a region. */
    public static RegionPos ofFile(Path file) {
        return ofFileName(String.valueOf(file.getFileName()))
                .orElseThrow(() -> new IllegalArgumentException(file + " is not named like r.X.Z.mca"));
    }

    public String fileName() {
        return "r." + x + "." + z + ".mca";
    }

    /** The index of one of this region's chunks in the header's tables. */
    public int slotOf(ChunkPos chunk) {
        if (chunk.x() >> 5 != x || chunk.z() >> 5 != z) {
            throw new IllegalArgumentException("chunk " + chunk + " is not in " + fileName());
        }
        return (chunk.x() & 31) + SIDE * (chunk.z() & 31);
    }

    public ChunkPos chunkAt(int slot) {
        Objects.checkIndex(slot, CHUNKS);
        return new ChunkPos(x * SIDE + slot % SIDE, z * SIDE + slot / SIDE);
    }
}
