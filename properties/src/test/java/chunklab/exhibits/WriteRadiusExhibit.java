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

    private final List<String> warnings = new ArrayList<>();

    static Exhibit make() {
        List<Scene> scenes = new ArrayList<>();
        WriteRadiusExhibit exhibit = new WriteRadiusExhibit();
        OneTask unused = new OneTask(
                Pyramids.V26_3,
                ChunkStatus.FULL,
                region -> {
                    if (region.centre().equals(OneTask.CENTRE)
                            && region.step().status() != ChunkStatus.STRUCTURE_STARTS) {
                        scenes.add(exhibit.scene(region));
                    }
                },
                exhibit.warnings::add);
        scenes.sort(Comparator.comparing(scene -> !scene.name().equals(ChunkStatus.FEATURES.name())));
        return new Exhibit("The step", "WorldGenRegion, under lane, which is the game's scheduler", scenes);
    }

    private Scene scene(WorldGenRegion region) {
        BlockState stone = BlockState.of("minecraft:stone");
        String step = region.step().status().name();
        return new Scene(
                step,
                List.of(
                        attempt(region, "set a block", chunk -> region.setBlock(16 * chunk.x(), 0, 0, stone)),
                        attempt(region, "read a block", chunk -> region.block(16 * chunk.x(), 0, 0) != null),
                        attempt(region, "read a biome", chunk -> region.biome(16 * chunk.x(), 0, 0) != null),
                        attempt(
                                region,
                                "read where structures start",
                                chunk -> region.structureStarts(chunk) != null)));
    }

    private Frame attempt(WorldGenRegion region, String what, Predicate<ChunkPos> succeeds) {
        return new Frame(
                region.step().status() + " of the centre tries to " + what + " in every ring.",
                Bands.of(RADIUS, ring -> {
                    try {
                        // A feature is warned of only once.
                        region.setCurrentlyGenerating("ring " + ring);
                        warnings.clear();
                        boolean done = succeeds.test(OneTask.CENTRE.offset(ring, 0));
                        return new Look(
                                (done ? "allowed" : "dropped") + (warnings.isEmpty() ? "" : ", with a warning"),
                                !done ? 0 : warnings.isEmpty() ? 0.8 : 0.35);
                    } catch (IllegalStateException refused) {
                        return new Look("refused, with an exception", 0);
                    }
                }));
    }
}
