package chunklab.reports.records;

import chunklab.reports.text.Numbers;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What {@code inspect} found. Its JSON is what {@code --json} prints.
 *
 * @param chunks the entries that read back whole, in all stores
 * @param irregular off the format, but loaded by the game. These count in {@code chunks}.
 * @param area null unless it was asked for, as is {@code littleVisited}
 * @param otherBytes the rest of the folder, the largest part first
 * @param byStatus terrain only, as are the three after it
 * @param notes a sentence for each warning, for each heavy chunk, and for whatever was not read
 */
public record Survey(
        long chunks,
        Collection<Finding> damaged,
        List<FileFinding> damagedFiles,
        Collection<Finding> irregular,
        List<Warning> warnings,
        List<Holdings.Heavy> heavy,
        Holdings.@Nullable OfArea area,
        Coverage coverage,
        List<String> worlds,
        List<Store> stores,
        Space space,
        Map<String, Long> otherBytes,
        Map<String, Long> byStatus,
        Map<String, Long> bytesByStatus,
        List<Share> byInhabited,
        @Nullable Unvisited littleVisited,
        Map<String, Long> byVersion,
        Map<String, Long> byCompression,
        List<Large> largest,
        List<String> notes) {

    /**
     * {@code file} is relative to what was inspected, and the coordinates are the chunk's in the world.
     *
     * @param cause the code of a mishap that leaves the data whole; null if none is known
     */
    public record Finding(
            String file,
            int x,
            int z,
            long blockX,
            long blockZ,
            String code,
            @Nullable String cause,
            String problem,
            String next) {
        /** The code that says most. */
        public String label() {
            return cause == null ? code : cause;
        }
    }

    public record FileFinding(String file, String code, String problem, String next) {}

    public record Place(int x, int z) {}

    public record Warning(String file, String code, int chunks, List<Place> examples, String problem, String next) {
        public String sentence() {
            return file + ": " + problem + ". " + next;
        }
    }

    /**
     * How far the check went.
     *
     * @param soundFiles other than regions
     * @param chunksNotJudged terrain of a layout that is not known, whose sections were not checked
     */
    public record Coverage(int soundFiles, int filesNotJudged, long chunksNotJudged) {
        /** Empty if everything was judged. */
        public Optional<String> gaps() {
            List<String> parts = new ArrayList<>();
            if (chunksNotJudged > 0) {
                parts.add("the blocks, biomes and light of " + Numbers.count(chunksNotJudged, "chunk")
                        + " from before 1.18, from after 26.3 or of no stated version");
            }
            if (filesNotJudged > 0) {
                parts.add(Numbers.count(filesNotJudged, "file") + " in a mod's own format or past the limits");
            }
            return parts.isEmpty() ? Optional.empty() : Optional.of("Not judged: " + String.join("; ", parts) + ".");
        }
    }

    public record Store(String world, String dimension, String store, int files, long chunks, long bytes) {}

    public record Share(String name, long chunks, long bytes) {}

    /** {@code bytes} includes the chunks' entities and points of interest. */
    public record Unvisited(long seconds, long chunks, long bytes, List<Selection> selections) {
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
     * @param damagedBytes the rest of a file that has damage or may have lost entries, which cannot be called free
     */
    public record Space(long dataBytes, long headerBytes, long roundingBytes, long freeBytes, long damagedBytes) {
        public long total() {
            return dataBytes + headerBytes + roundingBytes + freeBytes + damagedBytes;
        }

        public String summary() {
            double total = (double) Math.max(1, total());
            return "Of " + Numbers.bytes((double) total()) + ", " + Numbers.percent(roundingBytes / total)
                    + " goes to rounding up to sectors and " + Numbers.percent(freeBytes / total) + " ("
                    + Numbers.bytes((double) freeBytes) + ") to free sectors.";
        }
    }

    public String summary() {
        List<String> found = new ArrayList<>();
        if (!damaged.isEmpty()) {
            long whole = damaged.stream().filter(one -> one.cause != null).count();
            found.add(Numbers.count(damaged.size()) + " damaged"
                    + (whole == 0 ? "" : " (" + Numbers.count(whole) + " by a mishap that keeps their data)"));
        }
        if (!damagedFiles.isEmpty()) {
            found.add(Numbers.count(damagedFiles.size(), "other file") + " damaged");
        }
        if (found.isEmpty()) {
            found.add(notes.isEmpty() && coverage.gaps().isEmpty() ? "no damage" : "no damage in what was checked");
        }
        if (!irregular.isEmpty()) {
            found.add(Numbers.count(irregular.size()) + " irregular");
        }
        if (!notes.isEmpty()) {
            found.add("and " + Numbers.count(notes.size(), "warning"));
        }
        return Numbers.count(chunks, "whole chunk") + " in "
                + Numbers.count(stores.stream().mapToLong(Store::files).sum(), "region file") + "; "
                + String.join(", ", found) + ".";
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
