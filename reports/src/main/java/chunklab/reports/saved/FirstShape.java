package chunklab.reports.saved;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The first step of {@link Migration}. Two shapes carry format 1: the first has no outlook, and tells of the server
 * only in sentences. This gives it the keys of the second, from what it does hold.
 */
final class FirstShape {
    private static final Map<String, String> IDS = Map.of(
            "Workers for pregeneration", "pregeneration-workers",
            "Workers for play", "play-workers",
            "Compression", "compression",
            "Synchronous writes", "sync-writes");
    private static final Pattern FACT = Pattern.compile("(\\w+): (.+) \\((\\w+)\\)\\.");
    private static final List<Integer> RADII = List.of(5_000, 1_000, 10_000, 25_000);

    private final ObjectNode results;
    private final JsonNode scaling;

    private FirstShape(ObjectNode results) {
        this.results = results;
        this.scaling = results.required("scaling");
    }

    static void complete(ObjectNode results) {
        results.putArray("observed");
        results.putArray("ratios");
        results.path("crashes")
                .findParents("caption")
                .forEach(frame -> frame.withObject("").putIfAbsent("risk", results.textNode("")));
        results.required("advice").forEach(advice -> completeAdvice(advice.withObject("")));
        FirstShape shape = new FirstShape(results);
        shape.addServer();
        shape.addOutlook();
    }

    private static void completeAdvice(ObjectNode advice) {
        advice.put("id", IDS.getOrDefault(advice.path("topic").asText(), "")).put("check", "");
        if (advice.path("change") instanceof ObjectNode change) {
            String[] sides = change.path("line").asText().split(" ?[=:] ?", 2);
            change.put("place", "").put("key", sides[0]).putNull("from").put("to", sides[sides.length - 1]);
        }
    }

    private void addServer() {
        ObjectNode server = results.putObject("server").set("cores", scaling.required("cores"));
        Stream.of("kind", "version", "workers", "compression", "syncWrites").forEach(server::putNull);
        Stream.of("ioThreads", "tickThreads", "chunkyInFlight", "viewDistance").forEach(server::putNull);
        ArrayNode evidence = server.putArray("evidence");
        for (JsonNode sentence : results.required("world").required("found")) {
            Matcher fact = FACT.matcher(sentence.asText());
            if (fact.matches()) {
                evidence.addObject()
                        .put("name", fact.group(1))
                        .put("value", fact.group(2))
                        .put("source", fact.group(3));
                if (fact.group(1).equals("Server")) {
                    server.put("kind", fact.group(2));
                }
            }
        }
    }

    private void addOutlook() {
        ObjectNode outlook = results.putObject("outlook").put("observed", false).put("players", 1);
        ArrayNode curves = outlook.putArray("curves");
        Stream.concat(Stream.of(ownScheduler()), scaling.required("points").findValuesAsText("scheduler").stream())
                .distinct()
                .forEach(name ->
                        curves.addObject().put("name", name).putArray("points").addAll(curve(name)));

        // The first advice names the pool to pregenerate with, and its change the one before, if that was known.
        JsonNode advice = results.required("advice").required(0);
        int advised = firstNumber(advice.path("answer"), " worker").orElseThrow();
        int present = firstNumber(advice.at("/change/current"), "").orElse(advised);
        ArrayNode jobs = outlook.putArray("jobs");
        for (int radius : RADII) {
            long side = 2 * (long) Math.ceil(radius / 16.0) + 1;
            ObjectNode job = jobs.addObject().put("radiusBlocks", radius).put("chunks", side * side);
            job.set("before", cost(side * side, present));
            job.set("after", cost(side * side, advised));
        }
    }

    /** The points are the simulation's own, which saves nothing, so the server's are held to its IO lane. */
    private List<ObjectNode> curve(String scheduler) {
        double most = scheduler.equals(ownScheduler()) ? ioLane() : Double.POSITIVE_INFINITY;
        return scaling.required("points")
                .valueStream()
                .filter(point -> point.path("scheduler").asText().equals(scheduler))
                .map(point -> heldTo(most, point.withObject("").deepCopy()))
                .toList();
    }

    private static ObjectNode heldTo(double most, ObjectNode point) {
        double rate = number(point, "chunksPerSecond");
        if (rate > most) {
            point.put("bottleneck", "IO lane").put("busyWorkers", number(point, "busyWorkers") * most / rate);
        }
        Stream.of("chunksPerSecond", "low", "high").forEach(key -> point.put(key, Math.min(most, number(point, key))));
        return point;
    }

    /** The points are for a small square, whose unfinished rim does not weigh on a large job. */
    private ObjectNode cost(long chunks, int workers) {
        JsonNode point = curve(ownScheduler()).stream()
                .filter(one -> number(one, "workers") <= Math.max(1, Math.min(workers, number(scaling, "cores"))))
                .max(Comparator.comparingDouble(one -> number(one, "workers")))
                .orElseThrow();
        double rate = Math.min(ioLane(), number(point, "chunksPerSecond") * number(scaling, "largeJobFactor"));
        double deflatedBytes = number(results.requiredAt("/world/sizes/0"), "finishedChunkBytes");
        return results.objectNode()
                .put("workers", workers)
                .put("chunksPerSecond", rate)
                .put("hours", chunks / rate / 3600)
                .put("gigabytes", chunks * deflatedBytes / 1e9);
    }

    private String ownScheduler() {
        return scaling.required("scheduler").asText();
    }

    private double ioLane() {
        return number(scaling, "ioLaneChunksPerSecond");
    }

    private static double number(JsonNode owner, String key) {
        return owner.required(key).asDouble();
    }

    private static Optional<Integer> firstNumber(JsonNode sentence, String followedBy) {
        return Pattern.compile("(\\d{1,6})" + followedBy)
                .matcher(sentence.asText())
                .results()
                .map(found -> Integer.valueOf(found.group(1)))
                .findFirst();
    }
}
