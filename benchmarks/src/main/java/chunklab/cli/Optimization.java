package chunklab.cli;

import chunklab.grid.ChunkPos;
import chunklab.reports.Survey;
import chunklab.store.RegionPlan;
import chunklab.store.WorldFolder;
import java.io.IOException;
import java.util.List;

/** What {@code optimize} did, or would do. The components are the keys of its JSON. */
record Optimization(
        boolean dryRun,
        long files,
        long rewrittenFiles,
        long chunks,
        long changedChunks,
        long bytesBefore,
        long bytesAfter,
        List<Region> regions,
        List<Survey.Damage> damaged,
        List<String> notes) {
    record Region(
            String file, boolean rewritten, int unlistedChunks, List<ChunkPos> keptCompression, List<String> notes) {}

    static Optimization of(WorldFolder world, List<RegionPlan> plans, boolean dryRun) throws IOException {
        return new Optimization(
                dryRun,
                plans.size(),
                plans.stream().filter(RegionPlan::rewrite).count(),
                plans.stream().mapToLong(RegionPlan::chunks).sum(),
                plans.stream().mapToLong(RegionPlan::changedChunks).sum(),
                plans.stream().mapToLong(RegionPlan::bytesBefore).sum(),
                plans.stream().mapToLong(RegionPlan::bytesAfter).sum(),
                plans.stream()
                        .map(plan -> new Region(
                                world.nameOf(plan.file()),
                                plan.rewrite(),
                                plan.unlisted().size(),
                                plan.keptCompression(),
                                plan.notes()))
                        .toList(),
                plans.stream()
                        .flatMap(plan -> plan.damaged().stream()
                                .map(one -> new Survey.Damage(
                                        world.nameOf(plan.file()),
                                        one.chunk().x(),
                                        one.chunk().z(),
                                        one.problem())))
                        .toList(),
                world.filesPassedOver());
    }
}
