package chunklab.region;

import chunklab.grid.ChunkPos;
import chunklab.grid.RegionPos;
import chunklab.nbt.NbtException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Whole records whose slot is empty, in free sectors or in sidecars. Another program's delete leaves exactly what a lost
 * entry does, so nobody can say that such a record is unwanted. Only our own deletes are marked in the header.
 */
final class UnlistedRecords {
    private record Found(ChunkPos chunk, boolean terrain) {}

    private final Sectors sectors;
    private final RecordReader records;
    private final RegionHeader header;

    UnlistedRecords(Sectors sectors, RecordReader records) {
        this.sectors = sectors;
        this.records = records;
        this.header = sectors.header;
    }

    List<ChunkPos> all() throws IOException {
        Set<ChunkPos> chunks = new LinkedHashSet<>();
        inFreeSectors().forEach(found -> chunks.add(found.chunk()));
        for (ChunkPos chunk : emptySlots().mapToObj(sectors.region::chunkAt).toList()) {
            if (RecordScan.isInSidecar(sectors, chunk)) {
                chunks.add(chunk);
            }
        }
        return List.copyOf(chunks);
    }

    /**
     * What a header without any entry has lost. The game deletes entities and points of interest, and leaves their
     * timestamps, so those count only under a header that is all zeros.
     */
    List<ChunkPos> wiped() throws IOException {
        return header.nextPresent(0) >= 0
                ? List.of()
                : inFreeSectors().stream()
                        .filter(found -> found.terrain() || !header.hasTimestamps())
                        .map(Found::chunk)
                        .filter(chunk -> !wasDeleted(chunk))
                        .distinct()
                        .toList();
    }

    /** Throws if a recreation would destroy an unlisted record, and copies the file aside if it might a hidden one. */
    void protectFromRecreation(List<ChunkPos> listed) throws IOException {
        if (!all().stream().allMatch(this::wasDeleted)) {
            throw new IOException(sectors.path + " is not safe to recreate: it holds whole records that no entry"
                    + " lists, so they were pruned or the header is wiped");
        }
        for (ChunkPos chunk : listed) {
            if (mayHideBehindAnEntry(chunk)) {
                KeptAside.copy(sectors.disk, sectors.path);
                return;
            }
        }
    }

    private boolean wasDeleted(ChunkPos chunk) {
        return header.timestampAt(sectors.region.slotOf(chunk)) == RegionHeader.DELETED;
    }

    private List<Found> inFreeSectors() throws IOException {
        List<Found> found = new ArrayList<>();
        if (sectors.isBlank()) {
            return found;
        }
        for (WholeRecord record : new RecordScan(sectors.file(), sectors.mapSectors()).found()) {
            record.says()
                    .chunk()
                    .filter(chunk -> chunk.region().equals(sectors.region))
                    .or(this::standIn)
                    .filter(chunk -> header.locationAt(sectors.region.slotOf(chunk)) == 0)
                    .ifPresent(chunk -> found.add(new Found(chunk, record.says().terrain())));
        }
        return found;
    }

    /**
     * A record that names no chunk of this region may be an old copy of a listed one. It counts if the header shows that
     * an entry is gone: by an empty slot with a timestamp, or by having no timestamps at all.
     */
    private Optional<ChunkPos> standIn() {
        boolean timestamps = header.hasTimestamps();
        return emptySlots()
                .filter(slot -> !timestamps || header.timestampAt(slot) != 0)
                .mapToObj(sectors.region::chunkAt)
                .min(Comparator.comparing(this::wasDeleted));
    }

    private IntStream emptySlots() {
        return IntStream.range(0, RegionPos.CHUNKS).filter(slot -> header.locationAt(slot) == 0);
    }

    /** Whether an entry leads to a broken stream or to another chunk, so that the real one may lie in any sector. */
    private boolean mayHideBehindAnEntry(ChunkPos chunk) throws IOException {
        Payload payload;
        try {
            payload = records.read(chunk).orElseThrow();
        } catch (DamagedChunkException damage) {
            return true;
        }
        try {
            return !RecordedPosition.of(payload).chunk().orElse(chunk).equals(chunk);
        } catch (IOException unreadable) {
            // A region file may hold any bytes, so a stream that is whole need not be NBT.
            return !(unreadable instanceof NbtException);
        }
    }
}
