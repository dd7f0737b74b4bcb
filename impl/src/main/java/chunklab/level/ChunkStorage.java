package chunklab.level;

import chunklab.chunk.ChunkAccess;
import chunklab.chunk.ChunkSnapshot;
import chunklab.chunk.LoadRules;
import chunklab.chunk.WorldHeight;
import chunklab.exec.Futures;
import chunklab.exec.Threads;
import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.Nbt;
import chunklab.nbt.NbtScan;
import chunklab.pyramid.ChunkStatus;
import java.io.IOException;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Reads and writes chunks, and keeps a half-made one from replacing a finished one on disk. */
final class ChunkStorage {
    private static final NbtScan STATUS = NbtScan.of("Status");
    private static final NbtScan STARTS = NbtScan.of("structures.starts");

    final SaveLedger ledger;

    /** The ids that each STRUCTURE_STARTS step has posted, which outlast their chunk's unloading. */
    final RecentChunks<Set<String>> knownStarts = new RecentChunks<>();

    /** Those that an edit marked as not lit on the disk. A load that was under way may have read one as lit even so. */
    final RecentChunks<Boolean> markedUnlit = new RecentChunks<>();

    private final GuardedReader reader;
    private final Threads threads;
    private final LevelOptions options;
    private final WorldHeight height;

    /** Each chunk's status on the disk, as last read or written. It is EMPTY for an absent or a damaged chunk too. */
    private final RecentChunks<ChunkStatus> onDisk = new RecentChunks<>();

    ChunkStorage(GuardedReader reader, Threads threads, LevelOptions options, WorldHeight height) {
        this.ledger = reader.ledger();
        this.reader = reader;
        this.threads = threads;
        this.options = options;
        this.height = height;
    }

    /** Read on the IO lane, and upgraded and parsed on a worker. */
    CompletableFuture<Optional<ChunkAccess>> read(ChunkPos pos) {
        return reader.read(pos, nbt -> {
            CompoundTag saved = Nbt.read(nbt);
            LoadRules.checkNotNewer(saved, options.statedVersion);
            ChunkAccess chunk = ChunkSnapshot.parse(pos, options.upgrade.apply(saved), height);
            if (options.generates() && chunk.status() != ChunkStatus.FULL && !chunk.canBeGeneratedFurther()) {
                throw new IOException("it is not finished, and only the game that saved it can finish it");
            }
            return chunk;
        });
    }

    /** The saved chunk, or a blank one if there was none. Unless it generates, a level refuses any that is not finished. */
    ChunkAccess accept(ChunkPos pos, Optional<ChunkAccess> saved) throws IOException {
        ChunkAccess chunk = saved.orElseGet(() -> new ChunkAccess(pos, height));
        if (!options.generates() && chunk.status() != ChunkStatus.FULL) {
            String state = saved.isEmpty() ? "has not been generated" : "has only reached " + chunk.status();
            throw new IOException(
                    ledger.store.fileOf(pos) + ": it " + state + ", and " + options.whyOnlyFinishedChunks());
        }
        onDisk.put(pos, chunk.status());
        return chunk;
    }

    /** Unless they are known, waits for a scan of the disk. */
    Set<String> structureStarts(ChunkPos pos, @Nullable ChunkAccess loaded) throws IOException {
        Set<String> known = loaded != null && loaded.status() != ChunkStatus.EMPTY
                ? loaded.structureStarts().keySet()
                : knownStarts.get(pos);
        return known != null
                ? known
                : ChunkSnapshot.structureStarts(awaitTag(pos, STARTS::read).orElseGet(CompoundTag::new))
                        .keySet();
    }

    /** What was last saved of a chunk. It waits for the disk, and runs no chunk work meanwhile. */
    Optional<CompoundTag> awaitTag(ChunkPos pos, Futures.IOFunction<byte[], CompoundTag> parser) throws IOException {
        return threads.await(reader.readUnguarded(pos, parser));
    }

    boolean canSave(ChunkAccess chunk) {
        return !options.readOnly && !chunk.isTooNewToSave();
    }

    ChunkAccess editable(ChunkAccess chunk) throws IOException {
        checkEditable(chunk.pos(), chunk.dataVersion());
        return chunk;
    }

    void checkEditable(ChunkPos pos, int dataVersion) throws IOException {
        if (options.readOnly || dataVersion > ChunkSnapshot.DATA_VERSION) {
            throw new IOException("chunk " + pos + " cannot be changed: "
                    + (options.readOnly
                            ? "the level is read-only"
                            : "its DataVersion, " + dataVersion + ", is newer than what is modelled"));
        }
    }

    /** Follows each change to a chunk. One that is not FULL is saved only when it is unloaded. */
    void noteChanges(ChunkAccess chunk) {
        if (chunk.status() == ChunkStatus.FULL && chunk.isUnsaved()) {
            ledger.markDirty(chunk.pos());
        }
    }

    /** Copies a chunk that has changed, and starts its write. Says whether it did. No task may have a claim on it. */
    boolean save(ChunkAccess chunk) {
        ChunkPos pos = chunk.pos();
        try {
            if (!isWorthWriting(chunk)) {
                ledger.markClean(pos);
                return false;
            }
        } catch (IOException unreadable) {
            ledger.markBlocked(pos, unreadable);
            return false;
        }
        ledger.write(pos, new ChunkSnapshot(chunk)::toTag);
        chunk.markSaved();
        onDisk.put(pos, chunk.status());
        return true;
    }

    private boolean isWorthWriting(ChunkAccess chunk) throws IOException {
        if (!chunk.isUnsaved() || !canSave(chunk)) {
            return false;
        } else if (chunk.status() == ChunkStatus.FULL) {
            return true;
        } else if (options.guard == SaveGuard.BEST_EFFORT) {
            // As the game does. If the check below then refuses the chunk, its changes are never saved.
            chunk.markSaved();
        }
        boolean blank =
                chunk.status() == ChunkStatus.EMPTY && chunk.structureStarts().isEmpty();
        return !blank && statusOnDisk(chunk.pos()) != ChunkStatus.FULL;
    }

    /** Under {@link SaveGuard#BEST_EFFORT} a read that fails gives EMPTY, so a finished chunk can be overwritten. */
    private ChunkStatus statusOnDisk(ChunkPos pos) throws IOException {
        ChunkStatus status = onDisk.get(pos);
        return status != null
                ? status
                : threads.await(reader.read(pos, nbt -> ChunkSnapshot.status(STATUS.read(nbt))))
                        .orElse(ChunkStatus.EMPTY);
    }
}
