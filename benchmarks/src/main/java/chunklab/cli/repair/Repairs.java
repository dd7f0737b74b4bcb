package chunklab.cli.repair;

import chunklab.cli.findings.FindingList;
import chunklab.reports.records.Survey;
import chunklab.reports.text.Numbers;
import chunklab.store.StoreFolder;
import chunklab.store.WorldFolder;
import chunklab.worlds.repair.RepairPlan;
import chunklab.worlds.survey.ChunkRows;
import chunklab.worlds.survey.DamagedChunks;
import chunklab.worlds.survey.Mishaps;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** What {@code repair} did, or would do, summed up file by file. */
public final class Repairs {
    /** The components are the keys of the command's JSON. */
    public record Result(
            boolean dryRun,
            List<String> worlds,
            int files,
            Collection<Repaired> repaired,
            Collection<Dropped> dropped,
            Collection<Survey.Finding> damaged,
            List<Rewritten> rewritten,
            List<Unplaced> unplaced,
            List<String> notes) {}

    /** {@code from} is file, sidecar or backup. */
    public record Repaired(String file, int x, int z, String from, boolean mayBeOlder) {}

    public record Dropped(String file, int x, int z) {}

    /** {@code keptAs} is the copy of the file as it was. The rest count chunks, or entries. */
    public record Rewritten(
            String file,
            String keptAs,
            int repaired,
            long fromBackup,
            long mayBeOlder,
            int dropped,
            int clearedEntries) {}

    public record Unplaced(String file, int records) {}

    private record Origin(RepairPlan.Source from, boolean mayBeOlder) {}

    private final ChunkRows<Origin, Repaired> repaired = new ChunkRows<>((file, chunk, origin) -> new Repaired(
            nameOf(file), chunk.x(), chunk.z(), origin.from.name().toLowerCase(Locale.ROOT), origin.mayBeOlder));
    private final ChunkRows<Boolean, Dropped> dropped =
            new ChunkRows<>((file, chunk, alike) -> new Dropped(nameOf(file), chunk.x(), chunk.z()));
    private final DamagedChunks damaged = new DamagedChunks();
    private final List<Rewritten> rewritten = new ArrayList<>();
    private final List<Unplaced> unplaced = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();
    private final Set<String> leftAlone = new HashSet<>();
    private final WorldFolder scope;
    private final List<String> worlds;
    private final boolean dryRun;
    private int files;

    Repairs(WorldFolder scope, List<String> worlds, boolean dryRun) {
        this.scope = scope;
        this.worlds = worlds;
        this.dryRun = dryRun;
    }

    public Result result() {
        return new Result(dryRun, worlds, files, repaired, dropped, damaged().rows(), rewritten, unplaced, notes);
    }

    public FindingList damaged() {
        return FindingList.ofDamaged(damaged, scope);
    }

    private String nameOf(Path file) {
        return scope.nameOf(file);
    }

    /** Whether the finding's file could not be written, so that nothing was tried for it. */
    public boolean wasLeftAlone(Survey.Finding finding) {
        return leftAlone.contains(finding.file());
    }

    void leaveAlone(Path file, String reason) {
        leftAlone.add(scope.nameOf(file));
        note(scope.nameOf(file) + " is left alone, since " + reason);
    }

    void note(String note) {
        notes.add(note);
    }

    /** {@code besideDamage} if the terrain of this region changes. */
    void add(StoreFolder.Kind kind, RepairPlan plan, boolean besideDamage) {
        String name = scope.nameOf(plan.file());
        files++;
        repaired.add(
                plan.file(),
                plan.restored(),
                RepairPlan.Restored::chunk,
                one -> new Origin(one.from(), one.mayBeOlder()));
        dropped.add(plan.file(), plan.dropped(), chunk -> chunk, chunk -> true);
        damaged.add(plan.file(), plan.damaged(), Mishaps.NONE);
        plan.keptCopy()
                .ifPresent(copy -> rewritten.add(new Rewritten(
                        name,
                        scope.nameOf(copy),
                        plan.restored().size(),
                        plan.restored().stream()
                                .filter(one -> one.from() == RepairPlan.Source.BACKUP)
                                .count(),
                        plan.restored().stream()
                                .filter(RepairPlan.Restored::mayBeOlder)
                                .count(),
                        plan.dropped().size(),
                        plan.noiseEntries())));
        if (plan.mayLackChunks()) {
            note(name + ": chunks may have been lost with the header, and the game would make those afresh. To take"
                    + " them from a backup, give --from on the first run, or after putting "
                    + scope.nameOf(plan.keptCopy().orElseThrow()) + " back in its place.");
        }
        if (plan.unplacedRecords() > 0) {
            unplaced.add(new Unplaced(name, plan.unplacedRecords()));
            note(name + ": " + Numbers.count(plan.unplacedRecords(), "whole record") + " cannot be placed, since "
                    + (kind == StoreFolder.Kind.POI
                            ? "points of interest record no position, and no point shows it here."
                            : "no chunk of this region is named there."));
        }
        // The game itself deletes entities and points of interest all the time, so only damage nearby casts doubt.
        if (plan.unlistedChunks() > 0 && (kind == StoreFolder.Kind.CHUNKS || besideDamage)) {
            note(
                    name + ": the whole records of " + Numbers.count(plan.unlistedChunks(), "chunk")
                            + " have empty slots. "
                            + (kind == StoreFolder.Kind.CHUNKS
                                    ? "Unless they were pruned on purpose, give --unlisted to bring them back."
                                    : "The game leaves such records when it deletes; if this header was hit too, repair this file with --unlisted."));
        }
    }
}
