package chunklab.region;

import chunklab.disk.DiskFile;
import chunklab.exec.Futures;
import chunklab.grid.ChunkPos;
import java.io.IOException;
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
final class Recreation {
    private final Sectors sectors;
    private final RecordReader records;
    private final DeflateEngine engine;
    private final Set<Path> named = new HashSet<>();

    Recreation(Sectors sectors, RecordReader records, DeflateEngine engine) {
        this.sectors = sectors;
        this.records = records;
        this.engine = engine;
    }

    void run(List<ChunkPos> chunks, Futures.IOFunction<ChunkPos, Optional<Payload>> replacement) throws IOException {
        sectors.openDurably();
        FileSwap swap = new FileSwap(sectors.locked());
        swap.run(out -> {
            write(out, chunks, replacement, swap);
            sectors.closeHandle();
        });
        for (Path leftover : sectors.filesBeside(named)) {
            sectors.disk.delete(leftover);
        }
    }

    boolean wouldChangeNothing(List<ChunkPos> chunks) throws IOException {
        int next = RegionHeader.SECTORS;
        for (ChunkPos chunk : chunks) {
            byte[] record = recordAsItIs(chunk);
            int location = sectors.header.locationAt(sectors.region.slotOf(chunk));
            if (location != RegionHeader.locationOf(next, record)
                    || !Arrays.equals(record, sectors.file().readUpTo(RegionHeader.offset(location), record.length))) {
                return false;
            }
            next += record.length / RegionHeader.SECTOR_BYTES;
        }
        return sectors.file().size() == RegionHeader.offsetOf(next);
    }

    private Optional<Payload> madeRegular(ChunkPos chunk) {
        try {
            return records.read(chunk).orElseThrow().madeRegular(engine);
        } catch (IOException damaged) {
            // It is copied as it is, if it can be read at all.
            return Optional.empty();
        }
    }

    private void write(
            DiskFile out,
            List<ChunkPos> chunks,
            Futures.IOFunction<ChunkPos, Optional<Payload>> replacement,
            FileSwap swap)
            throws IOException {
        RegionHeader header = new RegionHeader(sectors.header.bytes().clone());
        int next = RegionHeader.SECTORS;
        for (ChunkPos chunk : chunks) {
            Optional<Payload> changed = replacement.apply(chunk).or(() -> madeRegular(chunk));
            byte[] record = changed.isEmpty() ? recordAsItIs(chunk) : recordOf(chunk, changed.get(), swap);
            int location = RegionHeader.locationOf(next, record);
            int slot = sectors.region.slotOf(chunk);
            out.writeFully(record, RegionHeader.offset(location));
            header.set(slot, location, header.timestampAt(slot));
            next += record.length / RegionHeader.SECTOR_BYTES;
        }
        out.writeFully(header.bytes(), 0);
    }

    private byte[] recordAsItIs(ChunkPos chunk) throws IOException {
        Optional<Compression> stub = records.stubCompression(chunk);
        stub.ifPresent(kept -> named.add(sectors.sidecar(chunk)));
        return stub.isPresent()
                ? RegionHeader.stub(stub.get())
                : RegionHeader.inFileRecord(records.read(chunk).orElseThrow());
    }

    private byte[] recordOf(ChunkPos chunk, Payload replacement, FileSwap swap) throws IOException {
        Path sidecar = sectors.sidecar(chunk);
        Optional<Compression> stub = records.stubCompression(chunk);
        int location = sectors.header.locationAt(sectors.region.slotOf(chunk));
        if (stub.isEmpty() && sectors.extent(location) > RegionHeader.MAX_SECTOR_COUNT) {
            // Whatever wrote this long record reads one, and may be too old to read a sidecar.
            return RegionHeader.inFileRecord(replacement);
        }
        Payload payload = records.matchStub(chunk, replacement, engine);
        if (payload.needsSidecar()) {
            named.add(sidecar);
            swap.stageSidecar(sidecar, payload);
        }
        return RegionHeader.record(payload);
    }
}
