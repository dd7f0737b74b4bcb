package chunklab.worlds.repair;

import static chunklab.worlds.repair.PlayedRegion.SECTOR;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.Tag;
import chunklab.worlds.survey.Borders;
import chunklab.worlds.survey.Discrepancy;
import chunklab.worlds.survey.WorldSurvey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a repair makes of signs outside the damaged file, and what it says where there are none. */
class UnknownsTest {
    private static final RepairOptions PLAIN = RepairOptions.defaults();
    private static final ChunkPos A = new ChunkPos(30, 1);

    @TempDir
    Path top;

    /** Three rows of finished chunks, with x from 30 to {@code lastX}. */
    private static PlayedWorld rows(int lastX) {
        PlayedWorld played = new PlayedWorld(1);
        for (int x = 30; x <= lastX; x++) {
            for (int z = 0; z < 3; z++) {
                played.saveTerrain(new ChunkPos(x, z), 0);
            }
        }
        return played;
    }

    private static int gone(RepairReport report) {
        return report.regions().stream()
                .mapToInt(one -> one.gaps().chunksGone())
                .sum();
    }

    private static List<Discrepancy.Kind> warnings(Path world) throws IOException {
        return WorldSurvey.of(world).discrepancies().stream()
                .map(Discrepancy::kind)
                .toList();
    }

    @Test
    void aFileCutBetweenRecordsThatHasLostItsHeaderIsMissedByItsFinishedChunks() throws IOException {
        PlayedWorld played = new PlayedWorld(1).saveTerrain(A, 0);
        Borders.beside(A)
                .forEach(next ->
                        played.save("region", next, played.terrain(next, 0).putString("Status", "minecraft:biomes")));
        Path backup = played.writeTo(top.resolve("backup"));
        Path world = played.writeTo(top.resolve("world"));
        OnDisk.cut(world.resolve("region/r.0.0.mca"), 5 * SECTOR);
        OnDisk.zero(world.resolve("region/r.0.0.mca"), 2 * SECTOR);

        assertThat(gone(OnDisk.repair(world, PLAIN))).isEqualTo(2);
        assertThat(warnings(world)).containsExactly(Discrepancy.Kind.GONE_BY_ESTIMATE);
        assertThat(OnDisk.repair(world, PLAIN.withBackup(backup)).isWhole()).isTrue();
        assertThat(OnDisk.differences(world, backup)).isEmpty();
    }

    @Test
    void aHoleThatTheBackupHasTooWasPruned() throws IOException {
        PlayedWorld played = new PlayedWorld(1);
        Borders.beside(A).forEach(next -> played.saveTerrain(next, 0));
        Path world = played.writeTo(top.resolve("world"));
        OnDisk.zero(world.resolve("region/r.0.0.mca"), 2 * SECTOR);

        assertThat(gone(OnDisk.repair(world, PLAIN))).isOne();
        assertThat(OnDisk.repair(world, PLAIN.withBackup(played.writeTo(top.resolve("backup"))))
                        .isWhole())
                .isTrue();
    }

    @Test
    void theBackupGivesNoPointsOfInterestToTerrainThatWasPruned() throws IOException {
        ChunkPos pruned = A.offset(1, 0);
        Path backup = rows(31).savePoints(A).savePoints(pruned).writeTo(top.resolve("backup"));
        Path world = rows(30).savePoints(A).writeTo(top.resolve("world"));
        OnDisk.cut(world.resolve("poi/r.0.0.mca"), 0);

        assertThat(OnDisk.repair(world, PLAIN.withBackup(backup)).regions())
                .flatExtracting(one -> one.restored().getOrDefault(Source.BACKUP, Set.of()))
                .containsExactly(A);
        assertThat(warnings(world)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"0, true", "20, false"})
    void chunksThatHaveGrownSinceTheBackupAreNoSignOfLossButNewOnesAre(int madeSince, boolean whole)
            throws IOException {
        PlayedWorld then = new PlayedWorld(1);
        PlayedWorld now = new PlayedWorld(1);
        for (int slot = 0; slot < 80 + madeSince; slot++) {
            ChunkPos at = new ChunkPos(slot % 32, slot / 32);
            now.saveTerrain(at, slot % 4 == 0 ? SECTOR : 0);
            if (slot >= madeSince) {
                then.saveTerrain(at, 0);
            }
        }
        Path world = now.writeTo(top.resolve("world"));
        OnDisk.zero(world.resolve("region/r.0.0.mca"), (52 + madeSince) * SECTOR);

        assertThat(OnDisk.repair(world, PLAIN.withBackup(then.writeTo(top.resolve("backup"))))
                        .isWhole())
                .isEqualTo(whole);
    }

    @ParameterizedTest
    @CsvSource({"4, 6", "18, 1"})
    void wholeRecordsUnderAnotherFilesHeaderComeBackWithoutABackup(int records, int entries) throws IOException {
        PlayedWorld played = new PlayedWorld(1);
        IntStream.range(0, records).forEach(x -> played.saveTerrain(new ChunkPos(x, 0), 0));
        IntStream.range(0, entries).forEach(x -> played.saveTerrain(new ChunkPos(40 + x, 5), 0));
        Path world = played.writeTo(top.resolve("world"));
        byte[] header = Arrays.copyOf(Files.readAllBytes(world.resolve("region/r.1.0.mca")), 2 * SECTOR);
        Files.write(world.resolve("region/r.0.0.mca"), header, StandardOpenOption.WRITE);

        assertThat(OnDisk.repair(world, PLAIN).isWhole()).isTrue();
        assertThat(OnDisk.differences(world, played.writeTo(top.resolve("before"))))
                .isEmpty();
    }

    @Test
    void entitiesBelowOneZeroedBlockOfTheHeaderAreNoSuccessUntilTheBackupShowsThatNoneWasDeleted() throws IOException {
        PlayedWorld played = new PlayedWorld(1);
        for (int x = 0; x < 9; x++) {
            ChunkPos at = new ChunkPos(x, x < 8 ? 0 : 20);
            played.saveTerrain(at, 0)
                    .save(
                            "entities",
                            at,
                            PlayedWorld.entities(
                                    at, List.of(PlayedWorld.entity(x, at).putInt("ForcedAge", 0))));
        }
        Path backup = played.writeTo(top.resolve("backup"));
        Path world = played.writeTo(top.resolve("world"));
        OnDisk.zero(world.resolve("entities/r.0.0.mca"), 512);

        assertThat(OnDisk.repair(world, PLAIN).isWhole()).isFalse();
        assertThat(OnDisk.repair(world, PLAIN.withBackup(backup)).isWhole()).isTrue();
        assertThat(OnDisk.differences(world, backup)).isEmpty();
    }

    @Test
    void anEmptyFileBesideFinishedChunksIsALossThatAnOlderBackupDoesNotMakeGood() throws IOException {
        Path backup = rows(30).writeTo(top.resolve("backup"));
        Path world = rows(33).writeTo(top.resolve("world"));
        OnDisk.cut(world.resolve("region/r.0.0.mca"), 0);

        assertThat(warnings(world)).containsExactly(Discrepancy.Kind.EMPTIED);
        assertThat(gone(OnDisk.repair(world, PLAIN))).isOne();
        assertThat(gone(OnDisk.repair(world, PLAIN.withBackup(backup)))).isOne();
        assertThat(OnDisk.repair(world, PLAIN.withDrop(true)).isWhole()).isTrue();
        assertThat(warnings(world)).isEmpty();
    }

    @Test
    void withoutAnySignOfLossEveryRunSaysWhatIsUnknownUntilADrop() throws IOException {
        Path world = rows(31).move(1, A).kill(1).writeTo(top);
        OnDisk.zero(world.resolve("region/r.0.0.mca"), 2 * SECTOR);
        OnDisk.zero(world.resolve("entities/r.0.0.mca"), 2 * SECTOR);

        RepairReport report = OnDisk.repair(world, PLAIN);
        assertThat(report.isWhole()).isTrue();
        assertThat(report.regions())
                .extracting(one -> one.count(Remark.UNCERTAIN_ENTITIES))
                .containsExactly(0, 1);
        assertThat(OnDisk.repair(world, PLAIN).regions())
                .extracting(one -> one.count(Remark.UNKNOWN_SLOTS))
                .containsExactly(1018, 1023);
        OnDisk.repair(world, PLAIN.withDrop(true));
        assertThat(OnDisk.repair(world, PLAIN).regions()).isEmpty();
    }

    @Test
    void aFewRecordsWithoutLocationsInTheWorldAndTheBackupAreNoSuccessIfWhatTheyHoldNeverDespawns() throws IOException {
        PlayedWorld played = rows(31).savePoints(A).move(1, A.offset(2, 0)).kill(1);
        played.save(
                "entities",
                A,
                PlayedWorld.entities(A, List.of(PlayedWorld.entity(2, A).putInt("ForcedAge", 0))));
        Path world = played.saveTerrain(A.offset(2, 0), 0).writeTo(top.resolve("world"));
        Path backup = played.writeTo(top.resolve("backup"));
        for (String name : List.of("poi/r.0.0.mca", "entities/r.0.0.mca")) {
            OnDisk.zero(world.resolve(name), SECTOR);
            OnDisk.zero(backup.resolve(name), SECTOR);
        }

        assertThat(OnDisk.repair(world, PLAIN.withBackup(backup)).regions())
                .filteredOn(one -> !one.isWhole())
                .extracting(RegionOutcome::file)
                .containsExactly(world.resolve("entities/r.0.0.mca"), world.resolve("poi/r.0.0.mca"));
        assertThat(OnDisk.repair(world, PLAIN.withDrop(true)).isWhole()).isTrue();
    }

    @ParameterizedTest
    @CsvSource({
        "inhabited, false, true",
        "clocks, false, true",
        "animals, false, true",
        "nothing, false, false",
        "inhabited, true, true",
        "clocks, true, true",
        "nothing, true, false"
    })
    void aBackupOfTheSameSeedAndNameIsRefusedIfItHasAnotherPast(String differing, boolean oldLayout, boolean refused)
            throws IOException {
        PlayedWorld own = new PlayedWorld(1);
        PlayedWorld twin = new PlayedWorld(1);
        for (int x = 0; x < 6; x++) {
            ChunkPos at = new ChunkPos(x, 0);
            own.save(
                    "region",
                    at,
                    own.terrain(at, 0)
                            .put("LastUpdate", new Tag.LongTag(100))
                            .put("InhabitedTime", new Tag.LongTag(50)));
            boolean ahead = differing.equals("clocks") && x % 2 == 0;
            CompoundTag theirs = twin.terrain(at, 0)
                    .put("LastUpdate", new Tag.LongTag(ahead ? 110 : 90))
                    .put("InhabitedTime", new Tag.LongTag(ahead || differing.equals("inhabited") ? 60 : 40));
            twin.save(
                    "region",
                    at,
                    oldLayout ? new CompoundTag().putInt("DataVersion", 2730).put("Level", theirs) : theirs);
            own.save(
                    "entities",
                    at,
                    PlayedWorld.entities(at, List.of(PlayedWorld.entity(x, at).putInt("ForcedAge", 1))));
            twin.save(
                    "entities",
                    at,
                    PlayedWorld.entities(
                            at,
                            List.of(PlayedWorld.entity(differing.equals("animals") ? 9 + x : x, at)
                                    .putInt("ForcedAge", 0))));
        }
        Path world = own.writeTo(top.resolve("world"));
        RepairOptions options = PLAIN.withBackup(twin.writeTo(top.resolve("backup/world")));

        if (refused) {
            assertThatThrownBy(() -> WorldRepair.run(world, options))
                    .isInstanceOfSatisfying(
                            BackupRefusedException.class,
                            why -> assertThat(why.refusal()).isEqualTo(Refusal.OTHER_PAST));
        } else {
            assertThat(WorldRepair.run(world, options).backups()).hasSize(1);
        }
    }
}
