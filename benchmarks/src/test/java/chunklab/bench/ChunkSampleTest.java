package chunklab.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import chunklab.nbt.CompoundTag;
import chunklab.nbt.Nbt;
import chunklab.region.Compression;
import chunklab.region.DeflateEngine;
import chunklab.region.Payload;
import chunklab.region.RegionFile;
import chunklab.region.StorageOptions;
import chunklab.region.WriteMode;
import chunklab.store.WorldFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChunkSampleTest {
    @Test
    void aSampleIsBoundedReachesEveryStoreAndStandsForTheWholeWorld(@TempDir Path world) throws IOException {
        Optional<Payload> chunk =
                Optional.of(new Payload(Compression.NONE, Nbt.write(new CompoundTag().putString("Status", "biomes"))));
        StorageOptions quick = StorageOptions.defaults().with(WriteMode.UNSYNCED);
        try (RegionFile terrain = RegionFile.open(world.resolve("region/r.0.0.mca"), quick);
                RegionFile poi = RegionFile.open(world.resolve("DIM1/poi/r.0.0.mca"), quick)) {
            terrain.commit(IntStream.range(0, 10).boxed().collect(Collectors.toMap(Store::slot, slot -> chunk)));
            poi.commit(Map.of(Store.slot(0), chunk));
        }
        for (int x = 1; x < 400; x++) {
            Files.copy(world.resolve("region/r.0.0.mca"), world.resolve("region/r." + x + ".0.mca"));
        }
        ChunkSample sample = ChunkSample.of(WorldFolder.find(world));
        assertThat(sample.chunks()).hasSize(1025);
        assertThat(sample.timed()).hasSize(1024).noneMatch(ChunkSample.Chunk::finished);
        assertThat(sample.chunks().stream()
                        .mapToDouble(ChunkSample.Chunk::standsFor)
                        .sum())
                .isCloseTo(4001, within(0.01));
    }

    @Test
    void aWipedHeaderIsDamageAndAFileWhoseChunksWereDeletedIsNot(@TempDir Path world) throws IOException {
        Path path = world.resolve("region/r.0.0.mca");
        CompoundTag terrain =
                new CompoundTag().putInt("xPos", 0).putInt("zPos", 0).putString("Status", "full");
        Payload chunk = Payload.compress(Nbt.write(terrain), Compression.DEFLATE, DeflateEngine.JDK);
        try (RegionFile file = RegionFile.open(path, StorageOptions.defaults().with(WriteMode.UNSYNCED))) {
            file.commit(Map.of(Store.slot(0), Optional.of(chunk)));
            file.commit(Map.of(Store.slot(0), Optional.empty()));
        }
        assertThat(ChunkSample.of(WorldFolder.find(world)).damaged()).isEmpty();
        Files.write(path, new byte[RegionFile.HEADER_BYTES], StandardOpenOption.WRITE);
        assertThat(ChunkSample.of(WorldFolder.find(world)).damaged())
                .singleElement()
                .asString()
                .contains("wiped");
    }
}
