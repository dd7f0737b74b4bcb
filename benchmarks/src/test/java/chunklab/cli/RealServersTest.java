package chunklab.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import chunklab.tune.logs.Logs;
import chunklab.tune.server.Servers;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What real servers' folders have held, through a dry run. How runs are judged is in {@code ObservedRateTest}. */
class RealServersTest {
    private static final String LOG = "logs/latest.log";
    private static final String FORGE = "Forge mod loading, version 47.3.0, for MC 1.20.1 with MCP 20230612.114412";

    @TempDir
    Path folder;

    private Path server(String version, String... files) throws IOException {
        return Servers.of(folder, version, files).folder();
    }

    private static JsonNode dryRun(Path path) throws IOException {
        return Cli.run("tune", path, "--dry-run", "--json", "--cores", 4)
                .exits(0)
                .json();
    }

    private static String facts(JsonNode found, String... keys) {
        return Stream.of(keys).map(key -> found.get("server").get(key).asText()).collect(Collectors.joining(" "));
    }

    @ParameterizedTest
    @CsvSource({"Arclight", "Mohist", "Youer", "CraftBukkit", "NeverHeardOf"})
    void aLoaderWithPluginsIsAHybridThatWorksAsThePlainLoader(String name) throws IOException {
        String log = new Logs("2023-09-01 %s,000 INFO  [Server thread] n.m.s.MinecraftServer.run(1): ")
                .say(FORGE, "Starting minecraft server version 1.20.1")
                .say("This server is running " + name + " version 1.20.1-1 (MC: 1.20.1)")
                .run(200, 12)
                .file();
        JsonNode found = dryRun(server("1.20.1", LOG, log, "bukkit.yml", "", "spigot.yml", "", "arclight.conf", ""));
        assertThat(facts(found, "kind", "workers", "compression", "syncWrites", "chunkyInFlight", "chunksPerSecond"))
                .isEqualTo("hybrid 3 deflate true 50 12.0");
        assertThat(found.get("warnings").toString()).doesNotContain("ignores");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            logs/2025/11/2025-11-30-1.log.gz | [12:00:00 WARN]: Can't keep up!         | could not keep up: once
            logs/somemod/2025-11-30.log      | [12:00:00 WARN]: Can't keep up!         | no lag or other trouble
            logs/server-2025-11-30.log       | [12:00:00 WARN]: Can't keep up!         | Passed over 1 dated file
            logs/latest.log                  | ``                                      | The logs are empty
            logs/latest.log                  | [12:00:00 INFO]: Done~12:00:01 ! lag~12:00:02 ! lag | form that is not known
            crash-reports/crash-2025-11-30_12.00.01-server.txt | Description: Ticking~java.lang.OutOfMemoryError: x | it ran out of memory
            crash-reports/crash-2025-11-30_12.00.01-server.txt | Description: Watching Server~at ServerChunkCache.getChunk( | waiting for a chunk
            crash-reports/crash-2025-11-01_12.00.01-server.txt | Description: Watching Server | no lag or other trouble
            """)
    void noTroubleIsSaidOnlyWhereAllThatMayTellOfItWasUnderstood(String file, String text, String said)
            throws IOException {
        Servers server = Servers.of(folder, "1.21.10", file, text.replace('~', '\n'));
        if (!file.equals(LOG)) {
            server.with("logs/2025-12-01-1.log", Logs.paper(1).file());
        }
        String out = Cli.run("tune", server.folder(), "--dry-run").exits(0).out();
        assertThat(out).contains(said);
        assertThat(out.contains("no lag or other")).isEqualTo(said.startsWith("no lag"));
    }

    @Test
    void aServerWhoseFirstStartLeftOnlyALockHasNoWorldYet() throws IOException {
        new Servers(folder)
                .with(
                        "server.properties",
                        "",
                        "world/session.lock",
                        "☃",
                        LOG,
                        Logs.paper(1).file());
        JsonNode found = dryRun(folder);
        assertThat(facts(found, "kind", "chunksPerSecond")).isEqualTo("paper null");
        assertThat(found.get("warnings")).singleElement().asString().contains("no world");
    }

    @Test
    void aComposeFileBesideItsDataIsStillInCharge() throws IOException {
        Cli.world(folder.resolve("data/world"), "full", false);
        new Servers(folder)
                .with(
                        "data/server.properties", "sync-chunk-writes=true",
                        "deploy/config/moonrise.yml", "worker-pool:\n  worker-threads: 3\n",
                        "deploy/docker-compose.yml", """
                        services:
                          game:
                            image: itzg/minecraft-server
                            environment: {TYPE: FABRIC, VERSION: '1.21', SYNC_CHUNK_WRITES: false}
                            volumes: ['../data:/data', './config:/config']
                        """);
        JsonNode found = dryRun(folder.resolve("deploy"));
        assertThat(facts(found, "kind", "version", "workers", "syncWrites")).isEqualTo("moonrise 1.21 3 false");
        assertThat(found.get("warnings")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"4,0", "200,1"})
    void moreOfTheGamesWorkersThanCoresIsAWarningToGiveCores(int workers, int warnings) throws IOException {
        Logs log = Logs.of();
        for (int worker = 1; worker <= workers; worker++) {
            log.from("Worker-Main-" + worker + "/INFO", "Loaded a resource");
        }
        log.say("Starting minecraft server version 1.21").run(200, 11);
        assertThat(dryRun(server("1.21", LOG, log.file())).get("warnings"))
                .hasSize(warnings)
                .allMatch(warning -> warning.asText().contains("--cores"));
    }

    @ParameterizedTest
    @CsvSource({
        "@libraries/net/neoforged/neoforge/21.1.100/unix_args.txt, 1.21.1",
        "@libraries/net/neoforged/neoforge/21.0.167/unix_args.txt, 1.21",
        "@libraries/net/neoforged/neoforge/26.1.2.7-beta/unix_args.txt, 26.1.2",
        "@libraries/net/minecraftforge/forge/1.20.1-47.3.0/unix_args.txt, 1.20.1",
        "-jar fabric-server-mc.1.21.4-loader.0.16.5-launcher.1.0.1.jar, 1.21.4",
        "-jar -Xmx4G minecraft_server.1.19.2.jar, 1.19.2",
        "-jar ServerStarter-1.12.7.jar, null"
    })
    void theVersionMayBeOnlyInWhatAScriptStarts(String program, String version) throws IOException {
        new Servers(folder).with("server.properties", "", "run.sh", "java " + program + " \"$@\"\n");
        assertThat(facts(dryRun(folder), "version")).isEqualTo(version);
    }

    @Test
    void foliasTickThreadsAreReadInTheirNewerWords() throws IOException {
        String log = Logs.of(
                        "Starting minecraft server version 26.1.2",
                        "This server is running Folia version 26.1.2-8-ver/26.1.x@0000000",
                        "[MoonriseCommon] Paper is using 8 worker threads, 1 I/O threads",
                        "[TickRegions] Initialised EDF Folia scheduler with initial 4 target thread(s)")
                .file();
        assertThat(facts(dryRun(server("1.21", LOG, log)), "kind", "workers", "tickThreads"))
                .isEqualTo("folia 8 4");
    }

    @Test
    void aWantOfMemoryLeadsWithTheLineThatGivesMoreAndItsCrawlIsNoRate() throws IOException {
        String log = Logs.of("Loading Minecraft 1.21 with Fabric Loader 0.19.3", "Can't keep up!")
                .chunky(at -> Math.max(1, Math.min(30, 270 - at / 5)), 1500)
                .bare("java.lang.OutOfMemoryError: Java heap space")
                .file();
        JsonNode found = dryRun(server("1.21", LOG, log, "start.sh", "java -Xmx4G -jar server.jar"));
        assertThat(found.get("troubles").findValuesAsText("id")).containsExactly("out-of-memory", "overloaded");
        assertThat(found.at("/troubles/0/next").asText()).contains("-Xmx6G", "start.sh");
        assertThat(found.at("/server/chunksPerSecond").asDouble()).isCloseTo(30, withinPercentage(5));
    }

    @Test
    void aFullDiskLeadsWithACommandThatChecksTheChunksThatFailedAndNamesNobody() throws IOException {
        Logs log = Logs.paper(1).say("Eve[/203.0.113.9:5555] logged in");
        for (int x = -33; x < -30; x++) {
            log.from("RegionFile I/O Thread #0/ERROR", "Failed to save chunk [" + x + ", 0] in world 'Eve'")
                    .bare("java.io.IOException: /home/Eve/a.dat: There is not enough space on the disk");
        }
        Path server = server("1.21.10", LOG, log.file());
        Cli.world(server.resolve("world"), "full", true);
        JsonNode found = dryRun(server);
        assertThat(found.get("troubles").findValuesAsText("id")).containsExactly("disk-full", "failed-save");
        JsonNode failed = found.at("/troubles/1");
        assertThat(List.of(failed.get("count").asInt(), failed.get("lastIn").asText()))
                .containsExactly(3, "latest.log");
        assertThat(failed.get("chunks").findValuesAsText("x")).containsExactly("-33", "-32", "-31");

        String command = failed.get("command").asText();
        String text = Cli.run("tune", server, "--dry-run").exits(0).out();
        assertThat(text).startsWith(found.at("/troubles/0/what").asText()).contains(command);
        assertThat(text + found).doesNotContain("Eve", "203.0");
        assertThat(argumentsOf(command)).containsSubsequence("--chunks", "-33,0", "--chunks", "-31,0");
        Cli.run(argumentsOf(command)).exits(1);
    }

    @Test
    void theCommandForATroubleChecksTheSaveThatWasGivenAndNoWorldThatIsMissing() throws IOException {
        String log = Logs.of("Failed to save chunk [0, 0]").file();
        Path game = Files.createDirectories(folder.resolve("game/logs")).getParent();
        Files.writeString(game.resolve(LOG), log);
        Files.writeString(game.resolve("options.txt"), "");
        Cli.world(game.resolve("saves/damaged"), "full", true);
        Cli.world(game.resolve("saves/sound"), "full", false);
        String command =
                dryRun(game.resolve("saves/damaged")).at("/troubles/0/command").asText();
        Cli.run(argumentsOf(command)).exits(1);

        Path empty = Files.createDirectories(folder.resolve("empty/logs")).getParent();
        Files.writeString(empty.resolve(LOG), log);
        Files.writeString(empty.resolve("server.properties"), "");
        assertThat(dryRun(empty).at("/troubles/0/command").isNull()).isTrue();
    }

    private static Object[] argumentsOf(String command) {
        return Arrays.stream(command.substring(command.indexOf("inspect ")).split(" "))
                .map(word -> word.replace("\"", ""))
                .toArray();
    }

    @ParameterizedTest
    @CsvSource({"2,0", "11,1"})
    void c2mesOwnDefaultIsBelievedAndOneAboveTheCoresIsAWarning(int pool, int warnings) throws IOException {
        String line =
                "Global Executor Parallelism: N configured, N evaluated, N default evaluated".replace("N", "" + pool);
        JsonNode found = dryRun(server("26.2", LOG, Logs.of(line).file()));
        assertThat(facts(found, "kind", "workers")).isEqualTo("c2me " + pool);
        assertThat(found.get("warnings")).hasSize(warnings);
    }
}
