package chunklab.worlds.repair;

import chunklab.disk.Disk;
import chunklab.disk.DiskFile;
import chunklab.grid.ChunkPos;
import chunklab.grid.RegionPos;
import chunklab.region.RegionHeader;
import chunklab.worlds.survey.Gaps;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.NonWritableChannelException;
import java.nio.file.Path;
import java.util.stream.IntStream;

/** A region file as bytes, with its header. Only reads. */
record RegionBytes(Path path, Disk disk, DiskFile file, RegionHeader header, long size) implements Closeable {
    /** The start of 2011, just before the first game with region files. */
    private static final int EARLIEST_SAVE = 1_293_840_000;

    static RegionBytes open(Path path, Disk disk) throws IOException {
        DiskFile file = disk.open(path, Disk.Access.READ);
        try {
            return of(path, disk, file);
        } catch (IOException unreadable) {
            file.close();
            throw unreadable;
        }
    }

    /** These bytes in place of what is at the path. */
    static RegionBytes standIn(Path path, Disk disk, byte[] bytes) throws IOException {
        return of(path, disk, new InMemory(ByteBuffer.wrap(bytes)));
    }

    private static RegionBytes of(Path path, Disk disk, DiskFile file) throws IOException {
        return new RegionBytes(path, disk, file, new RegionHeader(file.readUpTo(0, RegionHeader.BYTES)), file.size());
    }

    int locationOf(ChunkPos chunk) {
        return header.locationAt(chunk.region().slotOf(chunk));
    }

    int timestampOf(ChunkPos chunk) {
        return header.timestampAt(chunk.region().slotOf(chunk));
    }

    /** Whether the slot's timestamp could be that of a save. */
    boolean wasSaved(ChunkPos chunk) {
        return timestampOf(chunk) >= EARLIEST_SAVE && timestampOf(chunk) != locationOf(chunk);
    }

    /** Whether they are all blank or times of saves, and not random bytes or a copy of the locations. */
    boolean hasNoGarbageForTimestamps() {
        return ChunkSet.all(RegionPos.ofFile(path)).stream().allMatch(chunk -> {
            int time = timestampOf(chunk);
            return time == 0 || time == RegionHeader.DELETED || Gaps.isMark(time) || wasSaved(chunk);
        });
    }

    /** Whether an earlier repair has left the slot empty and in doubt. */
    boolean isMarked(ChunkPos chunk) {
        return Gaps.isMarked(header, chunk.region().slotOf(chunk));
    }

    /** Whether no entry leads to any place below the header. */
    boolean leadsNowhere() {
        return IntStream.range(0, RegionPos.CHUNKS)
                .map(header::locationAt)
                .noneMatch(location -> RegionHeader.firstSector(location) >= RegionHeader.SECTORS
                        && RegionHeader.firstSector(location) < sectors());
    }

    boolean listsNothing() {
        return header.nextPresent(0) < 0;
    }

    int sectors() {
        return RegionHeader.sectorsFor(size);
    }

    Path sidecarOf(ChunkPos chunk) {
        return path.resolveSibling(chunk.sidecarName());
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private record InMemory(ByteBuffer bytes) implements DiskFile {
        @Override
        public int read(ByteBuffer into, long position) {
            int count = (int) Math.min(into.remaining(), size() - position);
            if (count <= 0) {
                return -1;
            }
            into.put(bytes.slice((int) position, count));
            return count;
        }

        @Override
        public void write(ByteBuffer from, long position) {
            throw new NonWritableChannelException();
        }

        @Override
        public long size() {
            return bytes.limit();
        }

        @Override
        public void sync() {}

        @Override
        public void close() {}
    }
}
