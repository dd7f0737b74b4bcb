package chunklab.reports.saved;

import chunklab.reports.records.Results;
import chunklab.reports.text.Numbers;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Comparator;
import java.util.List;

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
        results.requiredAt("/world/sizes").forEach(size -> size.withObject("").putNull("backupBytes"));
        results.required("outlook").required("curves").forEach(Migration::addLevelling);
        results.required("outlook").required("jobs").forEach(Migration::addRanges);
        results.withObject("server").putNull("chunksPerSecond");
        results.putArray("troubles");
        for (JsonNode flight : results.required("scaling").required("flights")) {
            flight.withObject("").putNull("low").putNull("high");
        }
        results.required("scaling")
                .required("checks")
                .forEach(check -> check.withObject("").putNull("low").putNull("high"));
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

    /** Format 1 had one figure for each, and no range. */
    private static void addRanges(JsonNode job) {
        job.withObject("").putNull("speedUp");
        for (JsonNode cost : List.of(job.required("before"), job.required("after"))) {
            for (String key : List.of("chunksPerSecond", "hours")) {
                cost.withObject("").putNull(key + "Low").putNull(key + "High");
            }
        }
    }
}
