package chunklab.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import chunklab.reports.crash.CrashSections;
import chunklab.reports.page.Figure;
import chunklab.reports.page.Section;
import chunklab.reports.saved.SavedRun;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                                  | no command was given; choose from tune
            simulate --workers 0                | --workers is from 1 to 64, not 0
            simulate --scheduler fast           | choose from lane, area
            simulate --costs nowhere.json       | nowhere.json: no such file
            generate x --radius -1              | --radius
            generate x --radius 1 --compression gzip | deflate, lz4, none
            inspect nowhere                     | nowhere: no such file
            tune nowhere                        | nowhere: no such file
            crash --replay x                    | needs --writes
            crash --writes sync --replay x      | not a scenario
            report pom.xml                      | pom.xml is neither
            calibrate pom.xml --out x           | not a whole flight recording
            """)
    void aWrongCallIsOneLineAndExit2(String call, String cause) {
        Cli.run(call.isEmpty() ? new Object[0] : call.split(" ", -1)).isRefused(cause);
    }

    @Test
    void inspectCountsWholeChunksAndPlacesDamageInTheWorldInAnyLocale() throws IOException {
        Locale before = Locale.getDefault();
        Locale.setDefault(Locale.forLanguageTag("tr-TR-u-nu-arab"));
        try {
            Path world = Cli.world(folder, "minecraft:full", true);
            JsonNode json = Cli.run("inspect", world, "--json").exits(1).json();
            assertThat(json.get("chunks").asInt()).isEqualTo(2);
            assertThat(SmallWorlds.rows(json.get("damaged"), "file", "x", "z", "blockX", "blockZ", "code", "cause"))
                    .containsExactly("region/r.-1.0.mca -1 1 -16 16 past-end null");
            assertThat(Cli.run("inspect", world.resolve("region/r.-1.0.mca")).out())
                    .contains("2 whole chunks", "Of 20.5 KB", "full (2)", "Damaged: r.-1.0.mca: chunk (-1, 1)");
            assertThat(Cli.run("optimize", world, "--recreate").exits(1).out()).contains("Rewrote 0 of 1");
        } finally {
            Locale.setDefault(before);
        }
    }

    @Test
    void optimizeGivesBackTheFreeSectorsThatInspectSees() throws IOException {
        Path world = Cli.world(folder, "\033[2Jfull", false);
        assertThat(Cli.run("inspect", world).exits(0).out()).contains("?[2Jfull");
        assertThat(Cli.run("optimize", world, "--recreate", "--dry-run")
                        .exits(0)
                        .out())
                .contains("Would rewrite 1", "4.1 KB saved");
        assertThat(Cli.run("inspect", world, "--json")
                        .json()
                        .at("/space/freeBytes")
                        .asInt())
                .isEqualTo(4096);
        Cli.run("optimize", world, "--recreate", "--compression", "lz4").exits(0);
        JsonNode after = Cli.run("inspect", world, "--json").json();
        assertThat(List.of(
                        after.at("/space/freeBytes").asInt(-1),
                        after.at("/byCompression/lz4").asInt()))
                .containsExactly(0, 2);
    }

    @Test
    void optimizeLeavesUnlistedRecordsUnlessToldToDropThem() throws IOException {
        Path file = Cli.world(folder, "full", false).resolve("region/r.-1.0.mca");
        byte[] entryLost =
                ByteBuffer.wrap(Files.readAllBytes(file)).putInt(0, 0).array();
        Files.write(file, entryLost);
        assertThat(Cli.run("optimize", folder, "--recreate").exits(0).out())
                .contains("left alone", "such as (-32, 0)", "--drop-unlisted", "Rewrote 0 of 1");
        assertThat(file).hasBinaryContent(entryLost);
        JsonNode json = Cli.run("optimize", folder, "--drop-unlisted", "--json")
                .exits(0)
                .json();
        assertThat(Stream.of("/rewrittenFiles", "/chunks", "/bytesAfter", "/regions/0/unlistedChunks")
                        .map(key -> json.at(key).asInt()))
                .containsExactly(1, 1, 3 * 4096, 1);
        assertThat(file).hasSize(3 * 4096);
    }

    @Test
    void generateResumesItsOwnFolderAndRefusesAnyOther() throws IOException {
        Path world = folder.resolve("new");
        assertThat(Cli.run("generate", world, "--radius", 0, "--seed", 7)
                        .exits(0)
                        .out())
                .contains("1 of them new");
        assertThat(Cli.run("generate", world, "--radius", 1, "--scheduler", "lane", "--compression", "lz4")
                        .exits(0)
                        .out())
                .contains("9 chunks FULL and saved, 8 of them new");
        assertThat(Cli.run("inspect", world, "--json")
                        .exits(0)
                        .json()
                        .at("/byStatus/full")
                        .asInt())
                .isEqualTo(9);
        Cli.run("generate", world, "--radius", 1, "--seed", 8).isRefused("--seed 7");
        Cli.run("generate", Cli.world(folder.resolve("real"), "full", false), "--radius", 1)
                .isRefused("generate did not make it");
        assertThat(folder.resolve("real").toFile().list()).containsExactly("region");
    }

    @Test
    void simulateIsRepeatableAndAreaKeepsMoreWorkersBusy() throws IOException {
        Function<String, Cli> run =
                scheduler -> Cli.run("simulate", "--scheduler", scheduler, "--workers", "1,8", "--side", 12, "--json")
                        .exits(0);
        JsonNode lane = run.apply("lane").json();
        assertThat(run.apply("lane").json()).isEqualTo(lane);
        assertThat(lane.at("/runs/0/busyWorkers").asDouble()).isCloseTo(1, within(0.02));
        assertThat(run.apply("area").json().at("/runs/1/busyWorkers").asDouble())
                .isGreaterThan(7)
                .isGreaterThan(lane.at("/runs/1/busyWorkers").asDouble());
    }

    @Test
    void theCommandUnderEachLossOnThePageTellsThatLoss() throws IOException {
        List<Section> sections = CrashSections.of(SavedRun.read(Cli.fixture("results-v1.json"))
                .tuning()
                .orElseThrow()
                .crashes());
        assertThat(((Figure.Steps) sections.get(1).figures().get(0)).stories())
                .isNotEmpty()
                .allSatisfy(story -> {
                    String arguments = story.replay()
                            .replace("java -jar chunklab.jar ", "")
                            .replace("\"", "");
                    String told = Cli.run((Object[]) arguments.split(" ", -1))
                            .exits(0)
                            .out();
                    assertThat(story.name()).contains(told.replaceAll("(?s).*Verdict: ([a-z ]+).*", ", $1 after"));
                });
    }

    @Test
    void tuneWritesNothingInsideTheWorld() throws IOException {
        Path world = Cli.world(folder.resolve("world"), "full", false);
        Cli.run("tune", world, "--out", world.resolve("report")).isRefused("--out");
        Cli.run("tune", world.resolve("region"), "--out", folder.resolve("report"), "--scratch", world.resolve("tmp"))
                .isRefused("--scratch");
        assertThat(world.toFile().list()).containsExactly("region");
    }
}
