package chunklab.byo;

import chunklab.crash.StoreInvariants;
import chunklab.disk.Disk;
import chunklab.disk.DiskFile;
import chunklab.grid.ChunkPos;
import chunklab.region.Compression;
import chunklab.region.Payload;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** About the least that a safe store can be: it never reuses a sector, and refuses a chunk that needs a sidecar. */
class AppendingStore implements StoreInvariants.Store {
    private static final int SECTOR = 4096;
    private static final List<Compression> BY_ID =
            List.of(Compression.GZIP, Compression.DEFLATE, Compression.NONE, Compression.LZ4);

    private final Disk disk;
    private final Path folder;

    AppendingStore(Disk disk, Path folder) {
        this.disk = disk;
        this.folder = folder;
    }

    @Override
    public void write(ChunkPos chunk, Optional<Payload> payload) throws IOException {
        if (payload.isPresent() && payload.get().needsSidecar()) {
            throw new IOException("chunk " + chunk + " is too large");
        }
        try (DiskFile file = open(folder.resolve(chunk.region().fileName()))) {
            int entry = payload.isPresent() ? append(file, payload.get()) : 0;
            syncRecord(file);
            file.writeFully(
                    ByteBuffer.allocate(4).putInt(entry).array(),
                    4L * chunk.region().slotOf(chunk));
            file.sync();
        }
    }

    /** The entry must not reach the disk before the record that it names. */
    void syncRecord(DiskFile file) throws IOException {
        file.sync();
    }

    private DiskFile open(Path region) throws IOException {
        if (!disk.exists(region) || isEmpty(region)) {
            disk.replace(region, new byte[2 * SECTOR]);
        }
        // A process that was killed may have left these names unsynced.
        disk.createDirectoriesDurably(folder);
        disk.syncDirectory(folder);
        return disk.open(region, Disk.Access.WRITE);
    }

    private boolean isEmpty(Path region) throws IOException {
        try (DiskFile file = disk.open(region, Disk.Access.READ)) {
            return file.size() == 0;
        }
    }

    private static int append(DiskFile file, Payload payload) throws IOException {
        int first = (int) ((file.size() + SECTOR - 1) / SECTOR);
        ByteBuffer record = ByteBuffer.allocate(payload.sectors() * SECTOR)
                .putInt(payload.bytes().length + 1)
                .put((byte) (1 + BY_ID.indexOf(payload.compression())))
                .put(payload.bytes());
        file.writeFully(record.array(), (long) first * SECTOR);
        return first << 8 | payload.sectors();
    }
}
