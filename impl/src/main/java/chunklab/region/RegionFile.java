package chunklab.region;

import chunklab.Internal;
import chunklab.disk.InUseException;
import chunklab.disk.SoleWriter;
import chunklab.exec.Futures;
import chunklab.grid.ChunkPos;
import chunklab.grid.RegionPos;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One {@code r.X.Z.mca} file with its sidecars. Nothing is created, locked or changed before the first write, so it is
 * safe to open a file of a read-only or running world just to read it. Thread-safe.
 *
 * <p>From its first write until it is closed, a handle is the file's one writer and holds the lock of its world. A write
 * by any other then throws {@link InUseException}. A read beside a writer gives the chunk, old or new, or throws.
 *
 * <p>A chunk that cannot be read is a {@link DamagedChunkException}, never an absent one. After a failed write the
 * file takes no more until it is closed and opened again, because what reached the disk is then unknown.
 */
public final class RegionFile implements Closeable {
    public static final int SECTOR_BYTES = RegionHeader.SECTOR_BYTES;
    public static final int HEADER_BYTES = RegionHeader.BYTES;
    public static final int RECORD_HEADER_BYTES = RegionHeader.RECORD_HEADER_BYTES;

    /** A line of the header, which may be nonsense. */
    public record Entry(ChunkPos chunk, int firstSector, int sectors, int epochSeconds, boolean inSidecar) {
        /** Longer than the format allows, as Spigot and some mods wrote before there were sidecars. */
        public boolean isLongRecord() {
            return !inSidecar && sectors > RegionHeader.MAX_SECTOR_COUNT;
        }
    }

    final RegionWriter writer;
    private final StorageOptions options;
    private final Sectors sectors;
    private final RecordReader records;
    private final UnlistedRecords unlisted;
    private boolean closed;

    private RegionFile(Sectors sectors, @Nullable SoleWriter shared) {
        this.options = sectors.options;
        this.writer = new RegionWriter(sectors, shared);
        this.sectors = sectors;
        this.records = new RecordReader(sectors);
        this.unlisted = new UnlistedRecords(sectors);
    }

    public static RegionFile open(Path file) throws IOException {
        return open(file, StorageOptions.defaults());
    }

    /** The file need not exist. Its name says which chunks it holds. */
    public static RegionFile open(Path file, StorageOptions options) throws IOException {
        return open(file, options, SidecarIndex.NONE, null);
    }

    /** For a store or a tool that goes through many files. A {@code shared} writer keeps its claim on each until it is closed. */
    @Internal
    public static RegionFile open(Path file, StorageOptions options, SidecarIndex sidecars, @Nullable SoleWriter shared)
            throws IOException {
        return new RegionFile(new Sectors(file, options, sidecars), shared);
    }

    /** Every chunk that is not absent, damaged ones included, in the header's order and as of the latest read. */
    public synchronized List<ChunkPos> chunks() {
        return IntStream.range(0, RegionPos.CHUNKS)
                .filter(slot -> sectors.header.locationAt(slot) != 0 || sectors.isCutOff(slot))
                .mapToObj(sectors.region::chunkAt)
                .toList();
    }

    /** 0 if there is no file yet. */
    public synchronized long size() throws IOException {
        checkOpen();
        return sectors.isBlank() && !sectors.isWritable() ? 0 : sectors.file().size();
    }

    public synchronized List<Entry> entries() throws IOException {
        List<Entry> entries = new ArrayList<>();
        for (ChunkPos chunk : chunks()) {
            entry(chunk).ifPresent(entries::add);
        }
        return entries;
    }

    public synchronized Optional<Entry> entry(ChunkPos chunk) throws IOException {
        checkOpen();
        return records.entry(chunk);
    }

    /**
     * Chunks that read as absent, though a whole record of theirs lies in free sectors or in a sidecar. They were
     * deleted, or their entries are lost. If some such records do not say which chunk they are, the list has one
     * arbitrary absent chunk for all of them.
     */
    public synchronized List<ChunkPos> unlistedChunks() throws IOException {
        checkOpen();
        return unlisted.all();
    }

    /**
     * The chunks lost to a wiped header: one that lists none, above whole records that no delete explains. The first
     * write copies such a file into the folder {@code unreadable} beside it.
     */
    @Internal
    public synchronized List<ChunkPos> wipedChunks() throws IOException {
        checkOpen();
        return unlisted.wiped();
    }

    /** Whether the header is all zeros, and yet the file is longer: something was in it once. */
    @Internal
    public synchronized boolean hasZeroedHeader() throws IOException {
        return size() > HEADER_BYTES && sectors.header.nextPresent(0) < 0 && !sectors.header.hasTimestamps();
    }

    /** The chunk's uncompressed NBT. */
    public Optional<byte[]> read(ChunkPos chunk) throws IOException {
        return withPayload(chunk, payload -> payload.decompress(options.engine()));
    }

    /** The chunk as a parser such as {@code Nbt::read} sees it, without a copy of its NBT. */
    public <T> Optional<T> read(ChunkPos chunk, Payload.Parser<T> parser) throws IOException {
        return withPayload(chunk, payload -> payload.parse(options.engine(), parser));
    }

    /** An IOException from {@code use} counts as damage to the chunk. */
    @Internal
    public <T> Optional<T> withPayload(ChunkPos chunk, Futures.IOFunction<Payload, T> use) throws IOException {
        Optional<Payload> payload = readPayload(chunk);
        try {
            return payload.isEmpty() ? Optional.empty() : Optional.of(use.apply(payload.get()));
        } catch (IOException damage) {
            throw new DamagedChunkException(sectors.path, chunk, damage);
        }
    }

    /** The chunk as it is stored, still compressed. */
    public synchronized Optional<Payload> readPayload(ChunkPos chunk) throws IOException {
        checkOpen();
        if (sectors.lock == null) {
            return new SteadyReader(sectors, records).read(chunk);
        }
        Optional<Payload> payload = records.read(chunk);
        writer.checkLocations(sectors.region.slotOf(chunk), 1);
        return payload;
    }

    public void write(ChunkPos chunk, byte[] nbt) throws IOException {
        commit(Map.of(chunk, Optional.of(Payload.compress(nbt, options.compression(), options.engine()))));
    }

    public void delete(ChunkPos chunk) throws IOException {
        commit(Map.of(chunk, Optional.empty()));
    }

    /** Writes many chunks, and deletes those with an empty payload. In batched mode they share two syncs. */
    public void commit(Map<ChunkPos, Optional<Payload>> changes) throws IOException {
        commit(changes, false);
    }

    synchronized void commit(Map<ChunkPos, Optional<Payload>> changes, boolean checked) throws IOException {
        checkOpen();
        changes.keySet().forEach(sectors.region::slotOf);
        writer.commit(changes, checked);
    }

    /**
     * Replaces the file by a compact one with the same timestamps, owner and mode, removes its leftovers, and closes this
     * one. Each chunk gets its {@code replacement}. If that is empty it keeps its NBT, in a stream that ends as the
     * format asks. A crash leaves each old or new.
     *
     * <p>Nothing that could be recovered is destroyed. It refuses a file with {@link #unlistedChunks} that {@link #delete}
     * did not make, and first copies one with a damaged chunk into the folder {@code unreadable}.
     */
    public synchronized void recreate(Futures.IOFunction<ChunkPos, Optional<Payload>> replacement) throws IOException {
        recreate(replacement, true);
    }

    /** {@link #recreate} without its precautions: whatever no entry leads to is gone for good. */
    public synchronized void recreateDroppingUnlisted(Futures.IOFunction<ChunkPos, Optional<Payload>> replacement)
            throws IOException {
        recreate(replacement, false);
    }

    private void recreate(Futures.IOFunction<ChunkPos, Optional<Payload>> replacement, boolean carefully)
            throws IOException {
        try (RegionFile self = this) {
            writer.checkNotFailed();
            flush();
            if (!writer.isBlank()) {
                writer.lock();
                Recreation recreation = new Recreation(sectors, records, chunks());
                if (carefully) {
                    recreation.takePrecautions(unlisted);
                }
                recreation.run(replacement);
            }
        }
    }

    /** Whether recreating the file, with every chunk as it is stored now, would write the very same bytes. */
    @Internal
    public synchronized boolean isCompact() throws IOException {
        checkOpen();
        return sectors.isBlank() || new Recreation(sectors, records, chunks()).wouldChangeNothing();
    }

    /** What a crash has left: temporary files, and sidecars that no entry names. */
    public synchronized List<Path> leftovers() throws IOException {
        return sectors.filesBeside(entries().stream()
                .filter(Entry::inSidecar)
                .map(entry -> sectors.sidecar(entry.chunk()))
                .collect(Collectors.toSet()));
    }

    /** Copies whatever the file holds for a chunk, readable or not, durably into the folder {@code unreadable}. */
    @Internal
    public synchronized Path keepAside(ChunkPos chunk) throws IOException {
        checkOpen();
        writer.lock();
        return KeptAside.copyChunk(sectors, chunk, records.rawSectors(chunk));
    }

    /**
     * Makes every finished write durable. Only {@link WriteMode#UNSYNCED} has anything to do. Once this has failed, it
     * and {@link #close} always do, because a later sync need not cover the writes that the failed one dropped.
     */
    public synchronized void flush() throws IOException {
        checkOpen();
        writer.flush();
    }

    /** Flushes, and closes even if that fails. */
    @Override
    public synchronized void close() throws IOException {
        if (!closed) {
            closed = true;
            writer.close();
        }
    }

    private void checkOpen() throws IOException {
        if (closed) {
            throw new IOException(sectors.path + " is closed");
        }
    }
}
