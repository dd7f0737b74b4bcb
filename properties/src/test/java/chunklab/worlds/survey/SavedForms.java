package chunklab.worlds.survey;

import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.ListTag;
import chunklab.nbt.Nbt;
import chunklab.nbt.Tag;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPOutputStream;

/** Chunks, regions and the other files of a world as the game saves them, made with none of the library's region code. */
final class SavedForms {
    static final int SECTOR = 4096;
    static final int V1_12 = 1343;
    static final int V1_13 = 1631;
    static final int V1_19 = 3218;
    static final int V1_21 = 3955;
    static final int V26_2 = 4903;
    static final List<ChunkPos> THREE = row(0, 3);

    private SavedForms() {}

    static List<ChunkPos> row(int fromX, int count) {
        return IntStream.range(fromX, fromX + count)
                .mapToObj(x -> new ChunkPos(x, 0))
                .toList();
    }

    /** Low bits first, and none across two longs. */
    static long[] packed(int[] indices, int bits) {
        int each = 64 / bits;
        long[] words = new long[(indices.length + each - 1) / each];
        for (int at = 0; at < indices.length; at++) {
            words[at / each] |= (long) indices[at] << (bits * (at % each));
        }
        return words;
    }

    static CompoundTag container(List<? extends Tag> palette, long[] data) {
        return new CompoundTag().put("palette", ListTag.of(palette)).put("data", new Tag.LongArrayTag(data));
    }

    static List<CompoundTag> blockNames(int kinds) {
        return IntStream.range(0, kinds)
                .mapToObj(kind -> new CompoundTag().putString("Name", "mod:block" + kind))
                .toList();
    }

    static List<Tag.StringTag> biomeNames(int kinds) {
        return IntStream.range(0, kinds)
                .mapToObj(kind -> new Tag.StringTag("mod:biome" + kind))
                .toList();
    }

    static CompoundTag section() {
        return new CompoundTag()
                .putByte("Y", 0)
                .put(
                        "block_states",
                        container(
                                blockNames(9),
                                packed(new Random(9).ints(4096, 0, 9).toArray(), 4)))
                .put("biomes", new CompoundTag().put("palette", ListTag.of(biomeNames(1))));
    }

    static CompoundTag terrain(ChunkPos chunk) {
        return terrain(chunk, section());
    }

    static CompoundTag terrain(ChunkPos chunk, CompoundTag section) {
        return new CompoundTag()
                .putInt("DataVersion", V1_21)
                .putInt("xPos", chunk.x())
                .putInt("yPos", -4)
                .putInt("zPos", chunk.z())
                .putString("Status", "minecraft:full")
                .put("InhabitedTime", new Tag.LongTag(0))
                .put("sections", ListTag.of(List.of(section)));
    }

    /** In the layout from before 1.18, and without a status. */
    static CompoundTag oldTerrain(ChunkPos chunk, int version) {
        return new CompoundTag()
                .putInt("DataVersion", version)
                .put("Level", new CompoundTag().putInt("xPos", chunk.x()).putInt("zPos", chunk.z()));
    }

    static ListTag things(String id, int count) {
        return ListTag.of(IntStream.range(0, count)
                .mapToObj(one -> new CompoundTag().putString("id", id))
                .toList());
    }

    static CompoundTag entities(ChunkPos chunk) {
        return new CompoundTag()
                .putInt("DataVersion", V1_21)
                .put("Position", new Tag.IntArrayTag(new int[] {chunk.x(), chunk.z()}))
                .put("Entities", things("minecraft:armor_stand", 1));
    }

    static CompoundTag points(ChunkPos chunk) {
        CompoundTag bed = new CompoundTag()
                .putString("type", "minecraft:home")
                .put("pos", new Tag.IntArrayTag(new int[] {16 * chunk.x() + 8, 8, 16 * chunk.z() + 8}));
        CompoundTag section = new CompoundTag().putByte("Valid", 1).put("Records", ListTag.of(List.of(bed)));
        return new CompoundTag().putInt("DataVersion", V1_21).put("Sections", new CompoundTag().put("0", section));
    }

    static byte[] region(List<ChunkPos> chunks, Function<ChunkPos, CompoundTag> tag) {
        Map<ChunkPos, byte[]> streams = new LinkedHashMap<>();
        chunks.forEach(chunk -> streams.put(chunk, deflated(Nbt.write(tag.apply(chunk)))));
        return region(streams, 2);
    }

    static byte[] region(Map<ChunkPos, byte[]> streams, int compressionId) {
        int most = streams.values().stream()
                .mapToInt(stream -> stream.length + 2 * SECTOR)
                .sum();
        ByteBuffer file = ByteBuffer.allocate(2 * SECTOR + most);
        int sector = 2;
        for (Map.Entry<ChunkPos, byte[]> one : streams.entrySet()) {
            int at = 4 * ((one.getKey().x() & 31) + 32 * (one.getKey().z() & 31));
            int count = (one.getValue().length + 5 + SECTOR - 1) / SECTOR;
            file.putInt(at, sector << 8 | count).putInt(SECTOR + at, 1_700_000_000);
            file.position(sector * SECTOR)
                    .putInt(one.getValue().length + 1)
                    .put((byte) compressionId)
                    .put(one.getValue());
            sector += count;
        }
        return Arrays.copyOf(file.array(), sector * SECTOR);
    }

    static byte[] deflated(byte[] bytes) {
        ByteArrayOutputStream stored = new ByteArrayOutputStream();
        try (OutputStream out = new DeflaterOutputStream(stored)) {
            out.write(bytes);
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return stored.toByteArray();
    }

    static byte[] gzipped(byte[] bytes) throws IOException {
        ByteArrayOutputStream stored = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(stored)) {
            out.write(bytes);
        }
        return stored.toByteArray();
    }

    static byte[] dat(CompoundTag root) throws IOException {
        return gzipped(Nbt.write(root));
    }

    static CompoundTag generator() {
        return new CompoundTag().put("seed", new Tag.LongTag(1));
    }

    static byte[] levelDat(int version, boolean seeded) throws IOException {
        CompoundTag data = new CompoundTag().putInt("DataVersion", version);
        if (seeded) {
            data.put(
                    version <= V1_13 ? "RandomSeed" : "WorldGenSettings",
                    version <= V1_13 ? new Tag.LongTag(1) : generator());
        }
        return dat(new CompoundTag().put("Data", data));
    }

    /** With {@link #THREE} chunks. Returns its region file. */
    static Path world(Path folder, int version, Function<ChunkPos, CompoundTag> tag) throws IOException {
        write(folder.resolve("level.dat"), levelDat(version, true));
        return write(folder.resolve("region/r.0.0.mca"), region(THREE, tag));
    }

    static Path world(Path folder) throws IOException {
        return world(folder, V1_21, SavedForms::terrain);
    }

    static Path write(Path file, byte[] bytes) throws IOException {
        Files.createDirectories(file.getParent());
        return Files.write(file, bytes);
    }
}
