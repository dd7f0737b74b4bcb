package chunklab.tune.server;

import static chunklab.region.Compression.DEFLATE;
import static chunklab.region.Compression.LZ4;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import chunklab.nbt.CompoundTag;
import chunklab.nbt.ListTag;
import chunklab.nbt.Tag;
import chunklab.reports.records.Advice;
import chunklab.reports.records.ObservedRun;
import chunklab.reports.records.ObservedRun.Verdict;
import chunklab.reports.records.ServerFacts;
import chunklab.tune.logs.Logs;
import chunklab.worlds.server.ServerHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ServerTest {
    private static final String PAPER = "config/paper-global.yml";
    private static final String C2ME = "config/c2me.toml";
    private static final String FABRIC = "Loading Minecraft 1.21.1 with Fabric Loader 0.16.5";

    @TempDir
    Path folder;

    private Servers server(String version, String... files) throws IOException {
        return Servers.of(folder, version, files);
    }

    private static String summary(Server server) {
        ServerFacts facts = new Facts(server).all(List.of());
        return facts.kind() + " " + facts.workers() + " " + facts.compression() + " " + facts.syncWrites();
    }

    private static List<String> lines(List<Advice.Change> changes) {
        return changes.stream()
                .map(change -> change.file() + " " + change.line())
                .toList();
    }

    @ParameterizedTest
    @CsvSource({"1.21.4,ZLIB,false", "1.21.4,LZ4,true", "1.21.5,ZLIB,true"})
    void paperIsOfferedLz4OnlyWhereEveryBuildHasItOrItIsInUse(String version, String written, boolean offered)
            throws IOException {
        Server paper = server(version, PAPER, "unsupported-settings: {compression-format: " + written + "}")
                .on(4);
        assertThat(paper.compression().canBe(LZ4)).isEqualTo(offered);
    }

    @ParameterizedTest
    @CsvSource({
        "1.20.1,'\"default\"',false,true",
        "1.20.1,true,true,true",
        "1.20.4,'\"default\"',true,true",
        "1.20.4,false,false,false"
    })
    void c2meCompressesOnItsWorkersByTheRuleOfItsVersion(
            String version, String written, boolean withOne, boolean withTwo) throws IOException {
        Server c2me =
                server(version, C2ME, "[ioSystem]\nreplaceImpl = " + written).on(4);
        assertThat(List.of(1, 2)).map(c2me.compressesOnWorkers()::test).containsExactly(withOne, withTwo);
    }

    /** On 16 cores, with LZ4 and sync asked for in server.properties. A tilde is a new line. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1.21.4  | eula.txt                |                                                   | vanilla 15 lz4 true
            1.20.4  | eula.txt                |                                                   | vanilla 15 deflate true
            1.17.1  | run.sh                  | java -Dmax.bg.threads=2 -jar s.jar                | vanilla 7 deflate true
            1.21.4  | run.sh                  | java -Dmax.bg.threads=99 -jar s.jar               | vanilla 15 lz4 true
            1.21.4  | run.sh                  | java -Dmax.bg.threads=0 -jar s.jar                | vanilla 15 lz4 true
            1.21.4  | server.properties       | region-file-compression=LZ4                       | vanilla 15 deflate true
            1.21.1  | magma.yml               |                                                   | hybrid 15 lz4 true
            1.12.2  | spigot.yml              |                                                   | spigot 7 deflate false
            1.16.5  | paper.yml               |                                                   | paper 8 deflate false
            1.18.2  | paper.yml               |                                                   | paper 6 deflate false
            1.20.4  | config/paper-global.yml | chunk-system:~  worker-threads: 0                 | paper 1 deflate false
            1.21.4  | config/paper-global.yml | chunk-system:~  worker-threads: 0                 | paper 4 deflate false
            1.21.4  | config/paper-global.yml | unsupported-settings:~  compression-format: NONE  | paper 4 none false
            26.1.2  | config/paper-global.yml | chunk-system: {worker-threads: 6}                 | paper 6 lz4 false
            26.2    | config/paper-global.yml | unsupported-settings:~  compression-format: NONE  | paper 4 lz4 false
            1.21.4  | purpur.yml              |                                                   | paper 4 deflate false
            1.21.4  | config/paper-global.yml | threaded-regions:~  threads: -1                   | folia 4 deflate false
            1.21.4  | config/moonrise.yml     | worker-pool:~  worker-threads: 3                  | moonrise 3 lz4 true
            1.21.4  | config/c2me.toml        | globalExecutorParallelism = "default"             | c2me 12 lz4 false
            1.21.1  | config/c2me.toml        | globalExecutorParallelism = "default"             | c2me 11 lz4 false
            1.21.4  | config/c2me.toml        | # (Default: 5) Configures the parallelism of global executor | c2me 5 lz4 false
            1.20.1  | config/c2me.toml        | globalExecutorParallelism = 3~[ioSystem]~chunkStreamVersion = 1 | c2me 3 gzip false
            """)
    void theValuesAreThoseInEffect(String version, String file, String text, String expected) throws IOException {
        Servers server = server(version, "server.properties", "region-file-compression=lz4\nsync-chunk-writes=true\n");
        assertThat(summary(server.with(file, text == null ? "" : text.replace('~', '\n'))
                        .on(16)))
                .isEqualTo(expected);
    }

    @Test
    void theLogIsTrustedFirstThenLevelDatAndModsAndLeftoverFilesLast() throws IOException {
        Servers server = server("1.21", PAPER, "chunk-system: {worker-threads: 6}", C2ME, "");
        assertThat(server.on(8).kind().value()).isEqualTo(ServerKind.PAPER);
        server.levelDat(new CompoundTag()
                .put("ServerBrands", ListTag.of(List.of(new Tag.StringTag("fabric"), new Tag.StringTag("Paper")))));
        assertThat(server.on(8).kind().value()).isEqualTo(ServerKind.C2ME);
        assertThat(server.with("mods/c2me-0.3.jar.disabled", "").on(8).kind().value())
                .isEqualTo(ServerKind.VANILLA);
        assertThat(server.with("mods/Moonrise-Fabric-0.1.jar", "").on(8).kind().value())
                .isEqualTo(ServerKind.MOONRISE);
        server.levelDat(new CompoundTag().putString("Bukkit.Version", "Purpur/1.21-20 (MC: 1.21)/1.21-R0.1"));
        assertThat(server.on(8).kind().value()).isEqualTo(ServerKind.PAPER);
        Server logged = server.with("logs/latest.log", Logs.of(FABRIC).file()).on(8);
        assertThat(summary(logged) + " " + logged.version()).isEqualTo("vanilla 7 deflate true 1.21.1");
        assertThat(logged.warnings()).singleElement().asString().contains(PAPER, C2ME);
    }

    @Test
    void c2meOnForgeIsKnownByItsJarAndALoggedPoolOverrulesTheFile() throws IOException {
        String forge =
                Logs.of("NeoForge mod loading, version 21.1.267, for MC 1.21.1").file();
        assertThat(server("1.21.1", "logs/latest.log", forge, "mods/c2me-neoforge.jar", "")
                        .on(8)
                        .kind()
                        .value())
                .isEqualTo(ServerKind.C2ME);
        Server edited = server(
                        "1.21.10",
                        PAPER,
                        "chunk-system: {worker-threads: 6}",
                        "logs/latest.log",
                        Logs.paper(2).file())
                .on(8);
        assertThat(edited.workers().value()).isEqualTo(2);
        assertThat(edited.warnings()).singleElement().asString().contains("restart");
    }

    @Test
    void whatIsNotRecognisedIsUnknownAndHasNoSettings() throws IOException {
        Servers stranger = server(
                "1.21",
                "logs/latest.log",
                Logs.of("Starting minecraft server version 1.21", "This server is running Mystery version 3")
                        .file());
        assertThat(summary(stranger.on(8))).isEqualTo("null null null null");
        assertThat(stranger.on(8).workers().to(3)).isEmpty();
        Servers bare = server("1.21");
        Files.delete(bare.folder().resolve("server.properties"));
        assertThat(bare.on(8).isKnown()).isFalse();
    }

    @Test
    void aWorldAmongSavesIsSinglePlayerWithItsOwnOption() throws IOException {
        Server game = new Servers(folder.resolve("saves"))
                .with("../options.txt", "fov:0.0\r\nsyncChunkWrites:true\r\n")
                .on(8);
        assertThat(summary(game)).isEqualTo("singleplayer 7 deflate true");
        assertThat(lines(game.syncWrites().to(false))).containsExactly("options.txt syncChunkWrites:false");
        assertThat(game.compression().canBe(LZ4)).isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            start.sh          | # java -Dmax.bg.threads=9 -jar a~java -Dmax.bg.threads=8 \\~ -Dmax.bg.threads=3 -jar s.jar # -Dmax.bg.threads=7 | 3
            start.sh          | N=3~FLAGS="-Xmx4G -Dmax.bg.threads=${N}"~UNUSED=-Dmax.bg.threads=9~exec "$JAVA" $FLAGS -jar s.jar  | 3
            start.sh          | FLAGS=(~  -Xmx4G # big~  -Dmax.bg.threads=3~)~java "${FLAGS[@]}" -jar s.jar                       | 3
            start.sh          | screen -dmS mc bash -c "java -Dmax.bg.threads=${N:-3} -jar s.jar"                                 | 3
            start.sh          | java -jar s.jar -Dmax.bg.threads=3                                                                | 15
            start.sh          | java -jar -Xmx4G -Dmax.bg.threads=3 s.jar -Dmax.bg.threads=9                                      | 3
            start.bat         | REM java -Dmax.bg.threads=9 -jar a~set "F=-Dmax.bg.threads=3"~java %F% ^~ -jar s.jar              | 3
            start.ps1         | $F = @("-Xmx4G",~ "-Dmax.bg.threads=3")~& java @F -jar s.jar                                      | 3
            user_jvm_args.txt | # -Dmax.bg.threads=9~-Dmax.bg.threads=3 # was 8                                                   | 3
            """)
    void flagsAreFoundAsAShellWouldPassThem(String file, String text, int workers) throws IOException {
        Server server = server("1.21", file, text.replace("~", "\r\n"), "backup.sh", "tar czf a.tgz world")
                .on(16);
        assertThat(server.workers().value()).isEqualTo(workers);
        assertThat(lines(server.workers().to(5)))
                .containsExactly(file + (file.endsWith(".ps1") ? " \"-Dmax.bg.threads=5\"" : " -Dmax.bg.threads=5"));
    }

    @Test
    void scriptsThatDisagreeOrUseAnUnknownVariableAreAWarningAndNotAGuess() throws IOException {
        for (Servers server : List.of(
                server("1.21", "a.sh", "java -Dmax.bg.threads=$N -jar s.jar"),
                server("1.21", "a.sh", "java -Dmax.bg.threads=1 -jar s.jar", "b.sh", "java -jar s.jar"))) {
            assertThat(server.on(16).workers().value()).isEqualTo(15);
            assertThat(server.on(16).warnings()).singleElement().asString().contains("-Dmax.bg.threads", "a.sh");
        }
    }

    @Test
    void aChangeGoesWhereItWillWin() throws IOException {
        Server paper = server(
                        "1.21.5",
                        PAPER,
                        "",
                        "server.properties",
                        "sync-chunk-writes=false",
                        "a.sh",
                        "java -DPaper.WorkerThreadCount=3 -jar p.jar")
                .on(16);
        assertThat(paper.workers().value()).isEqualTo(3);
        assertThat(lines(paper.workers().to(9))).containsExactly(PAPER + " worker-threads: 9");
        assertThat(lines(paper.compression().to(LZ4))).containsExactly(PAPER + " compression-format: LZ4");
        assertThat(lines(paper.syncWrites().to(true)))
                .containsExactly(
                        "a.sh -DPaper.enable-sync-chunk-writes=true", "server.properties sync-chunk-writes=true");
        Server older = server("1.21.1", PAPER, "", "server.properties", "region-file-compression=lz4")
                .on(16);
        assertThat(older.compression().canBe(LZ4)).isFalse();
        assertThat(older.warnings()).singleElement().asString().contains("ignores region-file-compression");
        String override = "-Dc2me.base.config.override.globalExecutorParallelism=";
        Servers forge = server(
                "1.21.1", C2ME, "", "run.sh", "java @user_jvm_args.txt @libraries/net/neoforged/unix_args.txt \"$@\"");
        assertThat(lines(forge.on(16).workers().to(9))).containsExactly(C2ME + " globalExecutorParallelism = 9");
        assertThat(lines(forge.on(16).inFlight().to(99)))
                .containsExactly("user_jvm_args.txt -Dchunky.maxWorkingCount=99");
        assertThat(lines(forge.with("user_jvm_args.txt", override + 2)
                        .on(16)
                        .workers()
                        .to(9)))
                .containsExactly("user_jvm_args.txt " + override + 9);
    }

    @Test
    void aComposeFileKeepsTheFlagsAndThePropertiesWhoseVariablesItSets() throws IOException {
        String compose = """
                x-shared: &shared {TYPE: FABRIC, SYNC_CHUNK_WRITES: "false"}
                services:
                  other: {image: itzg/minecraft-server, volumes: [".:/data"], environment: [TYPE=PAPER]}
                  mc:
                    image: itzg/minecraft-server:java21
                    cpus: 5.5
                    volumes: ["./data:/data"]
                    environment:
                      <<: *shared
                      JVM_DD_OPTS: a=b max.bg.threads:${THREADS}
                """;
        Servers data = new Servers(folder.resolve("data"))
                .with(
                        "server.properties", "sync-chunk-writes=true\nregion-file-compression=lz4",
                        "user_jvm_args.txt", "-Dmax.bg.threads=1",
                        "../.env", "THREADS=3",
                        "../compose.yaml", compose);
        Server server = data.on(16);
        assertThat(summary(server) + " " + server.cores().value()).isEqualTo("vanilla 3 lz4 false 6");
        assertThat(lines(server.workers().to(5))).containsExactly("../compose.yaml max.bg.threads=5");
        assertThat(lines(server.inFlight().to(99))).containsExactly("../compose.yaml -Dchunky.maxWorkingCount=99");
        assertThat(lines(server.syncWrites().to(true))).containsExactly("../compose.yaml SYNC_CHUNK_WRITES: \"true\"");
        assertThat(lines(server.compression().to(DEFLATE)))
                .containsExactly("server.properties region-file-compression=deflate");
        assertThat(data.with("../compose.yaml", compose + "      OVERRIDE_SERVER_PROPERTIES: false")
                        .on(16)
                        .syncWrites()
                        .value())
                .isTrue();
    }

    @Test
    void argumentsMoveTheWorldAndPapersFiles() throws IOException {
        Servers server = server(
                "1.21.4",
                "bukkit.yml",
                "settings: {world-container: a}",
                "b/new/level.dat",
                "",
                "conf/paper-global.yml",
                "chunk-system: {worker-threads: 6}",
                "a.sh",
                "java -jar p.jar -W b --world=new --paper-dir conf");
        assertThat(ServerHome.of(server.folder()).world())
                .isEqualTo(server.folder().resolve("b/new"));
        assertThat(lines(server.on(16).workers().to(9))).containsExactly("conf/paper-global.yml worker-threads: 9");
    }

    @Test
    void aForkOfFoliaKeepsItsTickThreads() throws IOException {
        String log = Logs.of("This server is running Other version 3", "Other is using 3 worker threads, 1 I/O threads")
                .file();
        Servers fork = server("1.21.8", PAPER, "threaded-regions: {threads: 5}", "logs/latest.log", log);
        assertThat(fork.on(16).tickThreads().value()).isEqualTo(5);
        assertThat(fork.with(PAPER, "").on(16).kind().value()).isEqualTo(ServerKind.PAPER);
    }

    @Test
    void aRunIsNotUsedIfItHadAnotherSchedulerOrOutranWhatItsPoolCanDo() throws IOException {
        String serial = Logs.paper(2).run(100, 60).file().replace("1.21.10", "1.21.4");
        String loading = Logs.paper(32).run(100, 2000).file();
        assertThat(server("1.21.10", "logs/2026-01-01-1.log.gz", serial, "logs/latest.log", loading)
                        .runs(32))
                .extracting(ObservedRun::verdict)
                .containsExactly(Verdict.OTHER_SERVER, Verdict.SKIPPED);
        String twice = Logs.of(FABRIC).run(100, 60).finish().run(100, 200).file();
        assertThat(server("1.21.1", "logs/latest.log", twice).runs(8))
                .extracting(ObservedRun::verdict)
                .containsExactly(Verdict.USED, Verdict.SKIPPED);
    }

    @Test
    void aBriefSlowTrialDoesNotDiscreditTheLongRunAfterIt() throws IOException {
        String log = Logs.paper(2).run(30, 12).finish().run(600, 40).file();
        assertThat(ObservedRates.byPool(
                                server("1.21.10", "logs/latest.log", log).runs(8))
                        .values())
                .extracting(ObservedRun::rate)
                .containsExactly(40.0);
    }

    @ParameterizedTest
    @CsvSource({"c2meF-0.2.0+alpha.12-all.jar,c2me", "[perf] C2ME-0.3.jar,c2me", "abc2menu.jar,vanilla"})
    void aModIsKnownByItsJarWhateverIsAddedToItsName(String jar, String kind) throws IOException {
        assertThat(server("1.20.1", "mods/" + jar, "").on(8).kind().value()).hasToString(kind);
    }

    @Test
    void aFileThatCannotBeParsedIsNamed() {
        assertThatThrownBy(() -> server("1.21", PAPER, "ops: [Eve").on(4))
                .hasMessageContaining("paper-global.yml cannot be read")
                .hasMessageNotContaining("Eve");
    }

    @Test
    void onlyRunsOfThisServerThatGeneratedTheirChunksAreUsed() throws IOException {
        Servers server = server(
                "1.21.10",
                "logs/2026-01-01-1.log.gz",
                Logs.of(FABRIC).run(100, 70).file(),
                "logs/2026-01-02-1.log.gz",
                Logs.paper(2)
                        .run(100, 60)
                        .finish()
                        .run(100, 2500)
                        .finish()
                        .run(100, 250)
                        .file(),
                "logs/latest.log",
                Logs.paper(4).run("world_nether", 100, at -> 300, at -> 300).file());
        assertThat(server.runs(8))
                .extracting(ObservedRun::workers, ObservedRun::chunksPerSecond, ObservedRun::verdict)
                .containsExactly(
                        tuple(null, 70.0, Verdict.OTHER_SERVER),
                        tuple(2, 60.0, Verdict.USED),
                        tuple(2, null, Verdict.SKIPPED),
                        tuple(2, null, Verdict.SKIPPED),
                        tuple(4, 300.0, Verdict.OTHER_DIMENSION));
    }
}
