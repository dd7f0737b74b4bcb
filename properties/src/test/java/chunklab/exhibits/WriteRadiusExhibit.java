package chunklab.exhibits;

import chunklab.chunk.BlockState;
import chunklab.generation.WorldGenRegion;
import chunklab.grid.ChunkPos;
import chunklab.pyramid.ChunkStatus;
import chunklab.pyramid.Pyramids;
import chunklab.reports.records.Exhibit;
import chunklab.reports.records.Exhibit.Bands;
import chunklab.reports.records.Exhibit.Frame;
import chunklab.reports.records.Exhibit.Look;
import chunklab.reports.records.Exhibit.Scene;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;

/** What each step may do in each ring, found by trying it from inside the running step. */
final class WriteRadiusExhibit {
    private static final int RADIUS = Pyramids.V26_3.generation().radius();

    private WriteRadiusExhibit() {}

    static Exhibit make() {
        List<Scene> scenes = new ArrayList<>();
        OneTask unused = new OneTask(Pyramids.V26_3, ChunkStatus.FULL, region -> {
            if (region.centre().equals(OneTask.CENTRE) && region.step().status() != ChunkStatus.STRUCTURE_STARTS) {
                scenes.add(scene(region));
            }
        });
        scenes.sort(Comparator.comparing(scene -> !scene.name().equals(ChunkStatus.FEATURES.name())));
        return new Exhibit("The step", "WorldGenRegion, under the area scheduler", scenes);
    }

    private static Scene scene(WorldGenRegion region) {
        BlockState stone = BlockState.of("minecraft:stone");
        String step = region.step().status().name();
        return new Scene(
                step,
                List.of(
                        attempt(step, "set a block", chunk -> region.setBlock(16 * chunk.x(), 0, 0, stone)),
                        attempt(step, "read a block", chunk -> region.block(16 * chunk.x(), 0, 0) != null),
                        attempt(step, "read a biome", chunk -> region.biome(16 * chunk.x(), 0, 0) != null),
                        attempt(step, "read where structures start", chunk -> region.structureStarts(chunk) != null)));
    }

    private static Frame attempt(String step, String what, Predicate<ChunkPos> succeeds) {
        return new Frame(step + " of the centre tries to " + what + " in every ring.", Bands.of(RADIUS, ring -> {
            try {
                return succeeds.test(OneTask.CENTRE.offset(ring, 0))
                        ? new Look("allowed", 0.8)
                        : new Look("dropped, with a warning", 0);
            } catch (IllegalStateException refused) {
                return new Look("refused, with an exception", 0);
            }
        }));
    }
}
