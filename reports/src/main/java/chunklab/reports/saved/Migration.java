package chunklab.reports.saved;

import chunklab.reports.records.Results;
import chunklab.reports.text.Numbers;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Comparator;

/**
 * Brings a {@code results.json} of format 1 to today's shape, so that no other code meets an older one. It only adds
 * keys. It works on JSON, because the records move on and the old files do not. {@code MigrationTest} holds it to a
 * real file of each shape.
 */
final class Migration {
    private Migration() {}

    static JsonNode fromFormat1(JsonNode stored) {
        ObjectNode results = stored.deepCopy();
        if (!results.has("outlook")) {
            FirstShape.complete(results);
        }
        results.required("outlook").required("curves").forEach(Migration::addLevelling);
        return results.put("formatVersion", Results.FORMAT_VERSION);
    }

    /** Format 1 did not store which pool is enough, so this says only what the points show. */
    private static void addLevelling(JsonNode curve) {
        JsonNode top = curve.required("points")
                .valueStream()
                .max(Comparator.comparingDouble(
                        point -> point.required("chunksPerSecond").asDouble()))
                .orElseThrow();
        curve.withObject("")
                .put(
                        "levelling",
                        "at most " + Numbers.number(top.get("chunksPerSecond").asDouble()) + " chunks a second, with "
                                + Numbers.count(top.required("workers").asInt(), "worker") + ". The limit is then the "
                                + top.required("bottleneck").asText() + ".");
    }
}
