package chunklab.cli;

import static chunklab.cli.SmallWorlds.change;
import static chunklab.cli.SmallWorlds.contentsOf;
import static chunklab.cli.SmallWorlds.garble;
import static chunklab.cli.SmallWorlds.region;
import static chunklab.cli.SmallWorlds.rows;
import static chunklab.cli.SmallWorlds.terrain;
import static chunklab.cli.SmallWorlds.world;
import static org.assertj.core.api.Assertions.assertThat;

import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.Nbt;
import chunklab.region.RegionFile;
import chunklab.store.WorldLock;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RepairCommandTest {
    @TempDir
    Path top;

    private static List<ChunkPos> chunksOf(Path path) throws IOException {
        try (RegionFile file = RegionFile.open(path)) {
            return file.chunks();
        }
    }

    @Test
    void aDryRunSaysWhatARunDoesAndASecondRunChangesNothing() throws IOException {
        Path world = top.resolve("world");
        Path file = world(world, "region");
        change(file, bytes -> bytes.putInt(0, 0x101));
        garble(file, 1);
        garble(file, 2);
        garble(world(top.resolve("monday"), "dimensions/minecraft/overworld/region"), 2);
        Map<Path, ByteBuffer> before = contentsOf(top);
        Cli dry = Cli.run("repair", world, "--from", top.resolve("monday"), "--json", "--dry-run")
                .exits(1);
        assertThat(contentsOf(top)).isEqualTo(before);

        Cli run = Cli.run("repair", world, "--from", top.resolve("monday"), "--json")
                .exits(1);
        assertThat(run.out()).isEqualTo(dry.out().replaceFirst("true", "false"));
        assertThat(rows(run.json().get("repaired"), "file", "x", "z", "from"))
                .containsExactly("region/r.0.0.mca 0 0 file", "region/r.0.0.mca 1 0 backup");
        assertThat(rows(run.json().get("damaged"), "x", "code")).containsExactly("2 garbled");
        Map<Path, ByteBuffer> after = contentsOf(top);
        assertThat(after).containsEntry(world.resolve("region/unreadable/r.0.0.mca.1"), before.get(file));

        assertThat(Cli.run("repair", world, "--from", top.resolve("monday"))
                        .exits(1)
                        .out())
                .contains("--drop");
        assertThat(contentsOf(top)).isEqualTo(after);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "region", "region/r.0.0.mca"})
    void aDroppedChunkTakesItsEntitiesAndPointsOfInterestWithIt(String given) throws IOException {
        List<Path> files = List.of(
                world(top, "region"),
                region(top.resolve("entities"), SmallWorlds::entities),
                region(top.resolve("poi"), x -> new CompoundTag()));
        garble(files.get(0), 1);
        Cli.run("repair", top.resolve(given), "--drop").exits(0);
        Cli.run("repair", top, "--unlisted").exits(0);
        for (Path file : files) {
            assertThat(chunksOf(file)).containsExactly(new ChunkPos(0, 0), new ChunkPos(2, 0));
        }
        assertThat(Cli.run("inspect", top).exits(0).out()).contains("no damage.");
    }

    @Test
    void droppedEntitiesLeaveTheirTerrain() throws IOException {
        Path terrain = world(top, "region");
        garble(region(top.resolve("entities"), SmallWorlds::entities), 1);
        Cli.run("repair", top, "--drop").exits(0);
        assertThat(chunksOf(terrain)).hasSize(3);
    }

    @Test
    void whatCannotBePlacedOrMayHaveBeenDeletedIsSaid() throws IOException {
        change(world(top, "region"), bytes -> bytes.put(0, new byte[8192]));
        change(region(top.resolve("entities"), SmallWorlds::entities), bytes -> bytes.put(0, new byte[4096]));
        change(region(top.resolve("poi"), x -> new CompoundTag()), bytes -> bytes.put(0, new byte[8192]));
        assertThat(Cli.run("repair", top).exits(1).out())
                .contains(
                        "Repaired 3 chunks",
                        "poi/r.0.0.mca: 3 whole records cannot be placed",
                        "entities/r.0.0.mca: the whole records of 3 chunks have empty slots");
    }

    @Test
    void aBackupOfAnotherWorldOrDimensionIsNeverUsed() throws IOException {
        Path server = top.resolve("server");
        garble(world(server.resolve("world"), "region"), 0);
        garble(world(server.resolve("creative"), "region"), 1);
        garble(world(server.resolve("creative"), "DIM-1/region"), 2);
        Files.writeString(server.resolve("server.properties"), "");
        world(top.resolve("creative"), "region");
        JsonNode json = Cli.run("repair", server, "--from", top.resolve("creative"), "--json")
                .exits(1)
                .json();
        assertThat(rows(json.get("repaired"), "file", "x")).containsExactly("creative/region/r.0.0.mca 1");
        assertThat(json.get("notes")).hasSize(2);
    }

    @Test
    void aBackupMayBeOneFileOrLieInTheServersFolderAndIsOnlyRead() throws IOException {
        Path file = world(top.resolve("world"), "region");
        garble(file, 0);
        garble(world(top.resolve("backups/world"), "region"), 1);
        garble(world(top.resolve("backups/world_nether"), "DIM-1/region"), 1);
        Map<Path, ByteBuffer> before = contentsOf(top.resolve("backups"));
        Cli.run("repair", top, "--from", top.resolve("backups/world"), "--drop").exits(0);
        assertThat(contentsOf(top.resolve("backups"))).isEqualTo(before);
        assertThat(chunksOf(file)).hasSize(3);
        garble(file, 2);
        Cli.run("repair", file, "--from", region(top, SmallWorlds::terrain)).exits(0);
        Cli.run("repair", file, "--from", top.resolve("world")).isRefused("name the backup alone");
    }

    @Test
    void nothingIsDroppedWhileItIsUnclearWhichBackupIsMeant() throws IOException {
        Path file = world(top.resolve("world"), "region");
        garble(file, 0);
        world(top.resolve("backups/monday/world"), "region");
        world(top.resolve("backups/tuesday/world"), "region");
        Cli.run("repair", top.resolve("world"), "--from", top.resolve("backups"), "--drop")
                .isRefused("several");
        assertThat(chunksOf(file)).hasSize(3);
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void terrainIsNotDroppedWithoutItsEntities() throws IOException {
        Path file = world(top.resolve("world"), "region");
        garble(file, 0);
        Files.createSymbolicLink(
                Files.createDirectory(top.resolve("world/entities")).resolve("r.0.0.mca"),
                region(top.resolve("elsewhere"), SmallWorlds::entities));
        assertThat(Cli.run("repair", top.resolve("world"), "--drop").exits(1).out())
                .contains("has nothing dropped");
        assertThat(chunksOf(file)).hasSize(3);
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aFileThatIsLeftAloneIsNotSaidToHaveNoRecord() throws IOException {
        Path file = region(top.resolve("elsewhere"), SmallWorlds::terrain);
        change(file, bytes -> bytes.put(0, new byte[8192]));
        Files.createSymbolicLink(Files.createDirectory(top.resolve("region")).resolve("r.0.0.mca"), file);
        assertThat(Cli.run("repair", top.resolve("region")).exits(1).out())
                .contains("it is a link")
                .doesNotContain("--drop");
    }

    @Test
    void aLooseFileMendsOnlyTheStoreThatItIsFrom() throws IOException {
        List<Path> files = List.of(
                world(top.resolve("world"), "region"), region(top.resolve("world/entities"), SmallWorlds::entities));
        List<Path> loose = List.of(
                region(top.resolve("a"), SmallWorlds::terrain), region(top.resolve("b"), SmallWorlds::entities));
        for (int own = 0; own < 2; own++) {
            garble(files.get(own), 0);
            Cli.run("repair", files.get(own), "--from", loose.get(1 - own)).exits(1);
            Cli.run("repair", files.get(own), "--from", loose.get(own)).exits(0);
        }
    }

    @Test
    void aRegionOfNoBytesIsRestoredAndAMissingOneByTheAreaThatIsAdvised() throws IOException {
        Path world = top.resolve("world");
        Path backup = top.resolve("monday");
        Path file = world(world, "region");
        world(backup, "region");
        for (Path copy : List.of(world, backup)) {
            try (RegionFile shared = RegionFile.open(copy.resolve("region/r.1.0.mca"))) {
                shared.write(new ChunkPos(32, 0), Nbt.write(SmallWorlds.terrain(32)));
            }
        }
        Files.write(file, new byte[0]);
        Cli.run("repair", world, "--from", backup).exits(0);
        assertThat(chunksOf(file)).hasSize(3);
        Files.delete(file);
        assertThat(Cli.run("repair", world, "--from", backup).exits(0).out()).contains("--chunks 0,0:31,31");
        assertThat(file).doesNotExist();
        Cli.run("repair", world, "--from", backup, "--chunks", "0,0:31,31").exits(0);
        assertThat(chunksOf(file)).hasSize(3);
    }

    @Test
    void chunksThatAreGoneAreCountedAndInspectWarnsOfThemUntilTheyAreDropped() throws IOException {
        change(world(top, "region"), bytes -> bytes.put(0, new byte[4 * 4096]));
        assertThat(rows(Cli.run("repair", top, "--json").exits(1).json().get("lost"), "file", "chunks", "exact"))
                .containsExactly("region/r.0.0.mca 2 false");
        Cli.run("repair", top).exits(1);
        assertThat(Cli.run("inspect", top, "--strict", "--json")
                        .exits(1)
                        .json()
                        .get("notes")
                        .toString())
                .contains("region/r.0.0.mca");
        Cli.run("repair", top, "--drop").exits(0);
        Cli.run("inspect", top, "--strict").exits(0);
    }

    @Test
    void anAreaIsNamedInChunksOrBlocksOfADimensionAndNeedsABackupOrADrop() throws IOException {
        Path overworld = world(top, "region");
        Path nether = world(top, "DIM-1/region");
        Cli.run("repair", top, "--chunks", "1,0").isRefused("--drop");
        Cli.run("repair", top, "--blocks", "17,3", "--dimension", "the_nether", "--drop")
                .exits(0);
        Cli.run("repair", top, "--chunks", "-5,-5:0,0", "--drop").exits(0);
        assertThat(chunksOf(nether)).containsExactly(new ChunkPos(0, 0), new ChunkPos(2, 0));
        assertThat(chunksOf(overworld)).containsExactly(new ChunkPos(1, 0), new ChunkPos(2, 0));
    }

    @Test
    void aWorldInUseIsRefusedButADryRunIsNot() throws IOException {
        change(world(top, "region"), bytes -> bytes.putInt(0, 0x101));
        try (WorldLock held = WorldLock.acquire(top)) {
            Cli.run("repair", top.resolve("region")).isRefused("in use");
            assertThat(Cli.run("repair", top, "--dry-run").exits(0).out()).contains("Would repair 1 chunk");
        }
    }

    @ParameterizedTest
    @CsvSource({"region,entities", "region,poi", "entities,poi", "poi,entities"})
    void aFileOfAnotherStoreIsWarnedOfAndMakesWayForTheBackup(String from, String over) throws IOException {
        for (String copy : List.of("world", "backup")) {
            world(top.resolve(copy), "region");
            region(top.resolve(copy + "/entities"), SmallWorlds::entities);
            region(top.resolve(copy + "/poi"), x -> new CompoundTag().put("Sections", new CompoundTag()));
        }
        Path world = top.resolve("world");
        Files.write(world.resolve(over + "/r.0.0.mca"), Files.readAllBytes(world.resolve(from + "/r.0.0.mca")));
        assertThat(rows(Cli.run("inspect", world, "--json").json().get("warnings"), "file", "code", "chunks"))
                .containsExactly(over + "/r.0.0.mca wrong-store 3");
        Cli.run("repair", world).exits(1);
        Cli run = Cli.run("repair", world, "--from", top.resolve("backup"), "--json")
                .exits(0);
        assertThat(rows(run.json().get("rewritten"), "file", "fromBackup")).containsExactly(over + "/r.0.0.mca 3");
        Cli.run("inspect", world, "--strict").exits(0);
    }

    @Test
    void aRecordWrittenOverTheTimestampsIsNoSignOfALoss() throws IOException {
        change(
                world(top, "region"),
                bytes -> bytes.putInt(0, 0).put(4096, bytes, 2 * 4096, 4096).put(2 * 4096, new byte[4096]));
        Cli.run("inspect", top, "--strict").exits(0);
        Cli.run("repair", top).exits(0);
    }

    @Test
    void aLevelDatThatIsRestoredIsNotWarnedOf() throws IOException {
        world(top, "region");
        Files.move(top.resolve("level.dat"), top.resolve("level.dat_old"));
        Cli run = Cli.run("repair", top, "--json").exits(0);
        assertThat(rows(run.json().get("restoredFiles"), "file", "from")).containsExactly("level.dat old-copy");
        assertThat(run.json().get("notes")).isEmpty();
    }

    @Test
    void aPlayerComesBackFromABackupOfTheOlderLayout() throws IOException {
        world(top.resolve("world"), "dimensions/minecraft/overworld/region");
        world(top.resolve("backup"), "region");
        String name = "0f3c61d2-8a54-4c1e-9b7a-52e0d4a9c713.dat";
        Path saved = SmallWorlds.write(
                top.resolve("backup/playerdata/" + name), Files.readAllBytes(top.resolve("backup/level.dat")));
        Path player = SmallWorlds.write(top.resolve("world/players/data/" + name), new byte[0]);
        Cli.run("repair", top.resolve("world"), "--from", top.resolve("backup")).exits(0);
        assertThat(player).hasSameBinaryContentAs(saved);
    }
}
