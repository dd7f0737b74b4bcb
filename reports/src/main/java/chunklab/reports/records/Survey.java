package chunklab.reports.records;

import chunklab.reports.text.Numbers;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What {@code inspect} found. Its JSON is what {@code --json} prints.
 *
 * @param chunks the entries that read back whole, in all stores
 * @param irregular off the format, but loaded by the game. These count in {@code chunks}.
 * @param otherBytes the rest of the folder, the largest part first
 * @param byStatus terrain only, as are the three after it
 * @param littleVisited null unless it was asked for
 */
public record Survey(
        long chunks,
        Collection<Finding> damaged,
        Collection<Finding> irregular,
        List<String> worlds,
        List<Store> stores,
        Space space,
        Map<String, Long> otherBytes,
        Map<String, Long> byStatus,
        Map<String, Long> bytesByStatus,
        List<Share> byInhabited,
        @Nullable LittleVisited littleVisited,
        Map<String, Long> byVersion,
        Map<String, Long> byCompression,
        List<Large> largest,
        List<String> notes) {

    /** {@code file} is relative to what was inspected, and the coordinates are the chunk's in the world. */
    public record Finding(
            String file, int x, int z, long blockX, long blockZ, String code, String problem, String next) {}

    /** The findings of one file that have one code. */
    public record Group(Finding first, int chunks) {
        public static long files(List<Group> groups) {
            return groups.stream().map(group -> group.first.file).distinct().count();
        }
    }

    public record Store(String world, String dimension, String store, int files, long chunks, long bytes) {
        public Store withFile(long itsChunks, long itsBytes) {
            return new Store(world, dimension, store, files + 1, chunks + itsChunks, bytes + itsBytes);
        }
    }

    public record Share(String name, long chunks, long bytes) {}

    /** {@code bytes} includes the chunks' entities and points of interest. */
    public record LittleVisited(long seconds, long chunks, long bytes, List<Selection> selections) {
        public String summary() {
            return "Players were near " + Numbers.count(chunks, "chunk") + " for less than " + Numbers.count(seconds)
                    + " s. Deleting them would free " + Numbers.bytes((double) bytes)
                    + " (measured, with their entities and points of interest).";
        }
    }

    /** Of one dimension. {@code file} is null if none was written. */
    public record Selection(
            String world,
            String dimension,
            long chunks,
            long bytes,
            @Nullable String file) {}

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
            return "Of " + Numbers.bytes((double) total()) + ", " + Numbers.percent(roundingBytes / total)
                    + " is lost to rounding up to sectors and " + Numbers.percent(freeBytes / total) + " ("
                    + Numbers.bytes((double) freeBytes) + ") to free sectors.";
        }
    }

    public String summary() {
        return Numbers.count(chunks, "whole chunk") + " in "
                + Numbers.count(stores.stream().mapToLong(Store::files).sum(), "region file") + "; "
                + (damaged.isEmpty()
                        ? "no damage" + (notes.isEmpty() ? "" : " in those")
                        : Numbers.count(damaged.size()) + " damaged")
                + (irregular.isEmpty() ? "" : ", " + Numbers.count(irregular.size()) + " irregular")
                + (notes.isEmpty() ? "" : ", and " + Numbers.count(notes.size(), "warning")) + ".";
    }

    public List<Store> largestStores() {
        return stores.stream()
                .sorted(Comparator.comparingLong(Store::bytes).reversed())
                .toList();
    }

    /** The dimension, with its world if there are several. */
    public String place(Store store) {
        return worlds.size() > 1 ? store.world + ", " + store.dimension : store.dimension;
    }
}
