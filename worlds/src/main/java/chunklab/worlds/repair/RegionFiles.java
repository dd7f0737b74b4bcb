package chunklab.worlds.repair;

import chunklab.grid.ChunkPos;
import chunklab.region.SidecarIndex;
import chunklab.region.StorageOptions;
import chunklab.store.StoreFolder;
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
    private final Map<StoreFolder.Kind, RegionSource> own = new EnumMap<>(StoreFolder.Kind.class);
    private final Map<StoreFolder.Kind, RegionSource> saved = new EnumMap<>(StoreFolder.Kind.class);

    RegionFiles(RegionTask task, StorageOptions storage) {
        this.task = task;
        this.storage = storage;
    }

    RegionSource own(StoreFolder.Kind kind) throws IOException {
        RegionSource source = own.get(kind);
        if (source == null) {
            Dimension dimension = task.dimension();
            RegionEvidence evidence = open(dimension.pathOf(kind, task.region()), kind, dimension.sidecars());
            source = new RegionSource(evidence, new Slots(evidence, isShownLost(evidence, kind)));
            own.put(kind, source);
        }
        return source;
    }

    /** Empty if the backup was not given for this file. One that it lacks has no chunks. */
    Optional<RegionSource> saved(StoreFolder.Kind kind) throws IOException {
        Optional<Path> path = savedPath(kind);
        if (path.isPresent() && !saved.containsKey(kind)) {
            saved.put(
                    kind,
                    RegionSource.of(
                            open(path.get(), kind, task.backup().orElseThrow().sidecars())));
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

    /**
     * Whether a file that lists nothing is lost, where deleting would leave the same. A pruner takes the entities with
     * the terrain's file, and the game gives a slot a new timestamp when it deletes its entities.
     */
    private boolean isShownLost(RegionEvidence evidence, StoreFolder.Kind kind) throws IOException {
        RegionBytes bytes = evidence.bytes();
        if (!bytes.leadsNowhere()
                || evidence.isUnreadable()
                || !task.chosen().isEmpty()
                || savedPath(kind).filter(storage.disk()::exists).isEmpty()) {
            return false;
        } else if (evidence.isTerrain()) {
            return !storage.disk().exists(bytes.path()) && !witnessed().isEmpty();
        }
        RegionEvidence then = saved(kind).orElseThrow().evidence();
        return then.sound().keySet().stream()
                .anyMatch(chunk -> bytes.wasSaved(chunk)
                        && bytes.timestampOf(chunk) == then.bytes().timestampOf(chunk));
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
