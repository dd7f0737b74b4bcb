package chunklab.reports.saved;

import chunklab.reports.json.Json;
import chunklab.reports.records.Outlook;
import chunklab.reports.records.Scaling;
import chunklab.reports.records.Scaling.Point;
import chunklab.reports.records.WorldSample;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;

/** Adds the keys that a {@code results.json} of release 0.1.0 lacks. No value that it has is changed. */
final class EarlyResults {
    private EarlyResults() {}

    static JsonNode completed(JsonNode original) throws JsonProcessingException {
        ObjectNode json = original.deepCopy();
        json.path("crashes")
                .findParents("caption")
                .forEach(frame -> ((ObjectNode) frame).putIfAbsent("risk", json.textNode("")));
        json.putNull("server");
        json.putArray("observed");
        json.putArray("ratios");
        for (JsonNode node : json.required("advice")) {
            if (node instanceof ObjectNode advice) {
                advice.put("id", "").put("check", "");
            }
            if (node.path("change") instanceof ObjectNode change) {
                change.put("place", "").put("key", "").putNull("from").put("to", "");
            }
        }
        json.set(
                "outlook",
                Json.MAPPER.valueToTree(outlook(
                        Json.MAPPER.treeToValue(json.required("scaling"), Scaling.class),
                        Json.MAPPER.treeToValue(json.required("world"), WorldSample.class))));
        return json;
    }

    /** That release kept the simulation's own rates, for a small square, and left these steps to the page. */
    private static Outlook outlook(Scaling scaling, WorldSample world) {
        List<Point> own = curve(scaling, scaling.scheduler());
        List<Point> allowed = own.stream()
                .filter(point -> point.workers() <= Math.max(1, scaling.cores() - 1))
                .toList();
        double most = allowed.stream().mapToDouble(Point::chunksPerSecond).max().orElseThrow();
        Point best = allowed.stream()
                .filter(point -> point.chunksPerSecond() >= 0.95 * most)
                .findFirst()
                .orElseThrow();
        double rate = Math.min(scaling.ioLaneChunksPerSecond(), best.chunksPerSecond() * scaling.largeJobFactor());
        double bytes = world.size("deflate").finishedChunkBytes();
        return new Outlook(
                false,
                scaling.points().stream()
                        .map(Point::scheduler)
                        .distinct()
                        .map(scheduler -> new Outlook.Curve(scheduler, curve(scaling, scheduler)))
                        .toList(),
                Outlook.USUAL_RADII.stream()
                        .map(radius -> {
                            long chunks = Outlook.Job.chunksWithin(radius);
                            return new Outlook.Job(
                                    radius, chunks, null, Outlook.Cost.of(chunks, best.workers(), rate, bytes));
                        })
                        .toList(),
                1);
    }

    private static List<Point> curve(Scaling scaling, String scheduler) {
        double cap = scheduler.equals(scaling.scheduler()) ? scaling.ioLaneChunksPerSecond() : Double.POSITIVE_INFINITY;
        return scaling.points().stream()
                .filter(point -> point.scheduler().equals(scheduler))
                .map(point -> new Point(
                        scheduler,
                        point.workers(),
                        Math.min(cap, point.chunksPerSecond()),
                        Math.min(cap, point.low()),
                        Math.min(cap, point.high()),
                        point.busyWorkers() * Math.min(1, cap / point.chunksPerSecond()),
                        point.chunksPerSecond() > cap ? "IO lane" : point.bottleneck()))
                .toList();
    }
}
