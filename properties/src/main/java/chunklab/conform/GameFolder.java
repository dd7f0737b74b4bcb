package chunklab.conform;

import static chunklab.conform.GameReader.SECTOR;
import static java.util.Objects.requireNonNull;

import chunklab.conform.SlotContent.Health;
import chunklab.grid.ChunkPos;
import chunklab.grid.RegionPos;
import chunklab.reports.text.Numbers;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The files that a check starts from, built byte by byte, and what each chunk in them is. Records follow each other. */
final class GameFolder {
    @SuppressWarnings("ArrayRecordComponent")
    private record Patch(String file, long position, byte[] bytes) {}

    private static final int SOME_DAY = 1_700_000_000;

    final Map<ChunkPos, SlotContent> chunks = new LinkedHashMap<>();

    /** Files that are neither regions nor sidecars. */
    final Map<String, byte[]> strangers = new TreeMap<>();

    private final List<Patch> patches = new ArrayList<>();
    private final Map<String, Long> sizes = new TreeMap<>();
    private final Map<ChunkPos, Patch> records = new HashMap<>();

    GameFolder add(MadeChunk... all) {
        Arrays.stream(all).forEach(chunk -> add(chunk, GameCodec.ZLIB));
        return this;
    }

    GameFolder add(MadeChunk chunk, GameCodec codec) {
        return add(chunk, codec, UnaryOperator.identity());
    }

    /** In a sidecar if the payload, once changed, needs one. */
    GameFolder add(MadeChunk chunk, GameCodec codec, UnaryOperator<byte[]> change) {
        byte[] payload = change.apply(codec.compress(chunk.nbt));
        return payload.length <= GameReader.LARGEST_IN_FILE
                ? addRecord(chunk, codec.id, payload)
                : addStub(chunk, codec).file(chunk.pos.sidecarName(), payload);
    }

    GameFolder addStub(MadeChunk chunk, GameCodec codec) {
        return addRecord(chunk, codec.id + GameReader.IN_SIDECAR, new byte[0]);
    }

    GameFolder addRecord(MadeChunk chunk, int compression, byte[] payload) {
        RegionPos region = chunk.pos.region();
        Patch record = new Patch(
                region.fileName(),
                endOf(region),
                ByteBuffer.allocate(GameReader.RECORD_HEADER + payload.length)
                        .putInt(payload.length + 1)
                        .put((byte) compression)
                        .put(payload)
                        .array());
        int sectors = (record.bytes.length + SECTOR - 1) / SECTOR;
        patches.add(record);
        records.put(chunk.pos, record);
        chunks.put(chunk.pos, new SlotContent(Health.SOUND, chunk));
        timestamp(chunk.pos, SOME_DAY + chunk.version);
        return skip(region, sectors).entry(chunk.pos, sectorOf(chunk.pos), Math.min(sectors, GameReader.MOST_SECTORS));
    }

    /** Leaves free sectors before the next record. */
    GameFolder skip(RegionPos region, int sectors) {
        sizes.put(region.fileName(), endOf(region) + (long) sectors * SECTOR);
        return this;
    }

    /** As the game deletes: the record and the timestamp stay. */
    GameFolder delete(ChunkPos chunk) {
        chunks.remove(chunk);
        return entry(chunk, 0, 0);
    }

    GameFolder entry(ChunkPos chunk, int sector, int count) {
        return putInt(chunk.region(), 4L * chunk.region().slotOf(chunk), sector << 8 | count);
    }

    GameFolder timestamp(ChunkPos chunk, int seconds) {
        return putInt(chunk.region(), SECTOR + 4L * chunk.region().slotOf(chunk), seconds);
    }

    GameFolder length(ChunkPos chunk, int length) {
        return putInt(chunk.region(), recordOf(chunk).position, length);
    }

    /** {@code offset} is from the start of the chunk's record. */
    GameFolder overwrite(ChunkPos chunk, int offset, byte[] bytes) {
        patches.add(new Patch(recordOf(chunk).file, recordOf(chunk).position + offset, bytes));
        return this;
    }

    /** Ends the file so many bytes before the end of this chunk's record. */
    GameFolder endFile(ChunkPos last, int bytesShort) {
        return size(recordOf(last).file, recordOf(last).position + recordBytesOf(last) - bytesShort);
    }

    GameFolder size(String file, long bytes) {
        sizes.put(file, bytes);
        return this;
    }

    GameFolder file(String name, byte[] bytes) {
        patches.add(new Patch(name, 0, bytes));
        return size(name, bytes.length);
    }

    GameFolder stranger(String name, byte[] bytes) {
        strangers.put(name, bytes);
        return file(name, bytes);
    }

    GameFolder mark(ChunkPos chunk, Health health) {
        return mark(chunk, health, requireNonNull(chunks.get(chunk)).content());
    }

    GameFolder mark(ChunkPos chunk, Health health, @Nullable MadeChunk content) {
        chunks.put(chunk, new SlotContent(health, content));
        return this;
    }

    int sectorOf(ChunkPos chunk) {
        return (int) (recordOf(chunk).position / SECTOR);
    }

    int recordBytesOf(ChunkPos chunk) {
        return recordOf(chunk).bytes.length;
    }

    /** The sizes of the files, by name. */
    Map<String, Long> files() {
        return sizes;
    }

    /** The files' and their chunks' together. */
    long bytes() {
        return sizes.values().stream().mapToLong(size -> size).sum()
                + chunks.values().stream()
                        .mapToLong(state -> state.content() == null ? 0 : state.content().nbt.length)
                        .sum();
    }

    String summary() {
        return sizes.isEmpty()
                ? "empty"
                : Numbers.count(chunks.size(), "chunk") + " in "
                        + (sizes.size() > 3 ? sizes.size() + " files" : String.join(", ", sizes.keySet()));
    }

    /** Free sectors are holes, so a huge file costs little. */
    void writeTo(Path folder) throws IOException {
        Files.createDirectories(folder);
        for (Map.Entry<String, Long> size : sizes.entrySet()) {
            try (RandomAccessFile file =
                    new RandomAccessFile(folder.resolve(size.getKey()).toFile(), "rw")) {
                for (Patch patch : patches) {
                    if (patch.file.equals(size.getKey())) {
                        file.seek(patch.position);
                        file.write(patch.bytes);
                    }
                }
                file.setLength(size.getValue());
            }
        }
    }

    private GameFolder putInt(RegionPos region, long position, int value) {
        patches.add(new Patch(
                region.fileName(),
                position,
                ByteBuffer.allocate(4).putInt(value).array()));
        return this;
    }

    private long endOf(RegionPos region) {
        return sizes.getOrDefault(region.fileName(), 2L * SECTOR);
    }

    private Patch recordOf(ChunkPos chunk) {
        return requireNonNull(records.get(chunk));
    }
}
