package chunklab.worlds.repair;

import static chunklab.worlds.repair.PlayedWorld.CHUNKS;
import static org.assertj.core.api.Assertions.assertThat;

import chunklab.grid.ChunkPos;
import chunklab.worlds.survey.Area;
import chunklab.worlds.survey.DamagedChunk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AreaRepairTest {
    private static final ChunkPos A = CHUNKS.get(0);
    private static final ChunkPos B = CHUNKS.get(1);
    private static final ChunkPos OUTSIDE = CHUNKS.get(3);
    private static final RepairOptions AREA = RepairOptions.defaults().withArea(Area.between(A.offset(-1, 0), B));

    @TempDir
    Path top;

    private final PlayedWorld played = PlayedWorld.settled(1);
    private Path backup;

    @BeforeEach
    void takeTheBackup() throws IOException {
        backup = played.writeTo(top.resolve("backup"));
    }

    private Path world() throws IOException {
        return played.writeTo(top.resolve("world"));
    }

    @Test
    void anAreaIsRolledBackWithItsEntitiesAndPointsOfInterestAndNothingElseIs() throws IOException {
        played.saveTerrain(A, 9000)
                .kill(0)
                .move(50, B)
                .savePoints(A)
                .savePoints(B)
                .saveTerrain(OUTSIDE, 0);
        Path world = world();
        assertThat(OnDisk.repair(world, AREA.withBackup(backup)).isWhole()).isTrue();
        assertThat(OnDisk.differences(world, backup)).containsExactly("region " + OUTSIDE + " differs");
    }

    @Test
    void anEntityThatHasLeftTheAreaIsNotRolledBackIntoIt() throws IOException {
        played.move(0, OUTSIDE);
        Path world = world();
        OnDisk.repair(world, AREA.withBackup(backup));
        assertThat(OnDisk.entityIds(OnDisk.chunks(world, "entities").values())).containsExactly(0, 1, 2, 3, 4, 5);
    }

    @Test
    void whatWasRolledBackStaysSoWhenTheHeaderIsLostLater() throws IOException {
        played.saveTerrain(A, 0).saveTerrain(A, 9000);
        Path world = world();
        OnDisk.repair(world, AREA.withBackup(backup));
        OnDisk.zero(world.resolve("region/r.0.0.mca"), 8192);
        assertThat(OnDisk.repair(world, RepairOptions.defaults()).isWhole()).isTrue();
        assertThat(OnDisk.differences(world, backup)).isEmpty();
    }

    @Test
    void aChunkThatTheBackupLacksStaysAndIsNamedUnlessItMayBeDropped() throws IOException {
        ChunkPos later = A.offset(-1, 0);
        played.saveTerrain(later, 0).move(50, later);
        Path world = world();
        RepairReport report = OnDisk.repair(world, AREA.withBackup(backup));
        assertThat(report.regions())
                .singleElement()
                .matches(one -> one.count(Remark.NOT_IN_BACKUP) == 1 && !one.isWhole());
        assertThat(OnDisk.differences(world, backup)).hasSize(2);
        assertThat(OnDisk.repair(world, AREA.withBackup(backup).withDrop(true)).isWhole())
                .isTrue();
        assertThat(OnDisk.differences(world, backup)).isEmpty();
    }

    @Test
    void aDropRemovesTheAreaFromAllThreeStoresAndNoDamagedChunkOutsideIt() throws IOException {
        Path world = world();
        OnDisk.garble(world, "region", OUTSIDE);
        assertThat(OnDisk.repair(world, AREA.withDrop(true)).damaged())
                .extracting(DamagedChunk::chunk)
                .containsExactly(OUTSIDE);
        assertThat(OnDisk.differences(world, backup)).hasSize(5).allMatch(line -> line.endsWith("is missing"));
    }

    @Test
    void aPathToTheEntitiesAloneLeavesTheTerrain() throws IOException {
        Path world = world();
        OnDisk.repair(world.resolve("entities"), AREA.withDrop(true));
        assertThat(OnDisk.differences(world, backup)).containsExactly("entities " + A + " is missing");
    }

    @Test
    void aStoreThatIsGoneIsMadeAgain() throws IOException {
        played.regions.keySet().removeIf(name -> name.startsWith("poi"));
        Path world = world();
        OnDisk.repair(world, AREA.withBackup(backup));
        assertThat(OnDisk.chunks(world, "poi")).containsOnlyKeys(A);
    }

    @Test
    void entitiesStayIfTheBackupHasNoFolderOfThem() throws IOException {
        Path sound = played.writeTo(top.resolve("sound"));
        Files.move(backup.resolve("entities"), top.resolve("not copied"));
        Path world = world();

        assertThat(OnDisk.repair(world, AREA.withBackup(backup)).isWhole()).isFalse();
        assertThat(OnDisk.differences(world, sound)).isEmpty();
    }

    @Test
    void entitiesStayIfTheBackupIsOfTheTerrainAlone() throws IOException {
        played.saveTerrain(A, 0);
        Path world = world();
        assertThat(OnDisk.repair(world, AREA.withBackup(backup.resolve("region")))
                        .isWhole())
                .isFalse();
        assertThat(OnDisk.differences(world, backup)).isEmpty();
    }
}
