package chunklab.worlds.repair;

import chunklab.disk.SoleWriter;
import chunklab.grid.ChunkPos;
import chunklab.region.RegionHeader;
import chunklab.region.StorageOptions;
import chunklab.store.ChunkDamage;
import chunklab.store.StoreFolder;
import chunklab.worlds.survey.Mishaps;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The repair of one region's three files together. Entities and points of interest follow their terrain when that is
 * rolled back or dropped. The terrain is written last: after a crash it is as it was, so a second run does the same.
 */
final class RegionRepair implements Closeable {
    private final RegionTask task;
    private final StorageOptions storage;
    private final RegionFiles files;
    private final Set<StoreFolder.Kind> kinds;
    private final Set<StoreFolder.Kind> given;

    RegionRepair(RegionTask task, StorageOptions storage) {
        this.task = task;
        this.storage = storage;
        this.files = new RegionFiles(task, storage);
        this.kinds = task.dimension().stores().keySet();
        this.given = task.dimension().given();
    }

    /** Only reads. Of each file that was given or that changes, in the order in which to write them. */
    List<Mending> plan(Map<Path, Map<ChunkPos, BitSet>> duplicates) throws IOException {
        boolean consulted = task.backup().isPresent() && wantsBackup();
        Optional<Remark> distrust = consulted ? doubtOfTheBackup() : Optional.empty();
        List<Mending> mendings = plan(consulted && distrust.isEmpty(), distrust.isEmpty(), duplicates);
        if (mendings.stream().anyMatch(this::givesUp)
                && mendings.stream().anyMatch(one -> Obstacles.against(one).isPresent())) {
            // Terrain would be made afresh, or rolled back, around its old entities.
            mendings = plan(consulted && distrust.isEmpty(), false, duplicates);
            distrust = Optional.of(Remark.HELD_BACK);
            for (Mending one : mendings) {
                Obstacles.to(one.region).ifPresent(obstacle -> one.remarks.put(obstacle, 1));
            }
        }
        List<Mending> possible = new ArrayList<>();
        for (Mending one : mendings) {
            possible.add(0, Obstacles.against(one).map(one::withheld).orElse(one));
        }
        distrust.ifPresent(remark -> possible.get(possible.size() - 1).remark(remark, 1));
        return possible;
    }

    RegionTask again() {
        return files.again();
    }

    /** What a dry run reports. */
    FileResult resultOf(Mending mending) {
        RegionEvidence file = mending.region;
        List<ChunkDamage> left = mending.damageLeft();
        return new FileResult(
                mending.outcome(),
                left,
                left.isEmpty() ? Mishaps.NONE : Mishaps.in(file.survey(), file.judge(), storage),
                mending.newestTerrain());
    }

    /** A file that fails is reported as it was, and so are those that were to be dropped or rolled back with it. */
    List<FileResult> carryOut(List<Mending> mendings, SoleWriter writer) {
        List<FileResult> results = new ArrayList<>();
        boolean failed = false;
        for (Mending planned : mendings) {
            Mending mending = failed && givesUp(planned) ? planned.withheld(Remark.HELD_BACK) : planned;
            FileResult result = resultOf(mending);
            try {
                if (mending.rewritten) {
                    new RegionRewrite(mending, storage.clock())
                            .run(writer, task.dimension().world());
                }
            } catch (IOException failure) {
                failed = true;
                result = resultOf(new Mending(mending.region)).failedWith(failure);
            }
            results.add(result);
        }
        return results;
    }

    @Override
    public void close() throws IOException {
        files.close();
    }

    private boolean givesUp(Mending mending) {
        return !mending.dropped.isEmpty() || !Collections.disjoint(mending.placed.keySet(), task.chosen());
    }

    /** @param mayGiveUp whether anything may be dropped or rolled back */
    private List<Mending> plan(boolean withBackup, boolean mayGiveUp, Map<Path, Map<ChunkPos, BitSet>> duplicates)
            throws IOException {
        List<Mending> mendings = new ArrayList<>();
        Choice ofTerrain = Choice.NONE;
        Optional<Mending> ground = Optional.empty();
        Set<ChunkPos> withoutTerrain = Set.of();
        Set<ChunkPos> pruned = Set.of();
        for (StoreFolder.Kind kind : kinds) {
            if (kind != StoreFolder.Kind.CHUNKS
                    && task.backup().isEmpty()
                    && !storage.disk().exists(task.dimension().pathOf(kind, task.region()))) {
                continue;
            }
            RegionSource own = files.own(kind);
            Optional<RegionSource> saved = withBackup ? files.saved(kind) : Optional.empty();
            boolean terrain = kind == StoreFolder.Kind.CHUNKS;
            boolean drop = task.drop() && mayGiveUp;
            Choice choice = Choice.NONE;
            if (!terrain && given.contains(StoreFolder.Kind.CHUNKS)) {
                choice = Choice.following(
                        ofTerrain,
                        own,
                        saved.filter(any -> !task.backup().orElseThrow().isLoose()),
                        drop);
            } else if (mayGiveUp && given.contains(kind)) {
                choice = Choice.of(task.chosen(), own, saved, drop);
            }
            boolean inDoubt = terrain && own.slots().anyInDoubt();
            Orders orders = new Orders(
                    drop && given.contains(kind) && task.chosen().isEmpty(),
                    task.unlisted() && given.contains(kind),
                    choice.rollBack(),
                    Stream.concat(choice.remove().stream(), withoutTerrain.stream())
                            .collect(Collectors.toSet()),
                    pruned,
                    inDoubt && storage.disk().exists(own.evidence().bytes().path()) ? files.witnessed() : Set.of(),
                    inDoubt ? files.holes(saved) : Set.of());
            Path path = own.evidence().bytes().path();
            Mending mending = own.evidence().isUnreadable()
                    ? new Mending(own.evidence())
                    : new RepairPlanner(own, saved, orders, duplicates.getOrDefault(path, Map.of())).plan();
            mending.remark(Remark.NOT_IN_BACKUP, choice.unmet());
            mending.remark(Remark.ONLY_IN_BACKUP, isOnlyInBackup(kind, mending) ? 1 : 0);
            ground.ifPresent(below -> RegionRemarks.addWithoutTerrain(
                    mending, below, task.dimension().world()));
            if (terrain) {
                ground = Optional.of(mending);
                ofTerrain = choice;
                pruned = saved.isPresent() ? pruned(mending, own, saved.get()) : Set.of();
                withoutTerrain = drop && task.chosen().isEmpty() ? withoutTerrain(mending, own, saved) : Set.of();
            }
            if (given.contains(kind) || !mending.dropped.isEmpty() || !choice.isEmpty()) {
                mendings.add(mending);
            }
        }
        return mendings;
    }

    /** Terrain whose record is still in the file may only have lost its entry. */
    private static Set<ChunkPos> pruned(Mending terrain, RegionSource own, RegionSource saved) {
        List<ChunkPos> unlisted = own.evidence().survey().unlisted();
        return ChunkSet.where(
                own.evidence().pos(),
                chunk -> own.slots().of(chunk) == Slot.ABSENT
                        && terrain.endsAbsent(chunk)
                        && saved.slots().of(chunk) == Slot.SOUND
                        && !unlisted.contains(chunk));
    }

    /** The chunks that are dropped, and those that were pruned and that nothing could bring back. */
    private Set<ChunkPos> withoutTerrain(Mending terrain, RegionSource own, Optional<RegionSource> saved)
            throws IOException {
        Set<ChunkPos> chunks = new HashSet<>(terrain.dropped);
        boolean known = storage.disk().exists(own.evidence().judge().store().path())
                && !own.evidence().isUnreadable()
                && !task.terrainIsMislaid();
        for (ChunkPos chunk : known ? files.witnessed() : Set.<ChunkPos>of()) {
            boolean gone = given.contains(StoreFolder.Kind.CHUNKS)
                    ? terrain.endsAbsent(chunk) && !terrain.remarks.containsKey(Remark.ANOTHER_REGION)
                    : own.slots().of(chunk) == Slot.ABSENT;
            if (gone
                    && own.leftoversOf(chunk).isEmpty()
                    && (saved.isEmpty() || saved.get().offer(chunk).isEmpty())) {
                chunks.add(chunk);
            }
        }
        return chunks;
    }

    /** Most regions are sound, and their backup is then never read. */
    private boolean wantsBackup() throws IOException {
        for (StoreFolder.Kind kind : kinds) {
            RegionSource own = files.own(kind);
            if (own.slots().anyInDoubt()
                    || (task.unlisted() && !own.evidence().survey().unlisted().isEmpty())) {
                return true;
            }
            for (ChunkPos chunk : own.evidence().sound().keySet()) {
                boolean orphan = task.drop()
                        && files.own(kinds.iterator().next()).slots().of(chunk) == Slot.ABSENT;
                if (orphan || Provisional.of(own.evidence(), chunk).isPresent()) {
                    return true;
                }
            }
        }
        return !task.chosen().isEmpty();
    }

    /** The dimension has proved itself, but one file of it may still be from elsewhere. */
    private Optional<Remark> doubtOfTheBackup() throws IOException {
        for (StoreFolder.Kind kind : kinds) {
            RegionSource saved = files.saved(kind).orElse(null);
            if (saved != null && saved.evidence().isUnreadable()) {
                return Optional.of(Remark.BACKUP_UNREADABLE);
            } else if (saved != null
                    && kind == StoreFolder.Kind.CHUNKS
                    && new Likeness().add(files.own(kind), saved, task.chosen()).isPlainlyAnother()) {
                return Optional.of(Remark.BACKUP_DIFFERS);
            }
        }
        return Optional.empty();
    }

    private boolean isOnlyInBackup(StoreFolder.Kind kind, Mending mending) {
        return task.chosen().isEmpty()
                && !mending.rewritten
                && !storage.disk().exists(mending.region.bytes().path())
                && task.backup().filter(backup -> !backup.isLoose()).isPresent()
                && files.savedPath(kind)
                        .filter(path -> path.toFile().length() > RegionHeader.BYTES)
                        .isPresent();
    }
}
