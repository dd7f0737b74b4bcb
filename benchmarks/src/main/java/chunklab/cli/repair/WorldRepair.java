package chunklab.cli.repair;

import static java.util.Objects.requireNonNull;

import chunklab.cli.findings.NoteWording;
import chunklab.disk.Disk;
import chunklab.exec.InOrder;
import chunklab.grid.ChunkPos;
import chunklab.region.SidecarIndex;
import chunklab.region.StorageOptions;
import chunklab.store.StoreFolder;
import chunklab.store.WorldFolder;
import chunklab.tune.Progress;
import chunklab.worlds.find.Worlds;
import chunklab.worlds.repair.RegionRepair;
import chunklab.worlds.repair.RepairOptions;
import chunklab.worlds.repair.RepairPlan;
import chunklab.worlds.survey.RecordJudge;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Repairs every region file of some worlds, a few at a time. */
public final class WorldRepair {
    public record Request(Path path, Optional<Path> backup, boolean unlisted, boolean drop, boolean dryRun) {}

    /** {@code given} is false for one that is outside the path, and is opened only to lose what a dropped chunk had. */
    private record Region(StoreFolder store, Path file, boolean given) {}

    /** Terrain, with the entities and points of interest that go if it is dropped; or any other file, alone. */
    private record Job(Region region, List<Region> companions) {
        /** One that cannot be changed. The terrain is then not dropped, or it would be made afresh around old entities. */
        Optional<Path> stuckCompanion() {
            return companions.stream()
                    .map(Region::file)
                    .filter(file -> obstacleTo(file).isPresent())
                    .findFirst();
        }
    }

    private record Outcome(Region region, RepairPlan plan, Optional<String> sparedBecause) {}

    private final Request request;
    private final Worlds worlds;
    private final Optional<Backup> backup;
    private final WorldFolder scope;

    /** Only reads. */
    public WorldRepair(Request request) throws IOException {
        this.request = request;
        this.worlds = Worlds.find(request.path);
        this.backup = request.backup.isEmpty()
                ? Optional.empty()
                : Optional.of(new Backup(Worlds.find(request.backup.get()), worlds));
        List<StoreFolder> stores = new ArrayList<>();
        for (StoreFolder store : worlds.all().stores()) {
            if (backup.isEmpty() || !backup.get().holds(store)) {
                stores.add(store);
            }
        }
        if (stores.isEmpty() && !worlds.all().stores().isEmpty()) {
            throw new IOException(
                    "--from names a folder that holds " + request.path + " itself; name the backup alone");
        }
        this.scope = new WorldFolder(worlds.all().folder(), stores, worlds.all().only());
    }

    public List<String> worlds() throws IOException {
        return worlds.namesOf(scope);
    }

    /** Unless it is a dry run, it holds every world's lock throughout. */
    public Repairs run(Progress progress) throws IOException {
        return request.dryRun ? repairAll(progress) : scope.whileLocked(locked -> repairAll(progress));
    }

    private Repairs repairAll(Progress progress) throws IOException {
        Repairs repairs = new Repairs(scope, worlds(), request.dryRun);
        NoteWording.of(worlds).forEach(repairs::note);
        Set<StoreFolder> withDamage = new LinkedHashSet<>();
        List<Job> jobs = jobs();
        SidecarIndex sidecars = scope.sidecars();
        InOrder.run(jobs, job -> repair(job, sidecars), (job, outcomes, done) -> {
            for (Outcome outcome : outcomes) {
                repairs.add(
                        outcome.region.store.kind(),
                        outcome.plan,
                        outcomes.get(0).plan.keptCopy().isPresent());
                outcome.sparedBecause.ifPresent(reason -> repairs.leaveAlone(outcome.region.file, reason));
                if (!outcome.plan.damaged().isEmpty() || !outcome.plan.dropped().isEmpty()) {
                    withDamage.add(outcome.region.store);
                }
            }
            if (request.drop && !outcomes.get(0).plan.damaged().isEmpty()) {
                job.stuckCompanion()
                        .ifPresent(stuck -> repairs.note(scope.nameOf(job.region.file) + " has nothing dropped, since "
                                + scope.nameOf(stuck) + " is a link or read-only."));
            }
            progress.show(request.dryRun ? "Reading regions" : "Repairing regions", done, jobs.size());
        });
        if (backup.isPresent()) {
            for (StoreFolder store : scope.stores()) {
                backup.get().notesOn(store, withDamage.contains(store)).forEach(repairs::note);
            }
        }
        return repairs;
    }

    private List<Job> jobs() throws IOException {
        Set<Path> left = new HashSet<>();
        for (Path file : scope.files()) {
            left.add(identityOf(file));
        }
        List<Job> jobs = new ArrayList<>();
        for (StoreFolder store : scope.stores().stream()
                .sorted(Comparator.comparing(StoreFolder::kind))
                .toList()) {
            for (Path file : scope.filesOf(store)) {
                if (left.remove(identityOf(file))) {
                    List<Region> companions = new ArrayList<>();
                    for (Path other : Worlds.companionsOf(store, file)) {
                        companions.add(new Region(
                                StoreFolder.at(requireNonNull(other.getParent())),
                                other,
                                left.remove(identityOf(other))));
                    }
                    jobs.add(new Job(new Region(store, file, true), companions));
                }
            }
        }
        return jobs;
    }

    /** Links can lead to one store by two ways. */
    private static Path identityOf(Path file) throws IOException {
        return requireNonNull(file.getParent()).toRealPath().resolve(String.valueOf(file.getFileName()));
    }

    /** The terrain is written last: after a crash it is still damaged, so a second run drops the same chunks. */
    private List<Outcome> repair(Job job, SidecarIndex sidecars) throws IOException {
        List<Outcome> outcomes = new ArrayList<>();
        try (RegionRepair terrain = prepare(job.region, job.stuckCompanion().isEmpty(), Set.of(), sidecars)) {
            Set<ChunkPos> givenUp = terrain.plan().givenUp().isEmpty()
                            || obstacleTo(job.region.file).isPresent()
                    ? Set.of()
                    : terrain.plan().givenUp();
            for (Region companion : job.companions) {
                if (companion.given || !givenUp.isEmpty()) {
                    try (RegionRepair repair = prepare(companion, true, givenUp, sidecars)) {
                        outcomes.add(finish(companion, repair));
                    }
                }
            }
            outcomes.add(0, finish(job.region, terrain));
        }
        return outcomes;
    }

    private RegionRepair prepare(Region region, boolean mayDrop, Set<ChunkPos> remove, SidecarIndex sidecars)
            throws IOException {
        RepairOptions options = new RepairOptions(
                backup.isEmpty() ? Optional.empty() : backup.get().regionFor(region.store, region.file),
                request.unlisted && region.given,
                request.drop
                        && region.given
                        && mayDrop
                        && !(backup.isPresent() && backup.get().isAmbiguousFor(region.store)),
                remove);
        return RegionRepair.prepare(region.file, options, StorageOptions.defaults(), sidecars);
    }

    /** Renaming onto a link would replace the link, and leave its target damaged. */
    private static Optional<String> obstacleTo(Path file) {
        if (Files.isSymbolicLink(file)) {
            return Optional.of("it is a link. Repair the folder that it leads to.");
        }
        return Files.isWritable(file) && Files.isWritable(requireNonNull(file.getParent()))
                ? Optional.empty()
                : Optional.of("it or its folder is read-only.");
    }

    private Outcome finish(Region region, RegionRepair repair) throws IOException {
        Path file = region.file;
        Optional<String> obstacle = repair.plan().keptCopy().flatMap(copy -> obstacleTo(file));
        if (obstacle.isPresent()) {
            return new Outcome(
                    region,
                    RepairPlan.leaving(
                            file,
                            RecordJudge.ofFileAlone(file)
                                    .survey(file, StorageOptions.defaults(), SidecarIndex.NONE)
                                    .damaged(),
                            0),
                    obstacle);
        }
        try {
            if (!request.dryRun) {
                repair.carryOut();
            }
            return new Outcome(region, repair.plan(), Optional.empty());
        } catch (IOException failure) {
            String reason = Disk.reason(failure).replace(file + ": ", "");
            throw new IOException(file + ": " + reason + "; nothing is lost, so mend that and run it again", failure);
        }
    }
}
