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

    private static double rate(Pregeneration run) {
        return run.counted().seconds() < 10
                ? 0
                : Math.rint(10 * Stretch.sum(run.stretches()).pace()) / 10;
    }

    /** 0 for a run that has none. */
    private static List<Double> rates(ServerLogs logs) {
        return logs.pregenerations().stream().map(ServerLogsTest::rate).toList();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[%s] [Chunky-minecraft:overworld Thread/INFO]: ",
                "[%s INFO]: ",
                "\033[0m[%s INFO]: \033[37m",
                "> \r\033[K[%s INFO]: ",
                "[16сент.2025 %s.717] [Server thread/INFO] [net.minecraft.server.MinecraftServer/]: ",
                "[%s] [main/INFO] (Minecraft) ",
                "[%s] [main/INFO] [mojang/YggdrasilAuthenticationService]: ",
                "2023-09-10 %s,405 INFO  [main] ",
                "2023-09-01 %s,000 INFO  [Server thread] n.m.s.MinecraftServer.run(1): ",
                "[%s] [Server thread/INFO]: System chat: "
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

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16", "x-UTF-16LE-BOM", "windows-1251", "GBK"})
    void aLogInAnyEncodingSaysTheSame(String encoding) throws IOException {
        String log = new Logs("[16сент.2025 %s.717] [Server thread/INFO] [net.minecraft.server.MinecraftServer/]: ")
                .say("Starting minecraft server version 1.21.1", "Can't keep up! Is the server overloaded?")
                .run(100, 41)
                .file();
        Files.write(
                folder.resolve("latest.log"), ((encoding.equals("UTF-8") ? "\uFEFF" : "") + log).getBytes(encoding));
        ServerLogs logs = read();
        assertThat(logs.newest().version()).contains("1.21.1");
        assertThat(rates(logs)).containsExactly(41.0);
        assertThat(logs.troubles()).extracting(LoggedTrouble::kind).containsExactly(TroubleKind.OVERLOADED);
    }

    @ParameterizedTest
    @CsvSource({"UTF-8, §", "windows-1252, §", "windows-1251, §", "UTF-8, Â§", "UTF-8, '\u007f'"})
    void coloursAreTakenOffInAnyCodePage(String encoding, String mark) throws IOException {
        String log = new Logs("[%s INFO]: " + mark + "2").run(100, 41).file();
        Files.write(folder.resolve("latest.log"), log.getBytes(encoding));
        assertThat(rates(read())).containsExactly(41.0);
    }

    @Test
    void onlyWorkersThatWereAliveAtOnceSinceTheLastStartAreCounted() throws IOException {
        Logs old = Logs.of("Starting minecraft server version 1.21");
        Logs idling = Logs.of();
        for (int worker = 1; worker <= 30; worker++) {
            old.from("Worker-Main-" + worker + "/INFO", "Preparing spawn area: 1%");
            idling.from("Worker-Main-" + worker + "/INFO", "A line").after(worker % 3 == 0 ? 600 : 1);
        }
        assertThat(read("2026-01-01-1.log.gz", old.file()).workersSeen()).isEqualTo(30);
        String restart = Logs.of("Starting minecraft server version 1.21").file() + idling.file();
        assertThat(read("latest.log", restart).workersSeen()).isEqualTo(3);
    }

    @Test
    void aLogThatWasNotPackedWholeIsReadPlain() throws IOException {
        Files.write(folder.resolve("2024-01-01-1.log.gz"), new byte[0]);
        Files.write(folder.resolve("2024-01-02-1.log.gz"), new byte[] {0x1f, (byte) 0x8b, 8});
        ServerLogs logs = read(
                "2024-01-01-1.log", Logs.paper(1).run(200, 9).file(),
                "2024-01-02-1.log", Logs.paper(1).run(200, 8).file(),
                "2024-01-03-1.log", "",
                "2024-01-03-1.log.gz", Logs.paper(1).run(200, 7).file());
        assertThat(rates(logs)).containsExactly(9.0, 8.0, 7.0);
        assertThat(logs.warnings()).isEmpty();
    }

    @Test
    void aLogPastTheBoundGivesItsStartAndItsEnd() throws IOException {
        read(
                "latest.log",
                Logs.paper(4)
                        .bare("\tat a.B.c(B.java:1)\n".repeat(150_000))
                        .bare("java.io.IOException: No space left on device")
                        .file());
        ServerLogs logs = ServerLogs.read(ServerLogs.filesIn(folder), 1 << 20);
        assertThat(logs.newest().workers()).contains(4);
        assertThat(logs.troubles()).extracting(LoggedTrouble::kind).containsExactly(TroubleKind.DISK_FULL);
        assertThat(logs.warnings()).hasSize(1);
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
                        ServerLogsTest::rate,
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
                                .say("Paper is using 9 worker threads, 1 I/O threads")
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
