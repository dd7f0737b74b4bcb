package chunklab.region;

import chunklab.disk.Disk;
import chunklab.disk.DiskFile;
import chunklab.grid.ChunkPos;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What can be found in a damaged region file, and the changes that mend it. Nothing is written before {@link #commit}.
 * Public only so that {@code chunklab.store} can reach it; programs use {@code RegionRepair}.
 *
 * <p>The new file is the old one with another header, and with what had no place of its own appended. So sound chunks,
 * damaged ones that stay, and unlisted records all keep their bytes and their sectors.
 */
public final class Salvage {
    /** No NBT ends in this byte, so it cannot make a record that the file's end had cut off seem whole. */
    private static final byte FILLER = (byte) 0xFF;

    private final Sectors sectors;
    private final RecordScan scan;
    private final int now;
    private final chunklab.disk.SoleWriter writer;
    private final boolean timestampsAreIntact;

    /** Of each slot that changes. */
    private final Map<ChunkPos, Integer> timestamps = new LinkedHashMap<>();

    private final Map<ChunkPos, WholeRecord> relisted = new LinkedHashMap<>();
    private final Map<ChunkPos, RegionFile> copied = new LinkedHashMap<>();
    private final List<WholeRecord> erased = new ArrayList<>();

    Salvage(Sectors sectors, List<RegionFile.Entry> sound, int now, chunklab.disk.SoleWriter writer)
            throws IOException {
        this.writer = writer;
        RegionBitmap taken = new RegionBitmap();
        sound.forEach(entry -> taken.force(entry.firstSector(), entry.sectors()));
        this.sectors = sectors;
        this.scan = new RecordScan(sectors.file(), taken);
        this.now = now;
        this.timestampsAreIntact = sectors.header.hasIntactTimestamps(now);
    }

    /** The whole records outside the sound entries' sectors. */
    public List<WholeRecord> records() {
        return scan.found();
    }

    /** Whether some sector holds no whole record, so that a chunk may have been lost there. */
    public boolean hasDebris() {
        return scan.metDebris();
    }

    public Optional<WholeRecord> sidecarOf(ChunkPos chunk) throws IOException {
        return RecordScan.inSidecar(sectors, chunk);
    }

    public boolean wasDeleted(ChunkPos chunk) {
        return timestampOf(chunk) == RegionHeader.DELETED;
    }

    /** Whether the slot's timestamp, if the timestamps have survived, shows that a chunk was once saved there. */
    public boolean wasSaved(ChunkPos chunk) {
        return timestampsAreIntact && timestampOf(chunk) > RegionHeader.DELETED;
    }

    /** Map renderers draw a chunk again when its timestamp changes, so only the {@code same} version keeps it. */
    public void relist(ChunkPos chunk, WholeRecord record, boolean same) {
        relisted.put(chunk, record);
        timestamps.put(chunk, same && timestampOf(chunk) > RegionHeader.DELETED ? timestampOf(chunk) : now);
    }

    /** The other file must stay open until the commit. */
    public void copy(ChunkPos chunk, RegionFile other) {
        copied.put(chunk, other);
        timestamps.put(chunk, now);
    }

    /** Empties the slot, and destroys these records of it, so that no later repair brings it back. */
    public void remove(ChunkPos chunk, List<WholeRecord> records) {
        timestamps.put(chunk, RegionHeader.DELETED);
        records.stream().filter(record -> !record.inSidecar()).forEach(erased::add);
    }

    /** Empties a slot that never had a chunk, for all that is known. */
    public void clear(ChunkPos chunk) {
        timestamps.put(chunk, 0);
    }

    /** Where {@link #commit} will keep the file as it is now. Empty if nothing is to change. */
    public Optional<Path> keptCopy() {
        return timestamps.isEmpty() ? Optional.empty() : Optional.of(KeptAside.nextName(sectors.disk, sectors.path));
    }

    /** Nothing is replaced or removed before its copy is durable. The region file is of no use afterwards. */
    public void commit() throws IOException {
        if (timestamps.isEmpty()) {
            return;
        }
        Disk disk = sectors.disk;
        sectors.lock(writer);
        KeptAside.copy(disk, sectors.path);
        // A sidecar that is no longer named would be deleted by the game's next save of its chunk.
        List<ChunkPos> withSpentSidecar = timestamps.keySet().stream()
                .filter(chunk ->
                        !(relisted.containsKey(chunk) && relisted.get(chunk).inSidecar()))
                .filter(chunk -> disk.exists(sectors.sidecar(chunk)))
                .toList();
        for (ChunkPos chunk : withSpentSidecar) {
            KeptAside.copy(disk, sectors.sidecar(chunk));
        }
        FileSwap swap = new FileSwap(sectors.locked());
        swap.run(out -> write(out, swap));
        for (ChunkPos chunk : withSpentSidecar) {
            if (!swap.hasStaged(sectors.sidecar(chunk))) {
                disk.delete(sectors.sidecar(chunk));
            }
        }
    }

    private void write(DiskFile out, FileSwap swap) throws IOException {
        timestamps.keySet().forEach(chunk -> point(chunk, 0));
        // Records below a header that lists none would pass for a wiped file.
        if (sectors.header.nextPresent(0) >= 0 || !relisted.isEmpty() || !copied.isEmpty()) {
            KeptAside.transfer(sectors.file(), out);
            for (WholeRecord record : erased) {
                out.writeFully(new byte[RegionHeader.SECTOR_BYTES], RegionHeader.offsetOf(record.firstSector()));
            }
            place(out, swap);
        }
        out.writeFully(sectors.header.bytes(), 0);
    }

    /** No chunk gets a sector that another entry names, since the game frees it when it saves that other chunk. */
    private void place(DiskFile out, FileSwap swap) throws IOException {
        RegionBitmap named = sectors.mapSectors();
        RegionBitmap pastTheEnd = sectors.mapSectors();
        pastTheEnd.force(0, RegionHeader.sectorsFor(sectors.file().size()));
        for (Map.Entry<ChunkPos, WholeRecord> one : relisted.entrySet()) {
            WholeRecord record = one.getValue();
            if (record.inSidecar()) {
                append(out, pastTheEnd, one.getKey(), RegionHeader.stub(record.compression()));
            } else if (record.framed() && named.force(record.firstSector(), record.sectors())) {
                point(one.getKey(), RegionHeader.location(record.firstSector(), record.sectors()));
            } else {
                append(out, pastTheEnd, one.getKey(), RegionHeader.inFileRecord(RecordScan.payloadOf(sectors, record)));
            }
        }
        for (Map.Entry<ChunkPos, RegionFile> one : copied.entrySet()) {
            append(out, pastTheEnd, one.getKey(), recordFrom(one.getValue(), one.getKey(), swap));
        }
    }

    /** A long record stays one: its game may be too old to read a sidecar. */
    private byte[] recordFrom(RegionFile other, ChunkPos chunk, FileSwap swap) throws IOException {
        Payload payload = other.readPayload(chunk).orElseThrow();
        if (!payload.needsSidecar() || !other.entry(chunk).orElseThrow().inSidecar()) {
            return RegionHeader.inFileRecord(payload);
        }
        swap.stageSidecar(sectors.sidecar(chunk), payload);
        return RegionHeader.stub(payload.compression());
    }

    private void append(DiskFile out, RegionBitmap space, ChunkPos chunk, byte[] record) throws IOException {
        int first = space.allocate(record.length / RegionHeader.SECTOR_BYTES);
        long offset = RegionHeader.offsetOf(first);
        byte[] filler = new byte[RegionHeader.SECTOR_BYTES];
        Arrays.fill(filler, FILLER);
        for (long at = out.size(); at < offset; at += filler.length) {
            out.writeFully(filler, at);
        }
        out.writeFully(record, offset);
        point(chunk, RegionHeader.locationOf(first, record));
    }

    private void point(ChunkPos chunk, int location) {
        sectors.header.set(sectors.region.slotOf(chunk), location, timestamps.getOrDefault(chunk, 0));
    }

    private int timestampOf(ChunkPos chunk) {
        return sectors.header.timestampAt(sectors.region.slotOf(chunk));
    }
}
