package chunklab.region;

import static java.util.Objects.requireNonNull;

import chunklab.disk.Disk;
import chunklab.disk.LockedFile;
import chunklab.grid.ChunkPos;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Commits any number of chunks with two syncs, in the game's own format and with no recovery step.
 *
 * <p>The invariant: a crash may leave the old header or the new, so every record that either points to must be durable
 * and must not be overwritten. So records and sidecars are made durable before the header is written, and old ones are
 * given up only once the new header is durable. Each chunk is atomic; the batch is not. Every sync here is needed:
 * {@code withoutAnyOneOfItsSyncsTheBatchedProtocolLosesData} takes each out in turn.
 */
record BatchedWrites(Sectors sectors, RecordReader records) implements WriteProtocol {
    @Override
    public void commit(Map<ChunkPos, Optional<Payload>> changes) throws IOException {
        if (!sectors.isWritable()) {
            open();
        }
        List<ChunkPos> chunks = List.copyOf(changes.keySet());
        int[] locations = new int[chunks.size()];
        Map<ChunkPos, Path> staged = new LinkedHashMap<>();
        for (int i = 0; i < locations.length; i++) {
            ChunkPos chunk = chunks.get(i);
            Optional<Payload> change = requireNonNull(changes.get(chunk));
            if (change.isPresent()) {
                Payload payload = records.matchStub(chunk, change.get());
                locations[i] = sectors.writeRecord(payload);
                if (payload.needsSidecar()) {
                    staged.put(chunk, sectors.disk.stage(sectors.sidecar(chunk), payload.bytes()));
                }
            }
        }
        sectors.file().sync();

        if (!staged.isEmpty()) {
            for (Map.Entry<ChunkPos, Path> sidecar : staged.entrySet()) {
                sectors.disk.rename(sidecar.getValue(), sectors.sidecar(sidecar.getKey()));
            }
            sectors.disk.syncDirectory(sectors.folder);
        }

        int[] old = new int[locations.length];
        Arrays.setAll(old, i -> sectors.point(chunks.get(i), locations[i]));
        sectors.writeHeader();
        sectors.file().sync();

        sectors.free(old);
        for (ChunkPos chunk : chunks) {
            if (!staged.containsKey(chunk)) {
                sectors.disk.delete(sectors.sidecar(chunk));
            }
        }
    }

    private void open() throws IOException {
        Disk disk = sectors.disk;
        if (sectors.isBlank()) {
            // Built under another name: a file that grows in place can hold garbage where its header should be.
            LockedFile file = sectors.locked();
            disk.createDirectoriesDurably(sectors.folder);
            sectors.closeHandle();
            disk.stage(file.path, sectors.header.bytes());
            file.replaceByTemporary();
            sectors.openForWriting(Disk.Access.WRITE);
            disk.syncDirectory(Disk.folderOf(file.path));
        } else {
            sectors.openDurably();
        }
    }

    @Override
    public void flush() {
        // Every commit is durable already.
    }
}
