package chunklab.worlds.survey;

import java.util.Map;
import java.util.Optional;

/**
 * What some records hold, each kind by its type, the commonest first. One without a type counts under {@code ""}.
 *
 * @param entities with their passengers
 * @param bytesByKey uncompressed, by the keys of the chunk, such as {@code block_entities}
 * @param bytesByType uncompressed, of the entities and block entities
 */
public record Census(
        Map<String, Long> entities,
        Map<String, Long> blockEntities,
        Map<String, Long> pointsOfInterest,
        Map<String, Long> bytesByKey,
        Map<String, Long> bytesByType) {
    public static long total(Map<String, Long> byName) {
        return byName.values().stream().mapToLong(count -> count).sum();
    }

    /** The first of any of these maps. */
    public static Optional<Map.Entry<String, Long>> most(Map<String, Long> byName) {
        return byName.entrySet().stream().findFirst();
    }
}
