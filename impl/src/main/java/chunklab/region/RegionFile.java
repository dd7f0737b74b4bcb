package chunklab.region;

import chunklab.grid.ChunkPos;
import chunklab.grid.RegionPos;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;

/**
 * One {@code r.X.Z.mca} file with its sidecars. Nothing is created or changed before the first write, so it is safe to
 * open a file of a read-only or running world just to read it. Thread-safe, but a file must have only one writer.
 *
 * <p>A chunk that cannot be read is a {@link DamagedChunkException}, never an absent one. After a failed write the
 * file takes no more until it is opened again, because what reached the disk is then unknown.
 */
public final class RegionFile implements Closeable {
    private final StorageOptions options;
    private final Sectors sectors;
    private final RecordReader records;
    private final WriteProtocol protocol;
    private boolean failed;
    private boolean closed;

    private RegionFile(Sectors sectors, StorageOptions options) {
        this.options = options;
        this.sectors = sectors;
        this.records = new RecordReader(sectors);
        this.protocol = options.writes() == WriteMode.BATCHED
                ? new BatchedWrites(sectors, records, options.engine())
                : new OrderedWrites(sectors, options.writes() == WriteMode.SYNC);
    }

    public static RegionFile open(Path file) throws IOException {
        return open(file, StorageOptions.defaults());
    }

    /** The file need not exist. Its name says which chunks it holds. */
    public static RegionFile open(Path file, StorageOptions options) throws IOException {
        RegionPos region = RegionPos.ofFileName(String.valueOf(file.getFileName()))
                .orElseThrow(() -> new IllegalArgumentException(file + " is not named like r.X.Z.mca"));
        return new RegionFile(new Sectors(file, region, options), options);
    }

    /** Every chunk that is not absent, damaged ones included, in the header's order. */
    public synchronized List<ChunkPos> chunks() {
        return IntStream.range(0, RegionPos.CHUNKS)
                .filter(slot -> sectors.header.locationAt(slot) != 0 || sectors.isCutOff(slot))
                .mapToObj(sectors.region::chunkAt)
                .toList();
    }

    /** The chunk's uncompressed NBT. */
    public Optional<byte[]> read(ChunkPos chunk) throws IOException {
        Optional<Payload> payload = readPayload(chunk);
        try {
            return payload.isEmpty()
                    ? Optional.empty()
                    : Optional.of(payload.get().decompress(options.engine()));
        } catch (IOException damage) {
            throw records.damage(chunk, String.valueOf(damage.getMessage()));
        }
    }

    /** The chunk as it is stored, still compressed. */
    public synchronized Optional<Payload> readPayload(ChunkPos chunk) throws IOException {
        checkOpen();
        return records.read(chunk);
    }

    public void write(ChunkPos chunk, byte[] nbt) throws IOException {
        commit(Map.of(chunk, Optional.of(Payload.compress(nbt, options.compression(), options.engine()))));
    }

    public void delete(ChunkPos chunk) throws IOException {
        commit(Map.of(chunk, Optional.empty()));
    }

    /** Writes many chunks, and deletes those with an empty payload. In batched mode they share two syncs. */
    public synchronized void commit(Map<ChunkPos, Optional<Payload>> changes) throws IOException {
        checkOpen();
        changes.keySet().forEach(sectors.region::slotOf);
        if (failed) {
            throw new IOException(sectors.path + ": an earlier write failed; open the file again");
        }
        failed = true;
        protocol.commit(changes);
        failed = false;
    }

    /** Copies whatever the file holds for a chunk, readable or not, durably into {@code folder}. */
    public synchronized void copyRaw(ChunkPos chunk, Path folder) throws IOException {
        checkOpen();
        keep(folder, chunk, ".sectors", records.rawSectors(chunk, Integer.MAX_VALUE));
        if (sectors.disk.exists(sectors.sidecar(chunk))) {
            keep(folder, chunk, ".mcc", sectors.disk.readAll(sectors.sidecar(chunk), Payload.MAX_STORED_BYTES));
        }
    }

    /** Named by content, so that a later copy of the same chunk replaces only itself. */
    private void keep(Path folder, ChunkPos chunk, String suffix, byte[] bytes) throws IOException {
        String name = "c." + chunk.x() + "." + chunk.z() + "." + UUID.nameUUIDFromBytes(bytes) + suffix;
        sectors.disk.replace(folder.resolve(name), bytes);
    }

    /** Makes every finished write durable. Only {@link WriteMode#UNSYNCED} has anything to do. */
    public synchronized void flush() throws IOException {
        checkOpen();
        boolean failedBefore = failed;
        failed = true;
        protocol.flush();
        failed = failedBefore;
    }

    /** Flushes, and closes even if that fails. */
    @Override
    public synchronized void close() throws IOException {
        if (!closed) {
            closed = true;
            try (sectors) {
                protocol.flush();
            }
        }
    }

    private void checkOpen() throws IOException {
        if (closed) {
            throw new IOException(sectors.path + " is closed");
        }
    }
}
