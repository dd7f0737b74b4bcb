package chunklab.conform;

import chunklab.crash.PlainReader;
import chunklab.grid.ChunkPos;
import chunklab.grid.RegionPos;
import chunklab.reports.text.Numbers;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Reads a real folder as the unmodified game does, and says why where it cannot. It shares no code with the library's
 * reader, which is one of those that it judges, and which also takes what only some servers write.
 */
final class GameReader {
    static final int SECTOR = PlainReader.SECTOR;
    static final int RECORD_HEADER = 5;
    static final int IN_SIDECAR = 128;
    static final int MOST_SECTORS = 255;
    static final int LARGEST_IN_FILE = MOST_SECTORS * SECTOR - RECORD_HEADER;

    private static final byte[] NOTHING = {};

    private GameReader() {}

    static List<Path> list(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(folder)) {
            return files.sorted().toList();
        }
    }

    /** Every entry of every region file. */
    static Map<ChunkPos, StoredChunk> read(Path folder) throws IOException {
        Map<ChunkPos, StoredChunk> chunks = new LinkedHashMap<>();
        for (Path path : list(folder)) {
            String name = String.valueOf(path.getFileName());
            Optional<RegionPos> region =
                    RegionPos.ofFileName(name).filter(pos -> pos.fileName().equals(name));
            if (region.isPresent() && Files.isRegularFile(path)) {
                try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "r")) {
                    ByteBuffer header = ByteBuffer.allocate(2 * SECTOR).put(0, read(file, 0, 2 * SECTOR));
                    for (int slot = 0; slot < RegionPos.CHUNKS; slot++) {
                        int entry = header.getInt(4 * slot);
                        if (entry != 0) {
                            ChunkPos chunk = region.get().chunkAt(slot);
                            Path sidecar = PlainReader.sidecarOf(path, chunk);
                            chunks.put(chunk, follow(file, entry, header.getInt(SECTOR + 4 * slot), sidecar));
                        }
                    }
                }
            }
        }
        return chunks;
    }

    private static StoredChunk follow(RandomAccessFile file, int entry, int timestamp, Path sidecar)
            throws IOException {
        int first = entry >>> 8;
        int count = entry & MOST_SECTORS;
        long start = (long) first * SECTOR;
        if (first < 2 || count == 0 || start >= file.length()) {
            String where = first < 2
                    ? "points into the header"
                    : count == 0 ? "has a count of 0 sectors" : "points past the end of the file";
            return new StoredChunk(first, 0, timestamp, 0, 0, NOTHING, "its entry " + where);
        }
        ByteBuffer head = ByteBuffer.allocate(RECORD_HEADER).put(0, read(file, start, RECORD_HEADER));
        int length = head.getInt();
        int compression = head.get() & 255;
        byte[] payload = NOTHING;
        String fault = null;
        if (length == 0 || (length < 0 && compression < IN_SIDECAR)) {
            fault = "its record has the length " + length;
        } else if (compression < IN_SIDECAR) {
            payload = read(file, start + RECORD_HEADER, Math.min(length - 1, count * SECTOR - RECORD_HEADER));
            if (length > count * SECTOR - 4) {
                fault = "its length, " + Numbers.count(length) + ", does not fit the " + Numbers.count(count, "sector")
                        + " that its entry gives it";
            } else if (payload.length < length - 1) {
                fault = "the file ends inside its record";
            }
        } else if (Files.isRegularFile(sidecar)) {
            payload = Files.readAllBytes(sidecar);
        } else {
            fault = "its sidecar " + sidecar.getFileName() + " is missing";
        }
        return new StoredChunk(first, count, timestamp, length, compression, payload, fault);
    }

    private static byte[] read(RandomAccessFile file, long position, int most) throws IOException {
        byte[] bytes = new byte[(int) Math.max(0, Math.min(most, file.length() - position))];
        file.seek(position);
        file.readFully(bytes);
        return bytes;
    }
}
