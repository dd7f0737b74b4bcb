package chunklab.cli;

import chunklab.cli.findings.FindingList;
import chunklab.cli.findings.NoteWording;
import chunklab.grid.ChunkPos;
import chunklab.reports.records.Survey;
import chunklab.store.RegionPlan;
import chunklab.store.WorldFolder;
import chunklab.worlds.find.Worlds;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** What {@code optimize} did, or would do. The components are the keys of its JSON. */
record Optimization(
        boolean dryRun,
        List<String> worlds,
        long files,
        long rewrittenFiles,
        long chunks,
        long changedChunks,
        long bytesBefore,
        long bytesAfter,
        List<Region> regions,
        Collection<Survey.Finding> damaged,
        List<String> notes) {
    record Region(
            String file, boolean rewritten, int unlistedChunks, List<ChunkPos> keptCompression, List<String> notes) {}

    static Optimization of(
            Worlds worlds, WorldFolder world, List<RegionPlan> plans, FindingList damaged, boolean dryRun)
            throws IOException {
        return new Optimization(
                dryRun,
                worlds.namesOf(world),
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
                damaged.rows(),
                notes(worlds, world, plans));
    }

    private static List<String> notes(Worlds worlds, WorldFolder world, List<RegionPlan> plans) {
        List<String> notes = new ArrayList<>(NoteWording.of(worlds, List.of()));
        NoteWording.ifNewer(
                        "The newest chunk",
                        plans.stream().mapToInt(RegionPlan::dataVersion).max().orElse(0))
                .ifPresent(notes::add);
        worlds.all().stores().stream()
                .filter(store -> !world.stores().contains(store))
                .forEach(store -> notes.add(world.nameOf(store.path()) + " is not touched. Name it, or give --all."));
        return notes;
    }
}
