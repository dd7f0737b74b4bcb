package chunklab.worlds.repair;

import chunklab.grid.ChunkPos;
import chunklab.region.SidecarIndex;
import chunklab.region.StorageOptions;
import chunklab.store.StoreFolder;
import chunklab.worlds.survey.Borders;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The open files of one region: its terrain, entities and points of interest, and the backup's. Only reads. */
final class RegionFiles implements Closeable {
    private final RegionTask task;
    private final StorageOptions storage;
    private final List<RegionEvidence> open = new ArrayList<>();
    private final Map<StoreFolder.Kind, RegionEvidence> ownEvidence = new EnumMap<>(StoreFolder.Kind.class);
    private final Map<StoreFolder.Kind, RegionSource> own = new EnumMap<>(StoreFolder.Kind.class);
    private final Map<StoreFolder.Kind, RegionSource> saved = new EnumMap<>(StoreFolder.Kind.class);

    private Optional<Set<ChunkPos>> facing;

    RegionFiles(RegionTask task, StorageOptions storage) {
        this.task = task;
        this.storage = storage;
        this.facing = task.facing();
    }

    RegionSource own(StoreFolder.Kind kind) throws IOException {
        RegionSource source = own.get(kind);
        if (source == null) {
            source = RegionSource.of(ownEvidence(kind), verdictOnOwn(kind));
            own.put(kind, source);
        }
        return source;
    }

    /** Empty if the backup was not given for this file. One that it lacks has no chunks. */
    Optional<RegionSource> saved(StoreFolder.Kind kind) throws IOException {
        Optional<Path> path = savedPath(kind);
        if (path.isPresent() && !saved.containsKey(kind)) {
            RegionEvidence then =
                    open(path.get(), kind, task.backup().orElseThrow().sidecars());
            HeaderVerdict verdict = new TwoHeaders(ownEvidence(kind), then)
                    .ofTheBackup(!task.chosen().isEmpty());
            saved.put(kind, RegionSource.of(then, verdict));
        }
        return Optional.ofNullable(saved.get(kind));
    }

    Optional<Path> savedPath(StoreFolder.Kind kind) {
        return task.backup().flatMap(backup -> backup.offered(kind, task.region()));
    }

    /** The chunks that have, or had, entities or points of interest. */
    Set<ChunkPos> witnessed() throws IOException {
        Set<ChunkPos> chunks = new HashSet<>();
        for (StoreFolder.Kind kind : task.dimension().stores().keySet()) {
            for (ChunkPos chunk : kind == StoreFolder.Kind.CHUNKS ? Set.<ChunkPos>of() : ChunkSet.all(task.region())) {
                RegionSource source = own(kind);
                if (source.evidence().sound().containsKey(chunk)
                        || (source.slots().of(chunk).isInDoubt()
                                && !source.evidence().bytes().isMarked(chunk)
                                && !source.leftoversOf(chunk).isEmpty())) {
                    chunks.add(chunk);
                }
            }
        }
        return chunks;
    }

    Set<ChunkPos> holes(Optional<RegionSource> backup) throws IOException {
        RegionSource terrain = own(StoreFolder.Kind.CHUNKS);
        RegionEvidence file = terrain.evidence();
        facing = facing.or(() ->
                Optional.of(ChunkSet.copyOf(Borders.facingFinished(file.bytes().path(), file.judge(), storage))));
        Set<ChunkPos> holes = Holes.in(terrain, facing.orElseThrow());
        return holes.isEmpty() || backup.isEmpty()
                ? holes
                : Holes.since(backup.get(), holes, facing.orElseThrow(), storage);
    }

    /** The task for a second plan, which must not depend on whether the files around have been rewritten by then. */
    RegionTask again() {
        return task.knowing(task.terrainIsMislaid(), facing);
    }

    /** Most files are borne out, and their backup is then not opened. */
    private HeaderVerdict verdictOnOwn(StoreFolder.Kind kind) throws IOException {
        RegionEvidence now = ownEvidence(kind);
        if (now.isUnreadable()
                || !task.chosen().isEmpty()
                || savedPath(kind).filter(storage.disk()::exists).isEmpty()
                || (TwoHeaders.isBorneOut(now) && now.lostLocations().isEmpty())) {
            return HeaderVerdict.STANDS;
        } else if (!storage.disk().exists(now.bytes().path())) {
            // A pruner takes the entities with the terrain's file.
            return now.isTerrain() && !witnessed().isEmpty() ? HeaderVerdict.DOUBTED : HeaderVerdict.STANDS;
        }
        RegionSource backup = saved(kind).orElseThrow();
        return new TwoHeaders(now, backup.evidence()).ofTheWorld(backup);
    }

    private RegionEvidence ownEvidence(StoreFolder.Kind kind) throws IOException {
        RegionEvidence evidence = ownEvidence.get(kind);
        if (evidence == null) {
            Dimension dimension = task.dimension();
            evidence = open(dimension.pathOf(kind, task.region()), kind, dimension.sidecars());
            ownEvidence.put(kind, evidence);
        }
        return evidence;
    }

    private RegionEvidence open(Path path, StoreFolder.Kind kind, SidecarIndex sidecars) throws IOException {
        RegionEvidence evidence = RegionEvidence.open(path, task.dimension().judgeOf(kind), storage, sidecars);
        open.add(evidence);
        return evidence;
    }

    @Override
    public void close() throws IOException {
        for (RegionEvidence evidence : open) {
            evidence.close();
        }
    }
}
