package chunklab.cli;

import static chunklab.cli.SmallWorlds.change;
import static chunklab.cli.SmallWorlds.garble;
import static chunklab.cli.SmallWorlds.region;
import static chunklab.cli.SmallWorlds.rows;
import static chunklab.cli.SmallWorlds.terrain;
import static chunklab.cli.SmallWorlds.world;
import static chunklab.cli.SmallWorlds.write;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Layouts and files that people have reported to other tools. What was not read never gets an all-clear. */
class FieldCasesTest {
    @TempDir
    Path top;

    private JsonNode inspect(int exit) throws IOException {
        return Cli.run("inspect", top, "--json").exits(exit).json();
    }

    @Test
    void irregularChunksAreListedWithExit0UntilARewrite() throws IOException {
        Path file = world(top, "region");
        change(file, bytes -> bytes.putInt(8192, bytes.getInt(8192) - 1));
        assertThat(rows(inspect(0).get("irregular"), "x", "code")).containsExactly("0 cut-checksum");
        Cli.run("optimize", top, "--compression", "lz4").exits(0);
        assertThat(inspect(0).get("irregular")).isEmpty();
        change(file, bytes -> bytes.putInt(12288, bytes.getInt(12288) - 21));
        assertThat(rows(inspect(0).get("irregular"), "x", "blockX", "code")).containsExactly("1 16 no-end-block");
        Cli.run("optimize", top, "--recreate").exits(0);
        assertThat(inspect(0).get("irregular")).isEmpty();
        assertThat(inspect(0).get("chunks").asInt()).isEqualTo(3);
    }

    @Test
    void storesThatModsHaveNamedAreReadButRewrittenOnlyWhenAsked() throws IOException {
        world(top, "region");
        region(top.resolve("DIM_MYST5/region"), SmallWorlds::terrain);
        region(top.resolve("mod/own/chunks"), SmallWorlds::terrain);
        world(top.resolve("dimensions/plugin/arena"), "region");
        assertThat(rows(inspect(0).get("stores"), "dimension", "chunks"))
                .containsExactlyInAnyOrder(
                        "minecraft:overworld 3", "DIM_MYST5 3", "mod/own/chunks 3", "plugin:arena 3");
        assertThat(Cli.run("optimize", top, "--compression", "lz4").exits(0).out())
                .contains("dimensions/plugin/arena", "DIM_MYST5/region is not touched", "Rewrote 2 of 2");
        assertThat(Cli.run("optimize", top, "--compression", "lz4", "--all")
                        .exits(0)
                        .out())
                .contains("Rewrote 2 of 4");
    }

    /** Cuberite has no server.properties, and no DIM folders. */
    @ParameterizedTest
    @CsvSource({"settings.ini,world_nether,region", "server.properties,mining,DIM-1/region"})
    void everyWorldOfAServerIsReadAndOptimizeListsThoseThatItTouches(String settings, String other, String store)
            throws IOException {
        Files.writeString(top.resolve(settings), "level-name=world");
        world(top.resolve("world"), "region");
        garble(world(top.resolve(other), store), 1);
        assertThat(rows(inspect(1).get("damaged"), "file")).containsExactly(other + "/" + store + "/r.0.0.mca");
        assertThat(Cli.run("optimize", top, "--recreate").exits(0).out().lines())
                .startsWith("Worlds: world");
    }

    @Test
    void aLevelNameThatLeadsNowhereIsSaid() throws IOException {
        Files.writeString(top.resolve("server.properties"), "level-name=survival");
        Cli.run("inspect", top).isRefused("survival, which is not there");
        world(top.resolve("worlds/survival"), "region");
        assertThat(inspect(0).get("notes").toString()).contains("survival, which is not there");
        Cli.run("optimize", top, "--recreate").isRefused("name one of worlds/survival");
        Files.writeString(top.resolve("bukkit.yml"), "settings:\n  world-container: worlds\n");
        assertThat(inspect(0).get("notes")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "region3d/0.0.0.3dr,Cubic Chunks",
        "region/r.0.0.mcapm,PocketMine",
        "DIM-1/region/r.0.0.linear,Linear",
        "0/0/c.0.0.dat,Alpha"
    })
    void anotherFormatIsRefusedByNameOrNamedBesideWhatIsRead(String file, String format) throws IOException {
        write(top.resolve(file), new byte[9]);
        Cli.run("inspect", top).isRefused(format);
        world(top, "region");
        assertThat(inspect(0).get("notes").toString()).contains(format);
    }

    @ParameterizedTest
    @CsvSource({
        "region/r.0.0_oversized_1_0.nbt,part of the world",
        "region/r.0.0.oversized.nbt,part of the world",
        "region/c.40.0.mcc,region file is missing"
    })
    void whatIsNotReadIsNamedAndARewriteKeepsIt(String name, String note) throws IOException {
        world(top, "region");
        Path file = write(top.resolve(name), new byte[0]);
        assertThat(Cli.run("inspect", top).exits(0).out())
                .contains("and 1 warning", file.getFileName().toString(), note);
        assertThat(Cli.run("optimize", top, "--compression", "none").exits(0).out())
                .contains("Rewrote 1");
        assertThat(file).exists();
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aLinkThatLeadsNowhereIsNamed() throws IOException {
        Files.createSymbolicLink(world(top, "region").resolveSibling("r.1.0.mca"), top.resolve("unmounted"));
        assertThat(inspect(0).get("notes").toString()).contains("r.1.0.mca: a link that leads nowhere");
    }

    @Test
    void aNewerVersionIsSaidToBeSoAndItsLowerCaseStatusIsRead() throws IOException {
        List<String> names = List.of("full", "terrain", "noise_biomes");
        region(
                top.resolve("region"),
                x -> terrain(x)
                        .remove("Status")
                        .putInt("DataVersion", 5131)
                        .putString("status", "minecraft:" + names.get(x)));
        assertThat(inspect(0).get("byStatus")).hasToString("{\"full\":1,\"noise_biomes\":1,\"terrain\":1}");
        assertThat(inspect(0).get("notes").toString()).contains("5131, which is newer than chunklab knows");
    }

    @Test
    void aRegionOfZerosIsDamage() throws IOException {
        write(world(top, "region").resolveSibling("r.1.0.mca"), new byte[2 << 20]);
        assertThat(rows(inspect(1).get("damaged"), "file", "code")).containsExactly("region/r.1.0.mca zeroed");
    }

    @Test
    void thousandsOfFindingsFitAScreen() throws IOException {
        byte[] garbage = new byte[8192];
        Arrays.fill(garbage, 0, 256, (byte) 'x');
        for (int x = 0; x < 40; x++) {
            write(top.resolve("region/r." + x + ".0.mca"), garbage);
        }
        assertThat(inspect(1).get("damaged")).hasSize(40 * 64);
        for (String command : List.of("inspect", "optimize", "repair")) {
            String out = Cli.run(command, top).exits(1).out();
            assertThat(out).contains("20 more files", "Next [past-end]");
            assertThat(out.lines()).hasSizeLessThan(30);
        }
    }
}
