package chunklab.tune.logs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import chunklab.tune.logs.Pregeneration.Dimension;
import chunklab.tune.server.Servers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ServerLogsTest {
    @TempDir
    Path folder;

    private ServerLogs read(String... files) throws IOException {
        new Servers(folder).with(files);
        return ServerLogs.read(ServerLogs.filesIn(folder));
    }

    private List<Double> rates(Logs log) throws IOException {
        return rates(read("latest.log", log.file()));
    }

    /** 0 for a run that has none. */
    private static List<Double> rates(ServerLogs logs) {
        return logs.pregenerations().stream()
                .map(run -> run.chunksPerSecond().orElse(0))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[%s] [Chunky-minecraft:overworld Thread/INFO]: ",
                "[%s INFO]: ",
                "\033[0m[%s INFO]: \033[37m",
                "> \r\033[K[%s INFO]: ",
                "[16сент.2025 %s.717] [Server thread/INFO] [net.minecraft.server.MinecraftServer/]: ",
                "[%s] [main/INFO] (Minecraft) "
            })
    void everyKindOfPrefixIsReadAcrossMidnight(String prefix) throws IOException {
        assertThat(rates(new Logs(prefix).run(300, 41.5))).containsExactly(41.5);
        assertThat(rates(read(
                        "latest.log", new Logs(prefix).run(300, 41.5).file().replace("\n", ""))))
                .containsExactly(41.5);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Paper is using 4 worker threads, 2 I/O threads                                          | paper    | 4 | 2
            [ChunkTaskScheduler] Chunk system is using 2 I/O threads, 3 worker threads, and gen     | paper    | 3 | 2
            Moonrise is using 5 worker threads, 1 I/O threads                                       | moonrise | 5 | 1
            Global Executor Parallelism: 9 configured, 5 evaluated, 5 default evaluated             | c2me     | 9 |
            This server is running Purpur version 1.21.4-2416-HEAD@5d1 (MC: 1.21.4)                 | purpur   |   |
            """)
    void aStartNamesItsSoftwareAndItsPool(String line, String software, Integer workers, Integer io)
            throws IOException {
        Startup start = read("latest.log", Logs.of(line).file()).newest();
        assertThat(start.software()).containsExactly(software);
        assertThat(tuple(start.workers().orElse(null), start.ioThreads().orElse(null)))
                .isEqualTo(tuple(workers, io));
    }

    @Test
    void skippedChunksNeverCountAsSpeed() throws IOException {
        // The first lines; chunks outside a circle; and chunks on disk, for most of the time.
        assertThat(rates(Logs.of().run("world", 50, at -> at < 26 ? 1200.0 / (at + 1) : 40, at -> 40)))
                .containsExactly(40.0);
        assertThat(rates(Logs.of().run("world", 300, at -> 40, at -> at % 10 == 0 ? 400 : 40)))
                .containsExactly(40.0);
        assertThat(rates(Logs.of().run(400, 300).run(100, 40))).containsExactly(40.0);
        assertThat(rates(Logs.of().run(540, 300).run(60, 40))).containsExactly(40.0);
        assertThat(rates(Logs.of().run(200, 40).run(400, 300))).containsExactly(40.0);
        assertThat(rates(Logs.of().run(100, 40).run(400, 300).run(200, 40))).containsExactly(40.0);
        assertThat(rates(Logs.of().run("world", 300, at -> 90, at -> 40))).containsExactly(40.0);
    }

    @Test
    void aPauseCostsNothingAndATaskThatIsBriefOrSilentHasNoRate() throws IOException {
        assertThat(rates(Logs.of()
                        .run(100, 40)
                        .after(5000)
                        .run(100, 40)
                        .finish()
                        .run(5, 900)
                        .finish()
                        .finish()))
                .containsExactly(40.0, 0.0, 0.0);
    }

    @Test
    void aRunSpansFilesWhoseNumbersSortAsNumbersAndKeepsThePoolThatItStartedWith() throws IOException {
        Logs overMidnight = Logs.paper(4);
        ServerLogs logs = read(
                "2026-01-01-2.log.gz", Logs.paper(2).run(100, 30).file(),
                "2026-01-01-10.log.gz", overMidnight.run(20, 55).file(),
                "2026-01-02-1.log.gz", overMidnight.run(100, 55).file(),
                "latest.log",
                        overMidnight
                                .say("This server is running Paper version 1.21.10-100-main")
                                .file(),
                "debug.log", Logs.paper(9).run(100, 99).file());
        assertThat(logs.pregenerations())
                .extracting(
                        run -> run.startup().workers().orElseThrow(),
                        run -> run.chunksPerSecond().orElseThrow(),
                        Pregeneration::sinceLastStart)
                .containsExactly(tuple(2, 30.0, false), tuple(4, 55.0, true));
        assertThat(logs.newest().workers()).contains(4);
    }

    @Test
    void tasksAreToldApartByTheirWorldsInAnyLanguage() throws IOException {
        Logs log = Logs.of();
        for (int second = 0; second < 100; second++) {
            log.say("[Chunky] Aufgabe läuft für minecraft:the_nether. Verarbeitet: " + 60 * second
                            + " Chunks (5,16%), Restzeit: 0:10:00, Rate: 30,0 cps")
                    .run(1, 20);
        }
        assertThat(read("latest.log", log.file()).pregenerations())
                .extracting(Pregeneration::dimension, Pregeneration::alone)
                .containsExactly(tuple(Dimension.NETHER, false), tuple(Dimension.OVERWORLD, false));
    }

    @Test
    void chatCannotPassForTheServer() throws IOException {
        ServerLogs logs = read(
                "latest.log",
                new Logs("[%s] [Server thread/INFO]: <Eve> ")
                                .say("Paper is using 9 worker threads, 1 I/O threads")
                                .run(100, 99)
                                .file()
                        + new Logs("[%s] [Server thread/INFO]: <Eve> [10:00:00 INFO]: ")
                                .run(100, 99)
                                .file()
                        + new Logs("[%s] [Server thread/INFO]: [Eve] ")
                                .run(100, 99)
                                .file());
        assertThat(logs.newest()).isEqualTo(Startup.UNKNOWN);
        assertThat(logs.pregenerations()).isEmpty();
    }

    @Test
    void aCutFileGivesWhatItHasAndReadingStopsAtTheBound() throws IOException {
        read(
                "2026-01-01-1.log.gz",
                Logs.paper(2).run(3000, 30).file(),
                "latest.log",
                Logs.paper(4).run(100, 55).file() + "x".repeat(3 << 20));
        Path old = folder.resolve("2026-01-01-1.log.gz");
        Files.write(old, Arrays.copyOf(Files.readAllBytes(old), (int) Files.size(old) / 2));
        ServerLogs all = read();
        assertThat(rates(all)).containsExactly(30.0, 55.0);
        assertThat(all.warnings()).singleElement().asString().contains("2026-01-01-1.log.gz");
        ServerLogs bounded = ServerLogs.read(ServerLogs.filesIn(folder), 1 << 20);
        assertThat(rates(bounded)).containsExactly(55.0);
        assertThat(bounded.warnings()).singleElement().asString().contains("Only 1 MiB");
    }
}
