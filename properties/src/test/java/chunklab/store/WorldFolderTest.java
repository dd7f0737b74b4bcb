package chunklab.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import chunklab.grid.RegionPos;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorldFolderTest {
    @TempDir
    Path top;

    private List<String> found(String from, String... folders) throws IOException {
        for (String folder : folders) {
            Files.createDirectories(top.resolve(folder));
        }
        return StoreFolder.findIn(top.resolve(from)).stream()
                .map(store -> store.dimension() + " " + store.kind())
                .toList();
    }

    @Test
    void storesAreFoundInTheLayoutsOfEveryVersion() throws IOException {
        assertThat(found(
                        "old",
                        "old/region",
                        "old/poi",
                        "old/DIM-1/region",
                        "old/DIM1/entities",
                        "old/data",
                        "old/backup/region"))
                .containsExactly(
                        "minecraft:overworld CHUNKS",
                        "minecraft:overworld POI",
                        "minecraft:the_nether CHUNKS",
                        "minecraft:the_end ENTITIES");
        assertThat(found("new", "new/dimensions/minecraft/the_end/region", "new/dimensions/mod/deep/down/region"))
                .containsExactly("minecraft:the_end CHUNKS", "mod:deep/down CHUNKS");
        assertThat(found("world", "world/region", "world_nether/DIM-1/region", "world_the_end/DIM1/region"))
                .containsExactly(
                        "minecraft:overworld CHUNKS", "minecraft:the_nether CHUNKS", "minecraft:the_end CHUNKS");
    }

    @Test
    void aServersFolderIsRefusedThoughItHoldsAWorld() throws IOException {
        Files.createFile(Files.createDirectories(top.resolve("world/region")).resolve("r.0.0.mca"));
        Files.createFile(top.resolve("server.properties"));
        assertThatThrownBy(() -> WorldFolder.find(top)).hasMessageContaining("a server's folder");
        assertThat(WorldFolder.find(top.resolve("world")).files()).hasSize(1);
    }

    @Test
    void aWorldWhoseRegionsAreAllOfAnotherFormatIsNotTakenForAnEmptyOne() throws IOException {
        Path store = Files.createDirectories(top.resolve("region"));
        assertThat(WorldFolder.find(top).files()).isEmpty();
        Files.createFile(store.resolve("r.0.0.linear"));
        assertThatThrownBy(() -> WorldFolder.find(top)).hasMessageContaining("none is a region");
    }

    @Test
    void oneStoreIsFoundByItsFilesAndStrayFilesAreNotRegions() throws IOException {
        Path store = Files.createDirectories(top.resolve("DIM1/poi"));
        for (String name :
                List.of("r.-1.2.mca", "r.0.0.mca.backup", "r.0.0.mcr", "r.00.0.mca", "r.99999999999.0.mca")) {
            Files.createFile(store.resolve(name));
        }
        assertThat(found("DIM1/poi")).containsExactly("minecraft:the_end POI");
        assertThat(StoreFolder.findIn(store).get(0).regions()).containsExactly(new RegionPos(-1, 2));
    }

    @Test
    void withoutALevelDatTheLayoutSaysWhereTheLockBelongs() throws IOException {
        for (String store : List.of("w/dimensions/mod/a/b/poi", "w/DIM1/region", "w/entities")) {
            Path file =
                    Files.createFile(Files.createDirectories(top.resolve(store)).resolve("r.0.0.mca"));
            assertThat(WorldFolder.find(file).roots()).containsExactly(top.resolve("w"));
            assertThat(WorldFolder.find(top.resolve("w")).nameOf(file)).isEqualTo(store.substring(2) + "/r.0.0.mca");
        }
    }
}
