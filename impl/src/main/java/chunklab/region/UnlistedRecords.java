package chunklab.region;

import chunklab.disk.Disk;
import chunklab.disk.DiskFile;
import chunklab.grid.ChunkPos;
import chunklab.grid.RegionPos;
import chunklab.nbt.NbtException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Whole records whose slot is empty, in free sectors or in sidecars. Another program's delete leaves exactly what a lost
 * entry does, so nobody can say that such a record is unwanted. Only our own deletes are marked in the header.
 */
final class UnlistedRecords {
    private static final int COPY_BYTES = 1 << 20;

    /** Any sector can claim to start a record as long as the file, and each such claim costs a read of that length. */
    private static final int MOST_FALSE_LONG_RECORDS = 64;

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
            if (hasWholeSidecar(chunk)) {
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

    boolean wasDeleted(ChunkPos chunk) {
        return header.timestampAt(sectors.region.slotOf(chunk)) == RegionHeader.DELETED;
    }

    private List<Found> inFreeSectors() throws IOException {
        List<Found> found = new ArrayList<>();
        if (sectors.isBlank()) {
            return found;
        }
        int end = RegionHeader.sectorsFor(sectors.file().size());
        int falseLongRecords = 0;
        Optional<ChunkPos> standIn = standIn();
        RegionBitmap named = sectors.mapSectors();
        for (int sector = named.nextFree(0); sector < end; sector = named.nextFree(sector + 1)) {
            int mostSectors = falseLongRecords < MOST_FALSE_LONG_RECORDS ? end - sector : RegionHeader.MAX_SECTOR_COUNT;
            Optional<Payload> payload = records.unlistedAt(sector, mostSectors);
            Optional<RecordedPosition> whole = payload.flatMap(UnlistedRecords::positionIfWhole);
            falseLongRecords +=
                    whole.isEmpty() && payload.filter(Payload::needsSidecar).isPresent() ? 1 : 0;
            whole.ifPresent(position -> position.chunk()
                    .filter(chunk -> chunk.region().equals(sectors.region))
                    .or(() -> standIn)
                    .filter(chunk -> header.locationAt(sectors.region.slotOf(chunk)) == 0)
                    .ifPresent(chunk -> found.add(new Found(chunk, position.terrain()))));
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

    /** The stub that named its compression may be gone, so each is tried. */
    private boolean hasWholeSidecar(ChunkPos chunk) throws IOException {
        if (!sectors.disk.exists(sectors.sidecar(chunk))) {
            return false;
        }
        byte[] bytes = sectors.disk.readAll(sectors.sidecar(chunk), Payload.MAX_STORED_BYTES);
        return Stream.of(Compression.values())
                .anyMatch(compression ->
                        positionIfWhole(new Payload(compression, bytes)).isPresent());
    }

    private static Optional<RecordedPosition> positionIfWhole(Payload payload) {
        try {
            return Optional.of(RecordedPosition.of(payload));
        } catch (IOException notARecord) {
            return Optional.empty();
        }
    }

    /** Whether an entry leads to a broken stream or to another chunk, so that the real one may lie in any sector. */
    boolean mayHideBehindAnEntry(ChunkPos chunk) throws IOException {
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

    /** Copies the whole file, before something takes the records' sectors for free. */
    void keepCopy() throws IOException {
        Disk disk = sectors.disk;
        Path folder = sectors.folder.resolve(RegionFile.KEPT_ASIDE);
        disk.createDirectoriesDurably(folder);
        Path copy = Stream.iterate(1, number -> number + 1)
                .map(number -> folder.resolve(sectors.region.fileName() + "." + number))
                .filter(name -> !disk.exists(name))
                .findFirst()
                .orElseThrow();
        try (DiskFile out = disk.createTemporary(copy)) {
            for (long at = 0; at < sectors.file().size(); at += COPY_BYTES) {
                out.writeFully(sectors.file().readUpTo(at, COPY_BYTES), at);
            }
            out.sync();
        }
        disk.rename(Disk.temporaryOf(copy), copy);
        disk.syncDirectory(folder);
    }
}
