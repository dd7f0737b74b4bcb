package chunklab.crash;

import chunklab.grid.ChunkPos;
import chunklab.sim.Contents;
import chunklab.sim.DiskState;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads a region file as the game does, repairing nothing. It shares no code with the library's reader. */
final class PlainReader {
    static final int SECTOR = 4096;

    enum Found {
        NOTHING,
        VALUE,
        /** An entry that leads nowhere, or a stub without its sidecar. The game drops the chunk. */
        DANGLING,
        RUBBISH
    }

    record Reading(Found found, @Nullable Value value, int firstSector, int sectors) {
        boolean overlaps(Reading other) {
            return firstSector < other.firstSector + other.sectors && other.firstSector < firstSector + sectors;
        }
    }

    private PlainReader() {}

    static Reading read(DiskState disk, int chunk) {
        Contents file = disk.contentsOf(Value.FILE).orElse(null);
        int entry = file == null ? 0 : entry(file, chunk);
        int first = entry >>> 8;
        int count = entry & 255;
        if (file == null || first < 2 || count == 0 || (long) first * SECTOR >= file.size()) {
            return new Reading(entry == 0 ? Found.NOTHING : Found.DANGLING, null, 0, 0);
        }
        ByteBuffer start = ByteBuffer.wrap(Arrays.copyOf(file.read((long) first * SECTOR, 5), 5));
        int length = start.getInt();
        int id = start.get() & 255;
        Value.Stored stored = null;
        if (length == 1 && id >= 128) {
            Optional<Contents> sidecar = disk.contentsOf(Value.SIDECARS.get(chunk));
            if (sidecar.isEmpty()) {
                return new Reading(Found.DANGLING, null, first, count);
            }
            stored = Value.identify(sidecar.get());
            id -= 128;
        } else if (length > 1 && length <= count * SECTOR - 4) {
            stored = Value.identify(file.read((long) first * SECTOR + 5, length - 1));
        }
        return stored != null && stored.compressionId() == id
                ? new Reading(Found.VALUE, stored.value(), first, count)
                : new Reading(Found.RUBBISH, null, first, count);
    }

    static int entry(Contents file, int chunk) {
        ChunkPos pos = Value.CHUNKS.get(chunk);
        return ByteBuffer.wrap(Arrays.copyOf(file.read(4L * (pos.x() + 32 * pos.z()), 4), 4))
                .getInt();
    }
}
