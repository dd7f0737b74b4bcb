package chunklab.cli;

import static chunklab.cli.SmallWorlds.contentsOf;
import static chunklab.cli.SmallWorlds.region;
import static chunklab.cli.SmallWorlds.rows;
import static chunklab.cli.SmallWorlds.terrain;
import static chunklab.cli.SmallWorlds.world;
import static chunklab.cli.SmallWorlds.write;
import static org.assertj.core.api.Assertions.assertThat;

import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.Nbt;
import chunklab.nbt.Tag;
import chunklab.region.RegionFile;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorldSizeTest {
    @TempDir
    Path top;

    /** Players were near chunk x for 0 ticks, 59.95 s and 60 s. */
    private static CompoundTag visited(int x) {
        return terrain(x)
                .put("InhabitedTime", new Tag.LongTag(List.of(0, 1199, 1200).get(x)));
    }

    @Test
    void everyByteOfTheFolderIsPutDownToAStoreOrToTheRest() throws IOException {
        region(
                top.resolve("region"),
                x -> visited(x).putString("Status", x == 0 ? "minecraft:biomes" : "minecraft:full"));
        region(top.resolve("DIM-1/entities"), SmallWorlds::entities);
        write(top.resolve("map/tiles/0.png"), new byte[70_000]);
        JsonNode json = Cli.run("inspect", top, "--json").exits(0).json();
        assertThat(rows(json.get("stores"), "dimension", "store", "bytes"))
                .containsExactly("minecraft:overworld region 20480", "minecraft:the_nether entities 20480");
        assertThat(json.get("otherBytes")).hasToString("{\"map\":70000}");
        assertThat(json.get("bytesByStatus")).hasToString("{\"biomes\":4096,\"full\":8192}");
        assertThat(rows(json.get("byInhabited"), "name", "bytes"))
                .startsWith("never 4096", "under 10 s 0", "10 s to 1 min 4096", "1 to 10 min 4096");
    }

    @Test
    void littleVisitedChunksBecomeASelectionForEachDimensionAndNothingIsPruned() throws IOException {
        Path world = top.resolve("world");
        region(world.resolve("region"), WorldSizeTest::visited);
        region(world.resolve("entities"), SmallWorlds::entities);
        region(world.resolve("DIM1/region"), SmallWorlds::terrain);
        try (RegionFile file = RegionFile.open(world.resolve("DIM-1/region/r.-1.2.mca"))) {
            file.write(
                    new ChunkPos(-27, 69),
                    Nbt.write(visited(0).putInt("xPos", -27).putInt("zPos", 69)));
        }
        Map<Path, ByteBuffer> before = contentsOf(world);
        JsonNode little = Cli.run("inspect", world, "--inhabited", 60, "--out", top, "--json")
                .exits(0)
                .json()
                .get("littleVisited");
        assertThat(little.get("chunks").asInt()).isEqualTo(3);
        assertThat(little.get("bytes").asInt()).isEqualTo(5 * 4096);
        assertThat(top.resolve("world.overworld.csv")).hasContent("0;0;0;0\n0;0;1;0\n");
        assertThat(top.resolve("world.the_nether.csv")).hasContent("-1;2;-27;69\n");
        assertThat(top.resolve("world.the_end.csv")).isEmptyFile();
        assertThat(contentsOf(world)).isEqualTo(before);
    }

    @Test
    void optimizeSkipsAFileThatItWouldWriteBackIdentically() throws IOException {
        Path file = world(top, "region");
        assertThat(Cli.run("optimize", top, "--recreate").exits(0).out()).contains("Rewrote 0 of 1");
        Files.write(file, Arrays.copyOf(Files.readAllBytes(file), 6 * 4096));
        assertThat(Cli.run("optimize", top, "--recreate").exits(0).out()).contains("Rewrote 1 of 1");
    }
}
