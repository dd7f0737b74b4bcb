package chunklab.exhibits;

import chunklab.generation.ChunkGenerator;
import chunklab.grid.ChunkPos;
import chunklab.pyramid.ChunkStatus;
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

    private static Scene scene(Pyramids game, ChunkStatus target) {
        OneTask task = new OneTask(game, target, ChunkGenerator.VOID);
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
