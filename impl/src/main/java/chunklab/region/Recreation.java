package chunklab.region;

import chunklab.exec.Futures;
import chunklab.grid.ChunkPos;
import chunklab.nbt.NbtException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Replaces a region file by a compact one, holding one chunk in memory at a time.
 *
 * <p>Until the {@link FileSwap} is done, every sidecar that the old file names keeps its compression, and sidecars go
 * only after it. The check is
 * {@code aCrashOrAFullDiskAtAnyPointLeavesEveryChunkReadableAndASecondRunFinishes}.
 */
record Recreation(Sectors sectors, RecordReader records, List<ChunkPos> chunks) {
    /** Throws if an unlisted record would be destroyed. If an entry is wrong, first copies the file aside. */
    void takePrecautions(UnlistedRecords unlisted) throws IOException {
        if (!unlisted.all().stream().allMatch(unlisted::wasDeleted)) {
            throw new IOException(sectors.path + " is not safe to recreate: it holds whole records that no entry"
                    + " lists, so they were pruned or the header is wiped");
        } else if (!chunks.stream().allMatch(this::leadsToItsOwnRecord)) {
            KeptAside.copy(sectors.disk, sectors.path);
        }
    }

    /** If it does not, the chunk's real record may lie in any sector. */
    private boolean leadsToItsOwnRecord(ChunkPos chunk) {
        try {
            return RecordedPosition.of(records.read(chunk).orElseThrow())
                    .chunk()
                    .orElse(chunk)
                    .equals(chunk);
        } catch (IOException unreadable) {
            // A region file may hold any bytes, so a stream that is whole need not be NBT.
            return unreadable instanceof NbtException;
        }
    }

    void run(Futures.IOFunction<ChunkPos, Optional<Payload>> replacement) throws IOException {
        sectors.openDurably();
        FileSwap swap = new FileSwap(sectors.locked());
        Set<Path> named = new HashSet<>();
        swap.run(out -> {
            RegionHeader header = new RegionHeader(sectors.header.bytes().clone());
            int next = RegionHeader.SECTORS;
            for (ChunkPos chunk : chunks) {
                Optional<Payload> changed = replacement.apply(chunk).or(() -> madeRegular(chunk));
                byte[] record =
                        withNote(chunk, changed.isEmpty() ? recordAsItIs(chunk) : recordOf(chunk, changed.get(), swap));
                if ((record[Integer.BYTES] & RegionHeader.EXTERNAL_FLAG) != 0) {
                    named.add(sectors.sidecar(chunk));
                }
                int slot = sectors.region.slotOf(chunk);
                out.writeFully(record, RegionHeader.offsetOf(next));
                header.set(slot, RegionHeader.locationOf(next, record), header.timestampAt(slot));
                next += record.length / RegionHeader.SECTOR_BYTES;
            }
            out.writeFully(header.bytes(), 0);
            sectors.closeHandle();
        });
        for (Path leftover : sectors.filesBeside(named)) {
            sectors.disk.delete(leftover);
        }
    }

    boolean wouldChangeNothing() throws IOException {
        int next = RegionHeader.SECTORS;
        for (ChunkPos chunk : chunks) {
            byte[] record = withNote(chunk, recordAsItIs(chunk));
            if (sectors.locationOf(chunk) != RegionHeader.locationOf(next, record)
                    || !Arrays.equals(record, sectors.file().readUpTo(RegionHeader.offsetOf(next), record.length))) {
                return false;
            }
            next += record.length / RegionHeader.SECTOR_BYTES;
        }
        return sectors.file().size() == RegionHeader.offsetOf(next);
    }

    private Optional<Payload> madeRegular(ChunkPos chunk) {
        try {
            return records.read(chunk).orElseThrow().madeRegular(sectors.options.engine());
        } catch (IOException damaged) {
            // It is copied as it is, if it can be read at all.
            return Optional.empty();
        }
    }

    private byte[] withNote(ChunkPos chunk, byte[] record) throws IOException {
        long start = RegionHeader.offset(sectors.locationOf(chunk));
        int length = ByteBuffer.wrap(Arrays.copyOf(sectors.file().readUpTo(start, Integer.BYTES), Integer.BYTES))
                .getInt();
        byte[] note = sectors.file().readUpTo(start + Integer.BYTES + Math.max(0, length), RegionHeader.NOTE_BYTES);
        boolean noted =
                note.length == RegionHeader.NOTE_BYTES && ByteBuffer.wrap(note).getInt() == RegionHeader.NOTE;
        return noted ? RegionHeader.followedBy(record, note) : record;
    }

    private byte[] recordAsItIs(ChunkPos chunk) throws IOException {
        Optional<Compression> stub = records.stubCompression(chunk);
        return stub.isPresent()
                ? RegionHeader.stub(stub.get())
                : RegionHeader.inFileRecord(records.read(chunk).orElseThrow());
    }

    private byte[] recordOf(ChunkPos chunk, Payload replacement, FileSwap swap) throws IOException {
        if (records.entry(chunk).orElseThrow().isLongRecord()) {
            // Whatever wrote this long record reads one, and may be too old to read a sidecar.
            return RegionHeader.inFileRecord(replacement);
        }
        Payload payload = records.matchStub(chunk, replacement);
        if (payload.needsSidecar()) {
            swap.stageSidecar(sectors.sidecar(chunk), payload);
        }
        return RegionHeader.record(payload);
    }
}
