package chunklab.cli;

import static chunklab.cli.SmallWorlds.change;
import static chunklab.cli.SmallWorlds.entities;
import static chunklab.cli.SmallWorlds.garble;
import static chunklab.cli.SmallWorlds.region;
import static chunklab.cli.SmallWorlds.rows;
import static chunklab.cli.SmallWorlds.world;
import static chunklab.cli.SmallWorlds.write;
import static org.assertj.core.api.Assertions.assertThat;

import chunklab.nbt.CompoundTag;
import chunklab.nbt.ListTag;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The keys and exit codes that scripts rely on. What is found is tested with the library. */
class InspectCommandTest {
    @TempDir
    Path top;

    private static CompoundTag withItems(int x, int count) {
        return entities(x)
                .put(
                        "Entities",
                        ListTag.of(Collections.nCopies(count, new CompoundTag().putString("id", "minecraft:item"))));
    }

    @Test
    void aDamagedFileIsDamage() throws IOException {
        world(top, "region");
        write(top.resolve("data/raids.dat"), new byte[0]);
        JsonNode files = Cli.run("inspect", top, "--json").exits(1).json().get("damagedFiles");
        assertThat(rows(files, "file", "code")).containsExactly("data/raids.dat empty");
        assertThat(files.get(0).fieldNames()).toIterable().containsExactly("file", "code", "problem", "next");
    }

    @Test
    void strictFailsForWhatIsIrregularOrWarnedOfButNotForTheCacheOfAPlugin() throws IOException {
        Path terrain = world(top, "region");
        region(top.resolve("cache"), x -> new CompoundTag());
        assertThat(Cli.run("inspect", top, "--strict", "--json").exits(0).json().get("notes"))
                .hasSize(1);

        Path orphans = region(top.resolve("DIM1/entities"), x -> withItems(x, 1));
        JsonNode json = Cli.run("inspect", top, "--json").exits(0).json();
        assertThat(rows(json.get("warnings"), "file", "code", "chunks"))
                .containsExactly("DIM1/entities/r.0.0.mca without-terrain 3");
        assertThat(json.get("notes").toString()).contains("DIM1/region/r.0.0.mca");
        Cli.run("inspect", top, "--strict").exits(1);

        Files.delete(orphans);
        change(terrain, bytes -> bytes.putInt(8192, bytes.getInt(8192) - 1));
        assertThat(rows(Cli.run("inspect", top, "--json").exits(0).json().get("irregular"), "code", "cause"))
                .containsExactly("cut-checksum short-length");
        Cli.run("inspect", top, "--strict").exits(1);
    }

    @Test
    void anAreaSaysWhatItHoldsAndWhatIsNotKnownIsNull() throws IOException {
        world(top, "region");
        garble(region(top.resolve("entities"), x -> withItems(x, x == 2 ? 3000 : 7)), 1);
        assertThat(rows(Cli.run("inspect", top, "--json").exits(1).json().get("heavy"), "file", "x"))
                .containsExactly("entities/r.0.0.mca 2");

        JsonNode json = Cli.run("inspect", top, "--chunks", "-4,-4:0,0", "--blocks", "31,15", "--json")
                .exits(1)
                .json();
        assertThat(json.get("heavy")).isEmpty();
        assertThat(json.at("/area/entities")).hasToString("{\"minecraft:item\":7}");
        assertThat(rows(json.at("/area/listed"), "x", "status")).containsExactly("0 full", "1 full");
        assertThat(json.at("/area/listed/1/damage")).hasToString("{\"entities\":\"garbled\"}");
        assertThat(json.at("/area/listed/1/entities").isNull()).isTrue();
        Cli.run("inspect", top, "--chunks", "0,0", "--dimension", "the_end").isRefused("no dimension the_end");
        Cli.run("inspect", top, "--blocks", "10,64,10").isRefused("without the height");
    }

    @Test
    void theMapOfALargeWorldHasAPlaceForEachDamagedChunk() throws IOException {
        Path terrain = world(top.resolve("world"), "region");
        garble(terrain, 0);
        garble(terrain, 2);
        for (int x = 1; x <= 32; x++) {
            write(terrain.resolveSibling("r." + x + ".0.mca"), new byte[0]);
        }
        Cli.run("inspect", top.resolve("world"), "--out", top).exits(1);
        assertThat(Files.readString(top.resolve("index.html")))
                .contains("\"cellSide\":32")
                .containsPattern("\"cells\":\\[\\[0,0,1,\\d+,1,2,0,0,0,0,0,2,0,0]]");
    }

    @Test
    void recordsThatARepairCanBringBackAreNotDrawnAsFree() throws IOException {
        change(world(top.resolve("world"), "region"), bytes -> bytes.putInt(4, 0));
        assertThat(Cli.run("inspect", top.resolve("world"), "--out", top, "--json")
                        .exits(0)
                        .json()
                        .at("/space/freeBytes")
                        .asInt())
                .isZero();
        assertThat(Files.readString(top.resolve("index.html"))).contains("\"cells\":\"HHURU\"");
    }
}
