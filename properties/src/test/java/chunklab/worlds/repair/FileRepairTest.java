package chunklab.worlds.repair;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.Tag;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileRepairTest {
    private static final String PLAYER = "playerdata/00000000-0000-4000-8000-000000000001.dat";

    @TempDir
    Path top;

    private final PlayedWorld played = new PlayedWorld(1).saveTerrain(new ChunkPos(0, 0), 0);
    private Path world;
    private Path backup;
    private RepairOptions fromBackup;

    @BeforeEach
    void writeBoth() throws IOException {
        world = played.writeTo(top.resolve("world"));
        backup = played.writeTo(top.resolve("backup"));
        fromBackup = RepairOptions.defaults().withBackup(backup);
    }

    private CompoundTag levelAt(long time) {
        CompoundTag level = played.levelDat();
        level.getCompound("Data").orElseThrow().put("Time", new Tag.LongTag(time));
        return level;
    }

    private static void writePlayer(Path file, int day) throws IOException {
        OnDisk.writeDat(
                file,
                new CompoundTag().putInt("DataVersion", PlayedWorld.VERSION).putInt("XpLevel", day));
        Files.setLastModifiedTime(file, FileTime.from(Instant.EPOCH.plus(Duration.ofDays(20_000 + day))));
    }

    private List<Optional<Source>> sourcesOf(RepairOptions options) throws IOException {
        return OnDisk.repair(world, options).files().stream()
                .map(FileOutcome::from)
                .toList();
    }

    @ParameterizedTest
    @CsvSource({"5,false", "5,true", "20,false", "20,true"})
    void theNewerOfTheOldCopyAndTheBackupsWinsInAnyOrderOfRuns(int savedAt, boolean earlierRun) throws IOException {
        CompoundTag seedless = levelAt(30);
        seedless.getCompound("Data").orElseThrow().remove("WorldGenSettings");
        OnDisk.writeDat(world.resolve("level.dat"), seedless);
        OnDisk.writeDat(world.resolve("level.dat_old"), levelAt(10));
        OnDisk.writeDat(backup.resolve("level.dat"), levelAt(savedAt));
        OnDisk.write(world.resolve(PLAYER), new byte[60]);
        writePlayer(world.resolve(PLAYER + "_old"), 10);
        writePlayer(backup.resolve(PLAYER), savedAt);
        if (earlierRun) {
            assertThat(sourcesOf(RepairOptions.defaults())).hasSize(2).containsOnly(Optional.of(Source.OLD_COPY));
        }
        assertThat(OnDisk.repair(world, fromBackup).isWhole()).isTrue();
        for (String name : List.of("level.dat", PLAYER)) {
            assertThat(world.resolve(name))
                    .hasSameBinaryContentAs(savedAt > 10 ? backup.resolve(name) : world.resolve(name + "_old"));
        }
    }

    @Test
    void savedDataStaysDamagedEvenByADropUntilABackupHasASoundCopy() throws IOException {
        Path file = OnDisk.write(world.resolve("data/somemod.dat"), new byte[0]);
        Path saved = OnDisk.write(backup.resolve("data/somemod.dat"), new byte[0]);
        assertThat(OnDisk.repair(world, fromBackup.withDrop(true)).isWhole()).isFalse();
        OnDisk.writeDat(saved, new CompoundTag().put("data", new CompoundTag()));
        assertThat(sourcesOf(fromBackup)).containsExactly(Optional.of(Source.BACKUP));
        assertThat(file).hasSameBinaryContentAs(saved);
    }

    @Test
    void missingSettingsOfTheSeedComeFromABackupThatProvesItselfByItsChunks() throws IOException {
        String settings = "data/minecraft/world_gen_settings.dat";
        CompoundTag level = played.levelDat();
        CompoundTag data = level.getCompound("Data").orElseThrow();
        OnDisk.writeDat(backup.resolve(settings), new CompoundTag().put("data", data.get("WorldGenSettings")));
        data.remove("WorldGenSettings").putInt("DataVersion", 4903);
        OnDisk.writeDat(world.resolve("level.dat"), level);
        OnDisk.writeDat(backup.resolve("level.dat"), level);
        assertThat(sourcesOf(fromBackup)).containsExactly(Optional.of(Source.BACKUP));
        assertThat(world.resolve(settings)).hasSameBinaryContentAs(backup.resolve(settings));
    }

    @Test
    void theLevelDatOfAnOlderGameComesBackAndIsNoSuccess() throws IOException {
        OnDisk.write(world.resolve("level.dat"), new byte[0]);
        CompoundTag older = played.levelDat();
        older.getCompound("Data").orElseThrow().putInt("DataVersion", 3218);
        OnDisk.writeDat(backup.resolve("level.dat"), older);

        RepairReport report = OnDisk.repair(world, fromBackup);

        assertThat(report.isWhole()).isFalse();
        assertThat(report.files()).extracting(FileOutcome::obstacle).containsExactly(Optional.of(Remark.OLDER_GAME));
    }

    @Test
    void anotherWorldsLevelDatNeverReplacesOneThatCannotBeRead() throws IOException {
        OnDisk.write(world.resolve("level.dat"), new byte[0]);
        Path other = new PlayedWorld(2).saveTerrain(new ChunkPos(0, 0), 0).writeTo(top.resolve("other/world"));
        assertThatThrownBy(() -> WorldRepair.run(world, RepairOptions.defaults().withBackup(other)))
                .isInstanceOf(BackupRefusedException.class);
        assertThat(sourcesOf(fromBackup)).containsExactly(Optional.of(Source.BACKUP));
    }
}
