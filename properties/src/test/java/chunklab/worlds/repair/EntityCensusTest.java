package chunklab.worlds.repair;

import static chunklab.worlds.repair.PlayedRegion.SECTOR;
import static chunklab.worlds.repair.PlayedWorld.entities;
import static chunklab.worlds.repair.PlayedWorld.entity;
import static org.assertj.core.api.Assertions.assertThat;

import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.ListTag;
import chunklab.nbt.Nbt;
import chunklab.nbt.Tag;
import chunklab.region.Compression;
import chunklab.region.DeflateEngine;
import chunklab.region.Payload;
import chunklab.region.StorageOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EntityCensusTest {
    private static final ChunkPos A = new ChunkPos(0, 0);
    private static final ChunkPos B = new ChunkPos(1, 0);
    private static final ChunkPos FAR = new ChunkPos(40, 0);

    @TempDir
    Path top;

    private final PlayedWorld played =
            new PlayedWorld(1).saveTerrain(A, 0).saveTerrain(B, 0).saveTerrain(FAR, 0);

    private List<Integer> idsAfterRepairOf(String path, RepairOptions options) throws IOException {
        assertThat(WorldRepair.run(top.resolve("world/" + path), options).isWhole())
                .isTrue();
        return OnDisk.entityIds(OnDisk.chunks(top.resolve("world"), "entities").values());
    }

    @Test
    void entitiesThatHaveMovedOnDoNotComeBackWithTheirOldRecord() throws IOException {
        Path world = played.move(1, A).move(1, B).writeTo(top.resolve("world"));
        OnDisk.zero(world.resolve("entities/r.0.0.mca"), 2 * SECTOR);
        assertThat(idsAfterRepairOf("", RepairOptions.defaults())).containsExactly(1);
        assertThat(OnDisk.chunks(world, "entities")).hasSize(1);
    }

    @Test
    void oneThatHasGoneToAnotherRegionOrDimensionIsFoundThoughOnlyOneFileIsRepaired() throws IOException {
        Path backup = played.move(1, A).move(2, A).move(3, A).writeTo(top.resolve("backup"));
        Path world = played.move(1, FAR).kill(2).writeTo(top.resolve("world"));
        OnDisk.write(
                world.resolve("DIM-1/entities/r.0.0.mca"),
                new PlayedWorld(1).move(2, B).files().get("entities/r.0.0.mca"));
        OnDisk.cut(world.resolve("entities/r.0.0.mca"), 2 * SECTOR);
        assertThat(idsAfterRepairOf(
                        "entities/r.0.0.mca", RepairOptions.defaults().withBackup(backup)))
                .containsExactly(1, 3);
    }

    @Test
    void aRiderStaysWhenItsMountIsLeftOutAndAMountWhenItsRiderIs() throws IOException {
        played.save(
                "entities",
                A,
                entities(
                        A,
                        List.of(
                                entity(1, A).put("Passengers", ListTag.of(List.of(entity(2, A)))),
                                entity(3, A).put("Passengers", ListTag.of(List.of(entity(4, A)))))));
        Path world = played.move(1, FAR).move(4, FAR).writeTo(top.resolve("world"));
        OnDisk.zero(world.resolve("entities/r.0.0.mca"), 2 * SECTOR);
        assertThat(idsAfterRepairOf("", RepairOptions.defaults())).containsExactly(1, 2, 3, 4);
    }

    @Test
    void entitiesInsideTerrainOfAnOldGameComeBackOnceToo() throws IOException {
        CompoundTag pig = new CompoundTag().put("UUIDMost", new Tag.LongTag(1)).put("UUIDLeast", new Tag.LongTag(2));
        PlayedWorld old = new PlayedWorld(1);
        for (ChunkPos chunk : List.of(A, FAR)) {
            CompoundTag level = new CompoundTag()
                    .putInt("xPos", chunk.x())
                    .putInt("zPos", 0)
                    .put("Entities", ListTag.of(List.of(pig)));
            old.save(
                    "region",
                    chunk,
                    new CompoundTag().putInt("DataVersion", 1343).put("Level", level));
        }
        OnDisk.zero(old.writeTo(top).resolve("region/r.0.0.mca"), 2 * SECTOR);
        OnDisk.repair(top, RepairOptions.defaults());
        Map<ChunkPos, CompoundTag> chunks = OnDisk.chunks(top, "region");
        assertThat(SavedEntities.in(chunks.get(A))).isEmpty();
        assertThat(SavedEntities.in(chunks.get(FAR))).hasSize(1);
    }

    @Test
    void aCensusThatCanHoldOnlyAFewAtOnceFindsTheSame() throws IOException {
        IntStream.range(0, 40).forEach(id -> played.move(id, A));
        played.save(
                "entities",
                FAR,
                entities(
                        FAR,
                        IntStream.range(10, 30).mapToObj(id -> entity(id, FAR)).toList()));
        Path file = played.writeTo(top).resolve("entities/r.0.0.mca");
        OnDisk.zero(file, 2 * SECTOR);
        RepairScope scope = new RepairScope(top, RepairOptions.defaults());
        EntityCensus.Range range = scope.rangeOf(scope.dimensions().get(0));
        List<RegionTask> tasks = scope.tasks(BackupProof.NONE);
        Map<Path, Map<ChunkPos, BitSet>> inOne = new EntityCensus(tasks, range, StorageOptions.defaults(), 1000).take();
        assertThat(inOne.get(file).get(A).cardinality()).isEqualTo(20);
        assertThat(new EntityCensus(tasks, range, StorageOptions.defaults(), 12).take())
                .isEqualTo(inOne);
    }

    @ParameterizedTest
    @ValueSource(strings = {"playerdata", "players/data"})
    void thoseThatAreNowSavedWithAPlayerDoNotComeBack(String folder) throws IOException {
        List<CompoundTag> four = List.of(entity(1, A), entity(2, A), entity(3, A), entity(4, A));
        Path world = played.save("entities", A, entities(A, four)).writeTo(top.resolve("world"));
        CompoundTag boat = entity(1, A).put("Passengers", ListTag.of(List.of(entity(2, A))));
        CompoundTag player = new CompoundTag()
                .put("RootVehicle", new CompoundTag().put("Entity", boat))
                .put("ShoulderEntityLeft", entity(3, A));
        OnDisk.write(
                world.resolve(folder).resolve(new UUID(0, 9) + ".dat"),
                Payload.compress(Nbt.write(player), Compression.GZIP, DeflateEngine.JDK)
                        .bytes());
        OnDisk.zero(world.resolve("entities/r.0.0.mca"), 2 * SECTOR);
        assertThat(idsAfterRepairOf("entities", RepairOptions.defaults())).containsExactly(4);
    }
}
