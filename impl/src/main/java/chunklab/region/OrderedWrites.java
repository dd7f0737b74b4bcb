package chunklab.region;

import chunklab.disk.Disk;
import chunklab.grid.ChunkPos;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The game's order, one chunk at a time, with or without DSYNC: the record, the header, the sidecar, and only then the
 * old sectors. A payload in the file lands before its pointer; one in a sidecar lands after it, which is where a crash
 * loses chunks. Whether the game syncs sidecars and directories, or moves atomically, is not known. This does all
 * three, so that every loss follows from the order alone.
 */
final class OrderedWrites implements WriteProtocol {
    private final Sectors sectors;
    private final boolean dsync;
    private final Set<ChunkPos> unflushed = new LinkedHashSet<>();
    private boolean flushFailed;
    private boolean headerInDoubt;

    OrderedWrites(Sectors sectors, boolean dsync) {
        this.sectors = sectors;
        this.dsync = dsync;
    }

    @Override
    public void commit(Map<ChunkPos, Optional<Payload>> changes) throws IOException {
        if (!sectors.isWritable()) {
            open();
        }
        for (Map.Entry<ChunkPos, Optional<Payload>> change : changes.entrySet()) {
            write(change.getKey(), change.getValue().orElse(null));
            if (!dsync) {
                unflushed.add(change.getKey());
            }
        }
    }

    private void write(ChunkPos chunk, @Nullable Payload payload) throws IOException {
        Path sidecar = sectors.sidecar(chunk);
        int location = payload == null ? 0 : sectors.writeRecord(payload);
        Path staged = payload != null && payload.needsSidecar() ? sectors.disk.stage(sidecar, payload.bytes()) : null;
        int old = sectors.point(chunk, location);
        if (old != location) {
            sectors.writeHeader();
        }
        if (staged != null) {
            sectors.disk.rename(staged, sidecar);
        }
        if (staged != null || sectors.disk.delete(sidecar)) {
            sectors.disk.syncDirectory(sectors.folder);
        }
        sectors.free(old);
    }

    private void open() throws IOException {
        if (!sectors.disk.exists(sectors.path)) {
            sectors.disk.createDirectoriesDurably(sectors.folder);
            sectors.disk.create(sectors.path).close();
        }
        if (headerInDoubt && !sectors.isBlank()) {
            sectors.openDurably();
        }
        sectors.disk.syncDirectory(sectors.folder);
        sectors.openForWriting(dsync ? Disk.Access.WRITE_DSYNC : Disk.Access.WRITE);
    }

    @Override
    public void distrustHeader() {
        headerInDoubt = true;
    }

    @Override
    public Set<ChunkPos> unflushedChunks() {
        return new LinkedHashSet<>(unflushed);
    }

    @Override
    public void flush() throws IOException {
        if (flushFailed) {
            throw new IOException(sectors.path + ": an earlier sync failed, and may have dropped writes");
        }
        if (!unflushed.isEmpty()) {
            flushFailed = true;
            sectors.file().sync();
            sectors.locked().checkIsInPlace();
            flushFailed = false;
            unflushed.clear();
        }
    }
}
