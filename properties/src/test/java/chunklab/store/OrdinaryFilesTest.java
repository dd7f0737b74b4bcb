package chunklab.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.ListTag;
import chunklab.nbt.Nbt;
import chunklab.nbt.Tag;
import chunklab.region.Compression;
import chunklab.region.RegionFile;
import chunklab.region.StorageOptions;
import chunklab.worlds.survey.RegionSurvey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class OrdinaryFilesTest {
    private static final ChunkPos A = new ChunkPos(-32, -1);
    private static final ChunkPos B = new ChunkPos(-1, -32);
    private static final int BARE = RawRegion.padded(A, 0, false).length;

    @TempDir
    Path world;

    private static RawRegion one(CompoundTag tag) {
        return new RawRegion().add(A, Nbt.write(tag), 2, 0);
    }

    static Stream<org.junit.jupiter.api.Named<RawRegion>> files() {
        CompoundTag palettes = new CompoundTag()
                .put(
                        "palette",
                        ListTag.of(List.of(
                                new CompoundTag().putString("", "minecraft:air"),
                                new CompoundTag()
                                        .putString("id", "minecraft:oak_log")
                                        .put("properties", new CompoundTag().putString("axis", "y")))))
                .put("data", new Tag.LongArrayTag(new long[256]));
        Map<String, RawRegion> files = new LinkedHashMap<>();
        files.put(
                "no padding after the last record",
                new RawRegion().add(A).add(B).change(file -> file.length = file.bytes.position()));
        files.put(
                "a record that ends on a sector's edge",
                new RawRegion()
                        .add(A, RawRegion.padded(A, 4091 - BARE, true), 3, 0)
                        .add(B));
        files.put(
                "the same with a spare sector",
                new RawRegion()
                        .add(A, RawRegion.padded(A, 4091 - BARE, true), 3, 1)
                        .add(B));
        files.put(
                "128 and 255 sectors",
                new RawRegion()
                        .add(A, RawRegion.padded(A, 127 * 4096, true), 3, 0)
                        .add(B, RawRegion.padded(B, 1_044_475 - BARE, true), 3, 0));
        files.put(
                "Spigot's count of 255 for more",
                new RawRegion()
                        .add(A, RawRegion.padded(A, 300 * 4096, true), 3, 0)
                        .add(B));
        files.put("LZ4 of several blocks", new RawRegion().add(A, RawRegion.padded(A, 200_000, true), 4, 0));
        files.put(
                "four compressions",
                new RawRegion()
                        .change(file -> IntStream.rangeClosed(1, 4)
                                .forEach(id -> file.add(
                                        A.offset(id, 0), RawRegion.padded(A.offset(id, 0), 9000, false), id, 0))));
        files.put(
                "a sidecar with zeros after its stream",
                new RawRegion()
                        .addSidecar(A, RawRegion.padded(A, 1_100_000, true), 2, 5000)
                        .add(B));
        files.put(
                "free sectors and a timestamp on an empty slot",
                new RawRegion()
                        .freeSectors(3)
                        .add(A)
                        .freeSectors(2)
                        .change(file -> file.bytes.putInt(4096 + 4 * 77, 5)));
        files.put(
                "odd strings",
                one(RawRegion.terrain(A)
                        .putString("sign", "\ud83d \0 \ud83d\ude00")
                        .putString("Status", "\udc00")));
        files.put(
                "26.3 palettes and a light-only section",
                one(RawRegion.terrain(A)
                        .put(
                                "sections",
                                ListTag.of(List.of(
                                        new CompoundTag().putByte("Y", 0).put("block_states", palettes),
                                        new CompoundTag()
                                                .putByte("Y", 20)
                                                .put("SkyLight", new Tag.ByteArrayTag(new byte[2048])))))));
        files.put(
                "the Level wrapper of 1.16, beside a chunk that has been upgraded",
                one(new CompoundTag()
                                .putInt("DataVersion", 2586)
                                .put("Level", RawRegion.terrain(A).remove("DataVersion")))
                        .add(B));
        files.put("no finished chunk", one(RawRegion.terrain(A).putString("Status", "minecraft:biomes")));
        return files.entrySet().stream().map(file -> org.junit.jupiter.api.Named.of(file.getKey(), file.getValue()));
    }

    @ParameterizedTest
    @MethodSource("files")
    void anOrdinaryFileIsNotDamagedAndKeepsItsNbtAndTimestampsThroughEveryUpgrade(RawRegion region) throws IOException {
        Path path = region.writeTo(world.resolve("region"));
        byte[] timestamps = Arrays.copyOfRange(region.file(), 4096, 8192);
        for (Optional<Compression> compression :
                Arrays.asList(null, Compression.LZ4, Compression.NONE, Compression.DEFLATE).stream()
                        .map(Optional::ofNullable)
                        .toList()) {
            RegionSurvey survey = Surveys.of(path, StorageOptions.defaults());
            assertThat(survey.damaged()).isEmpty();
            assertThat(survey.chunks()).hasSize(region.contents.size());

            RegionPlan plan = UpgraderTest.run(world, new UpgradeOptions(compression, true, Optional.empty(), false))
                    .get(0);
            region.assertReadsBack(path);
            assertThat(Arrays.copyOfRange(Files.readAllBytes(path), 4096, 8192)).isEqualTo(timestamps);
            try (Stream<Path> files = Files.list(world.resolve("region"))) {
                assertThat(files.mapToLong(file -> file.toFile().length()).sum())
                        .isEqualTo(plan.bytesAfter());
            }
        }
    }

    @ParameterizedTest
    @MethodSource("files")
    void anOrdinaryFileTakesAnotherChunkWithoutHarmToAny(RawRegion region) throws IOException {
        Path path = region.writeTo(world);
        ChunkPos added = new ChunkPos(-9, -9);
        region.contents.put(added, RawRegion.padded(added, 20_000, true));
        try (RegionFile file = RegionFile.open(path)) {
            file.write(added, region.contents.get(added));
        }
        region.assertReadsBack(path);
    }

    @Test
    void emptyAndStrayFilesAreLeftAsTheyAreBehindLinksAndAccents() throws IOException {
        Path real = Files.createDirectories(world.resolve("other disk"));
        RawRegion region = new RawRegion().freeSectors(1).add(A);
        Path path = region.writeTo(real);
        Path empty = Files.createFile(real.resolve("r.5.5.mca"));
        Path stray = Files.writeString(real.resolve("r.0.0.mca.backup"), "not a region");
        Path top = Files.createDirectories(
                world.resolve(UTF_8.name().equals(System.getProperty("sun.jnu.encoding")) ? "mön wörld" : "my world"));
        UpgraderTest.link(top.resolve("region"), real);

        assertThat(UpgraderTest.run(top, UpgraderTest.RECREATE))
                .extracting(RegionPlan::rewrite)
                .containsExactly(true, false);
        region.assertReadsBack(path);
        assertThat(path).hasSize(3 * 4096);
        assertThat(empty).isEmptyFile();
        assertThat(stray).hasContent("not a region");
        assertThat(top.resolve("region")).isSymbolicLink();
    }
}
