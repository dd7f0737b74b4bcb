package chunklab.region;

import static java.util.Objects.requireNonNull;

import chunklab.disk.Disk;
import chunklab.disk.DiskFile;
import chunklab.disk.FileStamp;
import chunklab.disk.LockedFile;
import chunklab.grid.ChunkPos;
import chunklab.grid.RegionPos;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One region file as the write protocols see it: a header, free space and a handle. Until it is locked the
 * file is open for reading only, if it exists at all, and its header may be out of date.
 */
final class Sectors implements Closeable {
    final Disk disk;
    final Path path;
    final Path folder;
    final RegionPos region;
    final RegionHeader header = new RegionHeader(new byte[0]);
    final SidecarIndex mayHaveSidecar;
    final StorageOptions options;

    private @Nullable DiskFile file;

    /** Null until the {@link RegionWriter} has taken it. */
    @Nullable
    LockedFile lock;

    private int headerBytesOnDisk;

    /** From just before the header was read. */
    FileStamp stamp;

    /** Built at the first write. */
    private @Nullable RegionBitmap bitmap;

    private boolean entriesOverlap;

    Sectors(Path path, StorageOptions options, SidecarIndex sidecars) throws IOException {
        this.disk = options.disk();
        this.options = options;
        this.path = path;
        this.folder = Disk.folderOf(path);
        this.region = RegionPos.ofFile(path);
        this.mayHaveSidecar = sidecars;
        this.stamp = disk.stampOf(path);
        readHeader();
    }

    /** Opens the file afresh, since another may have taken its name. */
    private void readHeader() throws IOException {
        DiskFile opened;
        try {
            opened = disk.open(path, Disk.Access.READ);
        } catch (NoSuchFileException notWrittenYet) {
            opened = null;
        }
        DiskFile spent = opened;
        try {
            byte[] start = opened == null ? new byte[0] : opened.readUpTo(0, RegionHeader.BYTES);
            System.arraycopy(new RegionHeader(start).bytes(), 0, header.bytes(), 0, RegionHeader.BYTES);
            headerBytesOnDisk = start.length;
            spent = file;
            file = opened;
        } finally {
            if (spent != null) {
                spent.close();
            }
        }
    }

    /** Reads the header again, unless it is certain that nobody else has written since. Says whether it did. */
    boolean refresh() throws IOException {
        FileStamp now = disk.stampOf(path);
        if (stamp.exact() && stamp.value().equals(now.value())) {
            return false;
        }
        readHeader();
        stamp = now;
        return true;
    }

    Stream<ChunkPos> slots() {
        return IntStream.range(0, RegionPos.CHUNKS).mapToObj(region::chunkAt);
    }

    int locationOf(ChunkPos chunk) {
        return header.locationAt(region.slotOf(chunk));
    }

    int timestampOf(ChunkPos chunk) {
        return header.timestampAt(region.slotOf(chunk));
    }

    LockedFile locked() {
        return requireNonNull(lock);
    }

    int now() {
        return (int) options.clock().instant().getEpochSecond();
    }

    /** Missing, or of length zero. */
    boolean isBlank() {
        return headerBytesOnDisk == 0;
    }

    /** Whether the file ends before this slot's entry, so that nobody can say if it had a chunk. */
    boolean isCutOff(int slot) {
        return !isBlank() && headerBytesOnDisk < (slot + 1) * Integer.BYTES;
    }

    boolean isWritable() {
        return bitmap != null;
    }

    DiskFile file() {
        return requireNonNull(file);
    }

    void openForWriting(Disk.Access access) throws IOException {
        closeHandle();
        file = disk.open(path, access);
        bitmap = mapSectors();
    }

    /**
     * Opens for writing, and makes sure that the header which was read is the one on the disk. A killed process may have
     * left it in the cache alone, and after a failed sync only writing it again makes the next sync cover it.
     */
    void openDurably() throws IOException {
        openForWriting(Disk.Access.WRITE);
        writeHeader();
        file().sync();
        disk.syncDirectory(folder);
    }

    /** Writes the payload, or its stub, to free sectors, and returns their location. No entry names them yet. */
    int writeRecord(Payload payload) throws IOException {
        byte[] record = RegionHeader.record(payload);
        int count = record.length / RegionHeader.SECTOR_BYTES;
        int location = RegionHeader.location(requireNonNull(bitmap).allocate(count), count);
        file().writeFully(record, RegionHeader.offset(location));
        return location;
    }

    /** Changes the entry in memory, and returns the location that it had. */
    int point(ChunkPos chunk, int location) {
        int slot = region.slotOf(chunk);
        int old = header.locationAt(slot);
        int now = now();
        if (location != 0 || old != 0) {
            // A delete leaves a marker as its timestamp. A clock fixed at zero, for repeatable files, leaves none.
            header.set(slot, location, location != 0 || now == 0 ? now : RegionHeader.DELETED);
        }
        return old;
    }

    void writeHeader() throws IOException {
        file().writeFully(header.bytes(), 0);
        headerBytesOnDisk = RegionHeader.BYTES;
    }

    /** Frees locations that the header no longer names, except for sectors that a damaged entry still does. */
    void free(int... locations) throws IOException {
        if (entriesOverlap) {
            bitmap = mapSectors();
            return;
        }
        for (int location : locations) {
            requireNonNull(bitmap).free(RegionHeader.firstSector(location), RegionHeader.sectorCount(location));
        }
    }

    /** How many sectors an entry covers. Spigot and Paper write a count of 255 to mean "see the length field". */
    int extent(int location) throws IOException {
        int count = RegionHeader.sectorCount(location);
        if (count == RegionHeader.MAX_SECTOR_COUNT) {
            byte[] length = file().readUpTo(RegionHeader.offset(location), Integer.BYTES);
            long bytes = length.length < Integer.BYTES
                    ? 0
                    : Integer.BYTES + (long) ByteBuffer.wrap(length).getInt();
            if (bytes <= Payload.MAX_STORED_BYTES && RegionHeader.offset(location) + bytes <= file().size()) {
                return Math.max(count, RegionHeader.sectorsFor(bytes));
            }
        }
        return count;
    }

    /** Damaged entries keep their sectors too, even past the end: a new record there would seem to be theirs. */
    RegionBitmap mapSectors() throws IOException {
        RegionBitmap map = new RegionBitmap();

        // A header of rubbish names sectors 64 GiB out, where no write will ever go.
        long reachable =
                file().size() / RegionHeader.SECTOR_BYTES + 4L * RegionPos.CHUNKS * RegionHeader.MAX_SECTOR_COUNT;
        for (int slot = header.nextPresent(0); slot >= 0; slot = header.nextPresent(slot + 1)) {
            int location = header.locationAt(slot);
            if (RegionHeader.firstSector(location) < reachable) {
                entriesOverlap |= !map.force(RegionHeader.firstSector(location), extent(location));
            }
        }
        return map;
    }

    /** Named by the chunk's coordinates in the world, not in the region. */
    Path sidecar(ChunkPos chunk) {
        return path.resolveSibling(chunk.sidecarName());
    }

    /** The sidecars and temporary files that there are of this region, except those that are {@code named}. */
    List<Path> filesBeside(Set<Path> named) {
        Stream<Path> sidecars = slots().filter(mayHaveSidecar).map(this::sidecar);
        return Stream.concat(
                        Stream.of(Disk.temporaryOf(path)),
                        sidecars.flatMap(one -> Stream.of(one, Disk.temporaryOf(one))))
                .filter(beside -> !named.contains(beside) && disk.exists(beside))
                .toList();
    }

    void closeHandle() throws IOException {
        if (file != null) {
            file.close();
        }
    }

    @Override
    public void close() throws IOException {
        try (LockedFile last = lock) {
            closeHandle();
        }
    }
}
