package chunklab.reports;

import java.util.List;
import java.util.Map;

/**
 * What {@code inspect} found. Its JSON is what {@code --json} prints.
 *
 * @param chunks the entries that read back whole, in all stores
 * @param byStatus terrain only
 */
public record Survey(
        long chunks,
        List<Damage> damaged,
        List<Store> stores,
        Space space,
        Map<String, Long> byStatus,
        Map<String, Long> byVersion,
        Map<String, Long> byCompression,
        List<Large> largest,
        List<String> notes) {

    /** {@code file} is relative to what was inspected, and the coordinates are the chunk's in the world. */
    public record Damage(String file, int x, int z, String problem) {}

    public record Store(String dimension, String store, int files, long chunks, long bytes) {}

    public record Large(String file, int x, int z, int storedBytes, int nbtBytes) {}

    /**
     * Where the bytes of the region files and sidecars go.
     *
     * @param roundingBytes between the end of a record and the end of its sectors
     * @param freeBytes in sectors that no entry names
     * @param damagedBytes the rest of a file that has damage, which cannot be called free
     */
    public record Space(long dataBytes, long headerBytes, long roundingBytes, long freeBytes, long damagedBytes) {
        public static final Space NONE = new Space(0, 0, 0, 0, 0);

        public long total() {
            return dataBytes + headerBytes + roundingBytes + freeBytes + damagedBytes;
        }

        public Space plus(Space other) {
            return new Space(
                    dataBytes + other.dataBytes,
                    headerBytes + other.headerBytes,
                    roundingBytes + other.roundingBytes,
                    freeBytes + other.freeBytes,
                    damagedBytes + other.damagedBytes);
        }

        public String summary() {
            double total = (double) Math.max(1, total());
            return "Of " + Figures.bytes((double) total()) + ", " + Figures.percent(roundingBytes / total)
                    + " is lost to rounding up to sectors and " + Figures.percent(freeBytes / total) + " ("
                    + Figures.bytes((double) freeBytes) + ") to free sectors.";
        }
    }

    public String summary() {
        return Figures.count(chunks, "whole chunk") + " in "
                + Figures.count(stores.stream().mapToLong(Store::files).sum(), "region file") + "; "
                + (damaged.isEmpty() ? "no damage" : Figures.count(damaged.size()) + " damaged") + ".";
    }
}
