package chunklab.worlds.repair;

import static chunklab.worlds.repair.PlayedRegion.SECTOR;
import static chunklab.worlds.repair.PlayedWorld.CHUNKS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.Nbt;
import chunklab.region.RegionFile;
import chunklab.worlds.survey.Area;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A world with a backup: which version wins, what is said to be gone, and which backups are refused. */
class SourcesTest {
    private static final ChunkPos A = CHUNKS.get(0);
    private static final RepairOptions PLAIN = RepairOptions.defaults();

    @TempDir
    Path top;

    private final PlayedWorld played = PlayedWorld.settled(1);
    private Path world;
    private Path terrain;
    private Path backup;
    private RepairOptions fromBackup;

    @BeforeEach
    void writeBoth() throws IOException {
        world = played.writeTo(top.resolve("server/world"));
        terrain = world.resolve("region/r.0.0.mca");
        backup = played.writeTo(top.resolve("backup/world"));
        fromBackup = PLAIN.withBackup(backup);
    }

    private void assertComesBackWhole(RepairOptions options) throws IOException {
        RepairReport report = OnDisk.repair(world, options);
        assertThat(report.isWhole()).as("%s", report.regions()).isTrue();
        assertThat(OnDisk.differences(world, backup)).isEmpty();
    }

    private int goneAfter(RepairOptions options) throws IOException {
        return OnDisk.repair(world, options).regions().stream()
                .mapToInt(region -> region.gaps().chunksGone())
                .sum();
    }

    private void assertIsRefused(Path given, Refusal refusal) throws IOException {
        Map<Path, ByteBuffer> before = OnDisk.contents(world);
        assertThatThrownBy(() -> WorldRepair.run(world, PLAIN.withBackup(given).withDrop(true)))
                .isInstanceOfSatisfying(
                        BackupRefusedException.class,
                        refused -> assertThat(refused.refusal()).isEqualTo(refusal));
        assertThat(OnDisk.contents(world)).isEqualTo(before);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aNewerBackupBeatsALeftoverEvenOneThatAnEarlierRunHasListed(boolean earlierRun) throws IOException {
        played.saveTerrain(A, 0).move(0, A).savePoints(A).writeTo(backup);
        played.writeTo(world);
        for (String store : PlayedWorld.STORES) {
            OnDisk.garble(world, store, A);
        }
        if (earlierRun) {
            assertThat(OnDisk.repair(world, PLAIN).regions())
                    .hasSize(3)
                    .allMatch(one -> one.mayBeOlder().contains(A));
        }
        assertComesBackWhole(fromBackup);
    }

    @Test
    void aDoubtOutlastsTheRewritingOfItsFile() throws IOException {
        played.saveTerrain(A, 0).writeTo(backup);
        played.writeTo(world);
        OnDisk.garble(world, "region", A);
        OnDisk.repair(world, PLAIN);
        try (RegionFile file = RegionFile.open(terrain)) {
            file.recreate(chunk -> Optional.empty());
        }

        assertComesBackWhole(fromBackup);
    }

    @Test
    void anOldRecordUnderTheStubOfALostSidecarDoesNotPassForItsLastVersion() throws IOException {
        OnDisk.change(
                terrain,
                bytes -> ByteBuffer.wrap(bytes)
                        .putInt(2 * SECTOR, 1)
                        .put(2 * SECTOR + 4, (byte) 0x82)
                        .array());
        played.saveTerrain(A, 0).writeTo(backup);

        assertComesBackWhole(fromBackup);
    }

    @Test
    void aChunkThatTheGameHasSavedSinceARepairNoLongerCompetes() throws IOException {
        OnDisk.zero(terrain, 2 * SECTOR);
        OnDisk.repair(world, PLAIN);
        CompoundTag since = played.terrain(A, 10);
        try (RegionFile file = RegionFile.open(terrain)) {
            file.write(A, Nbt.write(since));
        }
        played.saveTerrain(A, 0).writeTo(backup);
        OnDisk.repair(world, fromBackup);
        assertThat(OnDisk.chunks(world, "region")).containsEntry(A, since);
    }

    @Test
    void chunksThatAreGoneAreCountedUntilABackupHasThemAll() throws IOException {
        played.regionOf("region", A).delete(CHUNKS.get(1), 0);
        Path lacking = played.writeTo(top.resolve("lacking"));
        Path without = played.writeTo(top.resolve("without"));
        Files.delete(without.resolve("region/r.0.0.mca"));
        OnDisk.zero(terrain, 6 * SECTOR);
        assertThat(goneAfter(PLAIN)).isEqualTo(4);
        assertThat(goneAfter(PLAIN.withBackup(without))).isEqualTo(4);
        assertThat(goneAfter(PLAIN.withBackup(lacking))).isEqualTo(1);
        assertComesBackWhole(fromBackup);
    }

    @Test
    void theTailsOfOldVersionsAreNoSignOfLoss() throws IOException {
        played.saveTerrain(A, 9000)
                .saveTerrain(CHUNKS.get(1), 9000)
                .saveTerrain(A, 0)
                .saveTerrain(CHUNKS.get(2), 0)
                .saveTerrain(CHUNKS.get(3), 5000)
                .writeTo(backup);
        played.writeTo(world);
        OnDisk.zero(terrain, 2 * SECTOR);
        assertComesBackWhole(PLAIN);
    }

    @Test
    void aBackupWhoseHeaderIsWipedStillGivesItsRecords() throws IOException {
        Path sound = played.writeTo(top.resolve("sound"));
        OnDisk.cut(terrain, 5 * SECTOR);
        OnDisk.zero(backup.resolve("region/r.0.0.mca"), 2 * SECTOR);
        backup = sound;
        assertComesBackWhole(fromBackup);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 100, 5000})
    void aFileThatIsCutInsideItsHeaderIsALossUntilTheBackupComes(int length) throws IOException {
        OnDisk.cut(terrain, length);
        assertThat(OnDisk.repair(world, PLAIN).isWhole()).isFalse();
        assertComesBackWhole(fromBackup);
    }

    @ParameterizedTest
    @CsvSource({"poi, false", "poi, true", "entities, false", "entities, true"})
    void aBackupOfAFewRecordsThatHasLostItsLocationsStillGivesThemInEitherOrder(String store, boolean earlierRun)
            throws IOException {
        String name = PlayedWorld.nameOf(store, A);
        OnDisk.zero(world.resolve(name), 3 * SECTOR);
        OnDisk.zero(backup.resolve(name), SECTOR);
        if (earlierRun) {
            assertThat(OnDisk.repair(world, PLAIN).isWhole()).isFalse();
        }
        backup = played.writeTo(top.resolve("sound"));
        assertComesBackWhole(fromBackup);
    }

    @Test
    void aRollBackTellsLostLocationsFromDeletedEntitiesByTheirTimestamps() throws IOException {
        played.kill(0).kill(1).kill(3).kill(4).writeTo(backup);
        Path sound = played.writeTo(top.resolve("sound"));
        played.move(0, A).writeTo(world);
        OnDisk.zero(backup.resolve("poi/r.0.0.mca"), SECTOR);
        assertThat(WorldRepair.run(world, fromBackup.withArea(Area.between(A, A)))
                        .isWhole())
                .isTrue();
        assertThat(OnDisk.differences(world, sound)).isEmpty();
    }

    @Test
    void aHeaderThatNothingBearsOutHidesNeitherTheChunksOfTheBackupNorItsOwnLoss() throws IOException {
        ChunkPos since = new ChunkPos(5, 5);
        OnDisk.write(terrain, new PlayedWorld(1).saveTerrain(since, 0).files().get("region/r.0.0.mca"));
        OnDisk.cut(terrain, 2 * SECTOR);
        assertThat(OnDisk.repair(world, fromBackup).damaged())
                .singleElement()
                .matches(one -> one.chunk().equals(since));
        assertThat(OnDisk.differences(world, backup)).isEmpty();
    }

    @Test
    void aPrunedChunkStaysAwayFromACutFileThatSharesAnEntryWithItsBackup() throws IOException {
        played.regionOf("region", A).delete(A, 0);
        backup = played.writeTo(top.resolve("pruned"));
        played.writeTo(world);
        OnDisk.cut(terrain, 2 * SECTOR);
        assertComesBackWhole(fromBackup);
    }

    @Test
    void aMissingFileOfTerrainComesBackIfItsEntitiesAreStillThere() throws IOException {
        Files.delete(terrain);
        assertComesBackWhole(fromBackup.withDrop(true));
    }

    @Test
    void aDropRemovesWhatAPrunerLeftOfTheTerrain() throws IOException {
        Files.delete(terrain);
        assertThat(OnDisk.repair(world, PLAIN).regions())
                .extracting(one -> one.count(Remark.WITHOUT_TERRAIN))
                .containsExactly(4, 4);
        assertThat(OnDisk.repair(world, PLAIN.withDrop(true)).regions())
                .extracting(one -> one.dropped().size())
                .containsExactly(4, 4);
        assertThat(OnDisk.allChunks(world))
                .allMatch(store -> store.keySet().stream().allMatch(chunk -> chunk.x() > 31));
    }

    @Test
    void aBackupIsKnownByItsContentsAndNotByItsName() throws IOException {
        OnDisk.cut(terrain, 5 * SECTOR);
        backup = Files.move(backup, top.resolve("backup/survival"));
        PlayedWorld.settled(2).writeTo(top.resolve("backup/world"));
        assertComesBackWhole(PLAIN.withBackup(top.resolve("backup")).withDrop(true));
    }

    @Test
    void aBackupWithoutASeedProvesItselfByItsChunksThoughAllWereSavedSince() throws IOException {
        CHUNKS.forEach(chunk -> played.saveTerrain(chunk, 0));
        played.writeTo(world);
        OnDisk.cut(terrain, 2 * SECTOR);
        assertThat(OnDisk.repair(world, PLAIN.withBackup(backup.resolve("region")))
                        .isWhole())
                .isTrue();
    }

    @Test
    void anotherSeedOrOtherChunksOrNeitherToGoByAreRefused() throws IOException {
        OnDisk.zero(terrain, 4 * SECTOR);
        Path other = PlayedWorld.settled(2).writeTo(top.resolve("other/world"));
        assertIsRefused(other, Refusal.OTHER_SEED);
        OnDisk.writeDat(other.resolve("level.dat"), played.levelDat());
        assertIsRefused(other, Refusal.OTHER_CHUNKS);
        Path apart = new PlayedWorld(1).saveTerrain(A.offset(-5, 0), 0).writeTo(top.resolve("apart"));
        Files.delete(apart.resolve("level.dat"));
        assertIsRefused(apart, Refusal.NO_EVIDENCE);
        assertIsRefused(top.resolve("server"), Refusal.HOLDS_THE_WORLD);
    }

    @Test
    void aBackupWhoseChunksThisWorldsGameCannotLoadIsRefusedDespiteItsSeed() throws IOException {
        PlayedWorld newer = new PlayedWorld(1);
        newer.save("region", A, newer.terrain(A, 0).putInt("DataVersion", 5023));
        assertIsRefused(newer.writeTo(top.resolve("newer")), Refusal.OTHER_CHUNKS);
    }

    @Test
    void aFewWordsInPlaceOfAFileAreNoEntries() throws IOException {
        Files.writeString(terrain, "404 Not Found");
        assertThat(OnDisk.repair(world, PLAIN).isWhole()).isFalse();
        assertComesBackWhole(fromBackup);
    }

    @Test
    void oneFileOfAnotherWorldInATrueBackupIsNotUsed() throws IOException {
        PlayedWorld other = new PlayedWorld(2);
        for (int x = 0; x < 24; x++) {
            played.saveTerrain(new ChunkPos(x, 0), 0)
                    .saveTerrain(new ChunkPos(x, -1), 0)
                    .saveTerrain(new ChunkPos(x, 32), 0);
            other.saveTerrain(new ChunkPos(x, 32), 0);
        }
        played.writeTo(world);
        played.writeTo(backup);
        OnDisk.write(backup.resolve("region/r.0.1.mca"), other.files().get("region/r.0.1.mca"));
        OnDisk.garble(world, "region", new ChunkPos(0, 32));
        RepairReport report = OnDisk.repair(world, fromBackup.withDrop(true));
        assertThat(report.regions())
                .singleElement()
                .matches(one -> !one.rewritten() && one.count(Remark.BACKUP_DIFFERS) == 1);
    }
}
