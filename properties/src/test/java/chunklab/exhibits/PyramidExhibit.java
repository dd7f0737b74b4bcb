package chunklab.exhibits;

import chunklab.generation.ChunkGenerator;
import chunklab.grid.ChunkPos;
import chunklab.pyramid.ChunkPyramid;
import chunklab.pyramid.ChunkStatus;
import chunklab.pyramid.ChunkStep;
import chunklab.pyramid.Pyramids;
import chunklab.reports.records.Exhibit;
import chunklab.reports.records.Exhibit.Bands;
import chunklab.reports.records.Exhibit.Frame;
import chunklab.reports.records.Exhibit.Look;
import chunklab.reports.records.Exhibit.Scene;
import chunklab.reports.text.Numbers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** For each status: the rings that it needs, the holders that its task claims, and the layers that it sweeps. */
final class PyramidExhibit {
    private PyramidExhibit() {}

    static Exhibit make() {
        List<Scene> scenes = new ArrayList<>();
        for (Pyramids game : List.of(Pyramids.V26_3, Pyramids.V1_21)) {
            List<ChunkStatus> statuses = game.generation().statuses();
            for (int step = statuses.size() - 1; step > 0; step--) {
                scenes.add(scene(game, statuses.get(step)));
            }
        }
        return new Exhibit("The status wanted", "Pyramids and ChunkPipeline", scenes);
    }

    /** Each step that needs the one before it in its neighbours moves all earlier steps out by that many rings. */
    static String sum() {
        ChunkPyramid pyramid = Pyramids.V26_3.generation();
        StringJoiner needs = new StringJoiner(" ");
        StringJoiner terms = new StringJoiner(" + ");
        int ring = 0;
        for (int index = pyramid.steps().size() - 1; index > 0; index--) {
            ChunkStep step = pyramid.steps().get(index);
            ChunkStatus parent = pyramid.steps().get(index - 1).status();
            int rings = step.directDependencies().lastIndexOf(parent);
            if (rings > 0) {
                String subject =
                        ring == 0 ? step.status().toString() : "Those chunks go through " + step.status() + ", which";
                ring += rings;
                needs.add(subject + " needs " + parent + " out to ring " + ring + ".");
                terms.add(Integer.toString(rings));
            }
        }
        int side = 2 * pyramid.radius() + 1;
        return "Why does one FULL chunk claim " + side * side + " holders? The needs add up. " + needs + " That is "
                + terms + " = " + pyramid.radius() + " rings, or a square of " + side + " × " + side + " = "
                + side * side + " chunks.";
    }

    private static Scene scene(Pyramids game, ChunkStatus target) {
        OneTask task = new OneTask(game, target, ChunkGenerator.VOID, warning -> {});
        List<ChunkStatus> needs = game.generation().step(target).accumulatedDependencies();
        int radius = game.generation().radius();
        Look outside = new Look("not claimed", 0);
        List<Frame> frames = new ArrayList<>();
        frames.add(new Frame(
                "To reach " + target + ", the task claims " + Numbers.count(task.claimedBeforeAnyStep, "holder")
                        + " before any step runs.",
                Bands.of(
                        radius,
                        ring -> ring >= needs.size()
                                ? outside
                                : look("must reach ", ring == 0 ? target : needs.get(ring)))));
        Map<ChunkPos, Look> reached = new HashMap<>();
        task.layers.forEach((status, chunks) -> {
            chunks.forEach(chunk -> reached.put(chunk, look("has reached ", status)));
            frames.add(new Frame(
                    status + " runs on " + Numbers.count(chunks.size(), "chunk") + "."
                            + (status == target
                                    ? " Then the task ends, with " + Numbers.count(task.claimed(), "claim") + " left."
                                    : ""),
                    Bands.of(radius, ring -> reached.getOrDefault(OneTask.CENTRE.offset(ring, 0), outside))));
        });
        return new Scene(target + " in " + game, frames);
    }

    private static Look look(String verb, ChunkStatus status) {
        return new Look(verb + status, shade(status));
    }

    /** Later statuses are more solid. */
    static double shade(ChunkStatus status) {
        List<ChunkStatus> all = List.of(ChunkStatus.values());
        return (all.indexOf(status) + 1.0) / all.size();
    }
}
