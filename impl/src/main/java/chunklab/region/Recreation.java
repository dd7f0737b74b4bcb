package chunklab.region;

import chunklab.disk.Disk;
import chunklab.disk.DiskFile;
import chunklab.exec.Futures;
import chunklab.grid.ChunkPos;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Replaces a region file by a compact one, holding one chunk in memory at a time.
 *
 * <p>Until the file is renamed the old one is whole, and every sidecar that it names keeps its compression. The new one
 * is renamed only once it and its sidecars are durable, and sidecars go only once that rename is. The property is
 * {@code aCrashOrAFullDiskAtAnyPointLeavesEveryChunkReadableAndASecondRunFinishes}.
 */
final class Recreation {
    private final Sectors sectors;
    private final RecordReader records;
    private final DeflateEngine engine;
    private final Disk disk;
    private final List<Path> staged = new ArrayList<>();
    private final Set<Path> named = new HashSet<>();

    Recreation(Sectors sectors, RecordReader records, DeflateEngine engine) {
        this.sectors = sectors;
        this.records = records;
        this.engine = engine;
        this.disk = sectors.disk;
    }

    void run(List<ChunkPos> chunks, Futures.IOFunction<ChunkPos, Optional<Payload>> replacement) throws IOException {
        sectors.openDurably();
        try {
            writeTemporaries(chunks, replacement);
            for (Path sidecar : staged) {
                disk.rename(Disk.temporaryOf(sidecar), sidecar);
            }
            if (!staged.isEmpty()) {
                disk.syncDirectory(sectors.folder);
            }
            // Windows does not replace a file that is open.
            sectors.close();
            disk.rename(Disk.temporaryOf(sectors.path), sectors.path);
        } finally {
            // After a failure, and on a full disk above all, the space is wanted back.
            for (Path target :
                    Stream.concat(staged.stream(), Stream.of(sectors.path)).toList()) {
                disk.delete(Disk.temporaryOf(target));
            }
        }
        disk.syncDirectory(sectors.folder);
        for (Path leftover : sectors.filesBeside(named)) {
            disk.delete(leftover);
        }
    }

    private void writeTemporaries(List<ChunkPos> chunks, Futures.IOFunction<ChunkPos, Optional<Payload>> replacement)
            throws IOException {
        RegionHeader header = new RegionHeader(sectors.header.bytes().clone());
        try (DiskFile out = disk.createTemporary(sectors.path)) {
            disk.copyOwnerAndMode(sectors.path, Disk.temporaryOf(sectors.path));
            int next = RegionHeader.SECTORS;
            for (ChunkPos chunk : chunks) {
                byte[] record = recordOf(chunk, replacement.apply(chunk));
                int count = record.length / RegionHeader.SECTOR_BYTES;
                int location = RegionHeader.location(next, Math.min(count, RegionHeader.MAX_SECTOR_COUNT));
                int slot = sectors.region.slotOf(chunk);
                out.writeFully(record, RegionHeader.offset(location));
                header.set(slot, location, header.timestampAt(slot));
                next += count;
            }
            out.writeFully(header.bytes(), 0);
            out.sync();
        }
    }

    private byte[] recordOf(ChunkPos chunk, Optional<Payload> replacement) throws IOException {
        Path sidecar = sectors.sidecar(chunk);
        Optional<Compression> stub = records.stubCompression(chunk);
        if (replacement.isEmpty()) {
            stub.ifPresent(kept -> named.add(sidecar));
            return stub.isPresent()
                    ? RegionHeader.stub(stub.get())
                    : RegionHeader.inFileRecord(records.read(chunk).orElseThrow());
        }
        int location = sectors.header.locationAt(sectors.region.slotOf(chunk));
        if (stub.isEmpty() && sectors.extent(location) > RegionHeader.MAX_SECTOR_COUNT) {
            // Whatever wrote this long record reads one, and may be too old to read a sidecar.
            return RegionHeader.inFileRecord(replacement.get());
        }
        Payload payload = records.matchStub(chunk, replacement.get(), engine);
        if (payload.needsSidecar()) {
            named.add(sidecar);
            staged.add(sidecar);
            try (DiskFile out = disk.createTemporary(sidecar)) {
                disk.copyOwnerAndMode(stub.isPresent() ? sidecar : sectors.path, Disk.temporaryOf(sidecar));
                out.writeFully(payload.bytes(), 0);
                out.sync();
            }
        }
        return RegionHeader.record(payload);
    }
}
