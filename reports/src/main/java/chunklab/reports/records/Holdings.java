package chunklab.reports.records;

import chunklab.reports.text.Numbers;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The parts of a {@link Survey} that say what chunks hold. Each map counts by type, the commonest first. */
public final class Holdings {
    private static final int MOST_TYPES_IN_A_SENTENCE = 5;

    private Holdings() {}

    /** {@code bytesByKey} and {@code bytesByType} are uncompressed. */
    public record Heavy(
            String file,
            int x,
            int z,
            long blockX,
            long blockZ,
            int nbtBytes,
            Map<String, Long> entities,
            Map<String, Long> blockEntities,
            Map<String, Long> bytesByKey,
            Map<String, Long> bytesByType,
            String problem,
            String next) {}

    /**
     * @param chunks how many have a record in any store
     * @param uncounted those with a record that is left out of the counts, since it is not whole
     * @param inDoubt files that have lost entries, so that the area may have had more
     * @param listed the fullest first, and only some of a very large area
     */
    public record OfArea(
            String dimension,
            long chunks,
            long uncounted,
            List<String> inDoubt,
            Map<String, Long> entities,
            Map<String, Long> blockEntities,
            Map<String, Long> pointsOfInterest,
            List<OfChunk> listed) {
        public String summary() {
            return "The area has " + (chunks == 0 ? "no chunk" : Numbers.count(chunks, "chunk")) + " in " + dimension
                    + "."
                    + (uncounted == 0
                            ? ""
                            : " Damage keeps " + Numbers.count(uncounted) + " of them from being counted in full.")
                    + (inDoubt.isEmpty()
                            ? ""
                            : " It may have had more, since entries are missing from " + inDoubt.get(0)
                                    + (inDoubt.size() > 1 ? " and other files." : "."));
        }
    }

    /**
     * What is not known is null: all of the terrain's if that is absent or damaged, and the counts of a broken record.
     *
     * @param damage the code of each store in which it is damaged
     */
    public record OfChunk(
            int x,
            int z,
            long blockX,
            long blockZ,
            Map<String, String> damage,
            @Nullable String status,
            @Nullable Integer dataVersion,
            @Nullable Long inhabitedSeconds,
            @Nullable Integer storedBytes,
            @Nullable Integer nbtBytes,
            @Nullable Map<String, Long> entities,
            @Nullable Map<String, Long> blockEntities,
            @Nullable Map<String, Long> pointsOfInterest) {
        /** Such as "full, 41 KB" or "damaged in region [garbled]". */
        public String state() {
            String faults = damage.entrySet().stream()
                    .map(one -> "damaged in " + one.getKey() + " [" + one.getValue() + "]")
                    .collect(Collectors.joining(", "));
            if (nbtBytes == null) {
                return faults.isEmpty() ? "no terrain" : faults;
            }
            return (status == null ? "" : status + ", ") + Numbers.bytes(nbtBytes) + " uncompressed"
                    + (faults.isEmpty() ? "" : ", " + faults);
        }
    }

    /** Such as "12 (9 minecraft:item, 3 minecraft:cow)". */
    public static String inWords(@Nullable Map<String, Long> byType) {
        if (byType == null) {
            return "not known";
        }
        long total = byType.values().stream().mapToLong(count -> count).sum();
        return total == 0
                ? "none"
                : byType.entrySet().stream()
                        .limit(MOST_TYPES_IN_A_SENTENCE)
                        .map(type -> Numbers.count(type.getValue()) + " " + type.getKey())
                        .collect(Collectors.joining(
                                ", ",
                                Numbers.count(total) + " (",
                                byType.size() > MOST_TYPES_IN_A_SENTENCE ? ", and other types)" : ")"));
    }
}
