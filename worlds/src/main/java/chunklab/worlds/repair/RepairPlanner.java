package chunklab.worlds.repair;

import chunklab.grid.ChunkPos;
import chunklab.grid.RegionPos;
import chunklab.region.Fault;
import chunklab.region.RegionFile;
import chunklab.region.Salvage;
import chunklab.region.WholeRecord;
import chunklab.store.ChunkDamage;
import chunklab.worlds.repair.Diagnosis.Slot;
import chunklab.worlds.repair.RepairPlan.Restored;
import chunklab.worlds.repair.RepairPlan.Source;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Decides what becomes of each slot of a damaged region file, and tells the {@link Salvage}. The property is
 * {@code everyChunkThatStillHasAWholeRecordComesBackAndNeverAsAnothersBytes}.
 */
final class RepairPlanner {
    /** The newest is last. Upgrading a world changes a chunk's DataVersion, and not the tick at which it was saved. */
    private static final Comparator<WholeRecord> BY_AGE =
            Comparator.comparingLong(WholeRecord::lastUpdate).thenComparingInt(WholeRecord::dataVersion);

    private final Path path;
    private final RegionPos region;
    private final RepairOptions options;
    private final Diagnosis diagnosis;
    private final Salvage salvage;
    private final BackupRegion backup;

    private final Map<ChunkPos, List<WholeRecord>> inFile = new HashMap<>();
    private final List<Restored> restored = new ArrayList<>();
    private final List<ChunkPos> dropped = new ArrayList<>();
    private final Set<ChunkPos> givenUp = new HashSet<>();
    private final List<ChunkDamage> damaged = new ArrayList<>();
    private int noise;
    private boolean mayLackChunks;
    private int unplaced;
    private int unlisted;

    RepairPlanner(Path path, RepairOptions options, Diagnosis diagnosis, Salvage salvage, BackupRegion backup) {
        this.path = path;
        this.region = RegionPos.ofFile(path);
        this.options = options;
        this.diagnosis = diagnosis;
        this.salvage = salvage;
        this.backup = backup;
    }

    RepairPlan plan() throws IOException {
        salvage.records().forEach(this::assign);
        Map<ChunkPos, ChunkPos> strays = strayEntries();
        List<ChunkPos> lost = new ArrayList<>();
        boolean anySound = false;
        for (int index = 0; index < RegionPos.CHUNKS; index++) {
            ChunkPos chunk = region.chunkAt(index);
            Slot slot = diagnosis.of(chunk);
            if (options.remove().contains(chunk)) {
                remove(chunk, slot == Slot.SOUND || slot == Slot.DAMAGED);
            } else if (slot == Slot.SOUND) {
                anySound = true;
            } else if (diagnosis
                    .damageOf(chunk)
                    .filter(one -> one.fault().mayBeSound())
                    .isPresent()) {
                // We cannot read it, but its own server may, and anything put in its place would be older.
                diagnosis.damageOf(chunk).ifPresent(damaged::add);
            } else if (strays.containsKey(chunk)) {
                salvage.clear(chunk);
            } else if (strays.containsValue(chunk)) {
                restoreOwn(chunk);
            } else if (slot == Slot.EMPTY || (slot == Slot.IN_DOUBT && salvage.wasDeleted(chunk))) {
                listIfAsked(chunk);
            } else if (!restoreOwn(chunk) && !restoreFromBackup(chunk)) {
                lost.add(chunk);
            }
        }
        // A header under which nothing at all could be saved stays, as the one sign that there were chunks.
        boolean rebuilt = anySound || !restored.isEmpty() || options.drop();
        for (ChunkPos chunk : lost) {
            settle(chunk, rebuilt);
        }
        if (!rebuilt && salvage.keptCopy().isEmpty()) {
            damaged.addAll(diagnosis.ofTheFile());
        }
        // Unless a chunk is missed, a record that cannot be placed is just an old copy.
        boolean missed = !lost.isEmpty() || options.unlisted();
        return new RepairPlan(
                path,
                salvage.keptCopy(),
                restored,
                dropped,
                givenUp,
                damaged,
                noise,
                mayLackChunks,
                missed ? unplaced : 0,
                unlisted);
    }

    /** A record that names no chunk of this region belongs to the one entry that leads to it. */
    private void assign(WholeRecord record) {
        record.chunk()
                .filter(chunk -> chunk.region().equals(region))
                .or(() -> Optional.of(diagnosis.pointingAt(record.firstSector()))
                        .filter(chunks -> chunks.size() == 1)
                        .map(chunks -> chunks.get(0)))
                .ifPresentOrElse(
                        chunk -> inFile.computeIfAbsent(chunk, first -> new ArrayList<>())
                                .add(record),
                        () -> unplaced++);
    }

    /**
     * Entries that have changed places with an empty slot, each with the chunk that it leads to. The timestamps show
     * it: that chunk was not pruned, and the entry's slot never had one.
     */
    private Map<ChunkPos, ChunkPos> strayEntries() {
        Map<ChunkPos, ChunkPos> strays = new HashMap<>();
        inFile.forEach((chunk, records) -> {
            if (diagnosis.of(chunk) == Slot.EMPTY && salvage.wasSaved(chunk)) {
                records.stream()
                        .flatMap(record -> diagnosis.pointingAt(record.firstSector()).stream())
                        .filter(other -> diagnosis.has(other, Fault.WRONG_SLOT)
                                && !inFile.containsKey(other)
                                && !salvage.wasSaved(other))
                        .forEach(other -> strays.put(other, chunk));
            }
        });
        return strays;
    }

    private List<WholeRecord> recordsOf(ChunkPos chunk) throws IOException {
        List<WholeRecord> records = new ArrayList<>(inFile.getOrDefault(chunk, List.of()));
        salvage.sidecarOf(chunk).ifPresent(records::add);
        return records;
    }

    private void listIfAsked(ChunkPos chunk) throws IOException {
        if (options.unlisted()) {
            restoreOwn(chunk);
        } else if (!recordsOf(chunk).isEmpty()) {
            unlisted++;
        }
    }

    /**
     * Among records of one age, one that an entry leads to is best, and then a sidecar, which the game deletes when it
     * saves the chunk in the file. Terrain that was saved twice in one tick was most likely appended. Other records may
     * be far apart in time, and since saves fill the first gap, an old one lasts longest near the end of the file.
     */
    private boolean restoreOwn(ChunkPos chunk) throws IOException {
        List<WholeRecord> records = recordsOf(chunk).stream()
                .filter(record -> record.chunk().orElse(chunk).equals(chunk))
                .toList();
        Optional<WholeRecord> newest = records.stream()
                .max(BY_AGE.thenComparing(record -> wasListed(chunk, record))
                        .thenComparing(WholeRecord::inSidecar)
                        .thenComparingInt(record -> record.terrain() ? record.firstSector() : -record.firstSector()));
        newest.ifPresent(record -> {
            boolean tied = records.stream()
                            .filter(other -> BY_AGE.compare(other, record) == 0)
                            .count()
                    > 1;
            boolean same =
                    wasListed(chunk, record) || !(tied || salvage.hasDebris() || diagnosis.mayNameALostVersion(chunk));
            salvage.relist(chunk, record, same && diagnosis.of(chunk) != Slot.NOISE);
            restored.add(new Restored(chunk, record.inSidecar() ? Source.SIDECAR : Source.FILE, !same));
        });
        return newest.isPresent();
    }

    /** By the chunk's own entry, or by one that has changed places with it. */
    private boolean wasListed(ChunkPos chunk, WholeRecord record) {
        if (record.inSidecar()) {
            return diagnosis.entryOf(chunk).filter(RegionFile.Entry::inSidecar).isPresent();
        }
        List<ChunkPos> pointing = diagnosis.pointingAt(record.firstSector());
        return pointing.contains(chunk) || (!pointing.isEmpty() && diagnosis.has(chunk, Fault.WRONG_SLOT));
    }

    private boolean restoreFromBackup(ChunkPos chunk) throws IOException {
        Optional<RegionFile> holding = backup.holding(chunk);
        holding.ifPresent(file -> {
            salvage.copy(chunk, file);
            restored.add(new Restored(chunk, Source.BACKUP, true));
        });
        return holding.isPresent();
    }

    /** A slot for which there is no record. */
    private void settle(ChunkPos chunk, boolean rebuilt) throws IOException {
        Slot slot = diagnosis.of(chunk);
        if (options.drop()) {
            givenUp.add(chunk);
        }
        // The game deletes entities and points of interest and leaves their timestamps, so only terrain's tell.
        boolean saved = salvage.wasSaved(chunk) && salvage.records().stream().anyMatch(WholeRecord::terrain);
        boolean hadChunk = slot == Slot.DAMAGED || (slot == Slot.NOISE && saved && salvage.hasDebris());
        if (hadChunk && options.drop()) {
            remove(chunk, true);
        } else if (hadChunk || !rebuilt) {
            diagnosis.damageOf(chunk).ifPresent(damaged::add);
        } else {
            mayLackChunks |= (saved || salvage.hasDebris()) && options.backup().isEmpty() && !options.drop();
            noise += slot == Slot.NOISE ? 1 : 0;
            salvage.clear(chunk);
        }
    }

    private void remove(ChunkPos chunk, boolean listed) throws IOException {
        List<WholeRecord> records = recordsOf(chunk);
        if (listed || !records.isEmpty()) {
            salvage.remove(chunk, records);
            dropped.add(chunk);
        } else if (diagnosis.of(chunk) == Slot.NOISE) {
            salvage.clear(chunk);
        }
    }
}
