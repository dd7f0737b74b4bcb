package chunklab.cli;

import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.Nbt;
import chunklab.nbt.Tag;
import chunklab.region.Compression;
import chunklab.region.DeflateEngine;
import chunklab.region.Payload;
import chunklab.region.RegionFile;
import chunklab.region.StorageOptions;
import chunklab.region.WriteMode;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** Small worlds for the tests of the world tools. Each region has the chunks (0, 0) to (2, 0), in sectors 2 to 4. */
final class SmallWorlds {
    private SmallWorlds() {}

    static CompoundTag terrain(int x) {
        return new CompoundTag()
                .putInt("DataVersion", 3953)
                .putInt("xPos", x)
                .putInt("zPos", 0)
                .putString("Status", "minecraft:full");
    }

    static CompoundTag entities(int x) {
        return new CompoundTag().put("Position", new Tag.IntArrayTag(new int[] {x, 0}));
    }

    static Path region(Path store, IntFunction<CompoundTag> chunkAt) throws IOException {
        Path path = store.resolve("r.0.0.mca");
        try (RegionFile file = RegionFile.open(path, StorageOptions.defaults().with(WriteMode.UNSYNCED))) {
            for (int x = 0; x < 3; x++) {
                file.write(new ChunkPos(x, 0), Nbt.write(chunkAt.apply(x)));
            }
        }
        return path;
    }

    /** With a {@code level.dat}. Returns its one region file. */
    static Path world(Path folder, String store) throws IOException {
        byte[] level = Nbt.write(new CompoundTag()
                .put(
                        "Data",
                        new CompoundTag()
                                .putInt("DataVersion", 3953)
                                .put("WorldGenSettings", new CompoundTag().put("seed", new Tag.LongTag(1)))));
        write(
                folder.resolve("level.dat"),
                Payload.compress(level, Compression.GZIP, DeflateEngine.JDK).bytes());
        return region(folder.resolve(store), SmallWorlds::terrain);
    }

    static Path write(Path file, byte[] bytes) throws IOException {
        Files.createDirectories(file.getParent());
        return Files.write(file, bytes);
    }

    static void change(Path file, Consumer<ByteBuffer> change) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        change.accept(ByteBuffer.wrap(bytes));
        Files.write(file, bytes);
    }

    static void garble(Path file, int x) throws IOException {
        change(file, bytes -> bytes.putInt((2 + x) * 4096 + 12, -1));
    }

    /** Every file below the folder, with its bytes. */
    static Map<Path, ByteBuffer> contentsOf(Path folder) throws IOException {
        Map<Path, ByteBuffer> contents = new TreeMap<>();
        try (Stream<Path> all = Files.walk(folder)) {
            for (Path file : all.filter(Files::isRegularFile).toList()) {
                contents.put(file, ByteBuffer.wrap(Files.readAllBytes(file)));
            }
        }
        return contents;
    }

    /** Of each object in a JSON list, these keys' values with spaces between them. */
    static List<String> rows(JsonNode list, String... keys) {
        List<String> rows = new ArrayList<>();
        list.forEach(row -> rows.add(String.join(
                " ", Stream.of(keys).map(key -> row.get(key).asText()).toList())));
        return rows;
    }
}
