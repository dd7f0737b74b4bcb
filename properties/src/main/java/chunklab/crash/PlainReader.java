package chunklab.crash;

import chunklab.grid.ChunkPos;
import chunklab.sim.DiskView;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads a region file as the game does, repairing nothing. It shares no code with the library's reader.
 *
 * @param <V> what tells one version of a chunk from another
 */
public final class PlainReader<V> {
    public static final int SECTOR = 4096;

    private static final int BLOCK = 512;
    private static final int RECORD_HEADER = 5;
    private static final int IN_SIDECAR = 128;

    /** Under this count, some servers keep a record of any length in the file. */
    private static final int MOST_SECTORS = 255;

    /** Each method gives null for bytes that are no chunk. */
    public interface Decoder<V> {
        @Nullable
        V record(int compressionId, byte[] payload);

        default @Nullable V sidecar(int compressionId, DiskView.File file) {
            return record(compressionId, file.read(0, Integer.MAX_VALUE));
        }
    }

    public enum Found {
        NOTHING,
        VALUE,
        /** An entry that leads nowhere, or a stub without its sidecar. The game drops the chunk. */
        DANGLING,
        RUBBISH
    }

    /** {@code sectors} is 0 if the entry leads nowhere. */
    public record Reading<V>(Found found, @Nullable V value, int firstSector, int sectors, boolean inSidecar) {
        /** What follows the chunk's name in a sentence. {@code version} names the value, if there is one. */
        public String describe(String version) {
            String place = inSidecar ? "its sidecar" : "sector " + firstSector;
            return switch (found) {
                case NOTHING -> "is absent";
                case VALUE -> "reads as " + version + ", from " + place;
                case DANGLING -> inSidecar ? "has a stub but no sidecar" : "has an entry that leads to no record";
                case RUBBISH -> "leads to " + place + ", which does not decode";
            };
        }

        boolean overlaps(Reading<V> other) {
            return firstSector < other.firstSector + other.sectors && other.firstSector < firstSector + sectors;
        }
    }

    private final Path region;
    private final Decoder<V> decoder;

    public PlainReader(Path region, Decoder<V> decoder) {
        this.region = region;
        this.decoder = decoder;
    }

    public Reading<V> read(DiskView disk, ChunkPos chunk) {
        return follow(disk, chunk, entry(disk, chunk));
    }

    /** The chunk's place in the header: its first sector times 256, plus its count of sectors. */
    public int entry(DiskView disk, ChunkPos chunk) {
        long position = 4L * ((chunk.x() & 31) + 32 * (chunk.z() & 31));
        return disk.contentsOf(region)
                .map(file -> ByteBuffer.wrap(Arrays.copyOf(file.read(position, 4), 4))
                        .getInt())
                .orElse(0);
    }

    /** What the chunk would read as, if this were its entry. */
    public Reading<V> follow(DiskView disk, ChunkPos chunk, int entry) {
        int first = entry >>> 8;
        int count = entry & 255;
        long position = (long) first * SECTOR;
        DiskView.File file = disk.contentsOf(region).orElse(null);
        byte[] block = file == null || first < 2 || count == 0 ? new byte[0] : file.read(position, BLOCK);
        if (file == null || block.length == 0) {
            return new Reading<>(entry == 0 ? Found.NOTHING : Found.DANGLING, null, 0, 0, false);
        }
        ByteBuffer start = ByteBuffer.wrap(Arrays.copyOf(block, RECORD_HEADER));
        int length = start.getInt();
        int id = start.get() & 255;
        boolean stub = length == 1 && id >= IN_SIDECAR;
        V value = null;
        if (stub) {
            Optional<? extends DiskView.File> sidecar = disk.contentsOf(sidecarOf(region, chunk));
            if (sidecar.isEmpty()) {
                return new Reading<>(Found.DANGLING, null, first, count, true);
            }
            value = decoder.sidecar(id - IN_SIDECAR, sidecar.get());
        } else if (length > 1 && (length <= count * SECTOR - 4 || count == MOST_SECTORS)) {
            value = decoder.record(id, file.read(position + RECORD_HEADER, length - 1));
            count = Math.max(count, (int) ((length + 4L + SECTOR - 1) / SECTOR));
        }
        return new Reading<>(value == null ? Found.RUBBISH : Found.VALUE, value, first, count, stub);
    }

    public static Path sidecarOf(Path region, ChunkPos chunk) {
        return region.resolveSibling("c." + chunk.x() + "." + chunk.z() + ".mcc");
    }
}
