package chunklab.tune;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import chunklab.reports.Advice;
import chunklab.reports.CrashVerdict;
import chunklab.reports.Measurement;
import chunklab.reports.Scaling;
import chunklab.reports.WorldSample;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The advice, on made-up measurements and the files of made-up servers. */
class AdviceTest {
    private static final int V26_2 = 4903;
    private static final WorldSample WORLD = new WorldSample(
            "w",
            List.of(),
            1,
            0,
            1,
            List.of(
                    new WorldSample.Size("deflate", 100, 0),
                    new WorldSample.Size("lz4", 150, 0),
                    new WorldSample.Size("none", 600, 0)));
    private static final List<CrashVerdict> CRASHES = Stream.of("sync", "unsynced")
            .map(mode -> new CrashVerdict(mode, 1, 0, List.of(), List.of(), List.of()))
            .toList();

    @TempDir
    Path folder;

    private final List<String> doubts = new ArrayList<>();
    private double advisedLane;

    /** {@code files} is name, contents, name, contents. */
    private Server server(int dataVersion, int cores, String... files) throws IOException {
        Files.writeString(folder.resolve("server.properties"), "");
        for (int i = 0; i < files.length; i += 2) {
            Files.createDirectories(folder.resolve(files[i]).getParent());
            Files.writeString(folder.resolve(files[i]), files[i + 1]);
        }
        ServerFiles around = ServerFiles.around(folder.resolve("world"), doubts::add);
        return around.read(around.kind().orElseThrow(), dataVersion, cores);
    }

    private static Measurement measured(String benchmark, double micros, double error, String... params) {
        Map<String, String> named = new HashMap<>();
        IntStream.range(0, params.length / 2).forEach(i -> named.put(params[2 * i], params[2 * i + 1]));
        return new Measurement(
                benchmark, named, micros, micros * (1 - error), micros * (1 + error), List.of(), Map.of(), null);
    }

    /** Deflate takes 1,000 µs and LZ4 100; a write takes 20 without sync. */
    private List<String> storage(Server server, double generated, double syncMicros, double error) {
        List<Measurement> all = new ArrayList<>();
        Map.of("sync", syncMicros, "unsynced", 20.0).forEach((writes, write) -> {
            all.add(measured("Write.chunks", write, error, "writes", writes, "pattern", "128-in-one-region"));
            Map.of("deflate", 1000, "lz4", 100).forEach((codec, compress) -> {
                all.add(measured("Codec.compress", compress, error, "codec", codec));
                all.add(measured("Save.chunks", write + compress, error, "policy", writes + " " + codec));
            });
        });
        StorageAdvice advice = new StorageAdvice(server, new IoLane(server.kind(), all), generated, 36, WORLD, CRASHES);
        advisedLane = advice.advisedLane().perSecond();
        return lines(advice.compression(), advice.syncWrites());
    }

    /** Each worker makes 25 chunks a second, and under lane no more than three are ever busy. */
    private static List<String> pool(Server server, double ioLane) {
        String scheduler = server.kind().scheduler().id();
        List<Scaling.Point> points = IntStream.rangeClosed(1, 32)
                .mapToObj(workers -> {
                    int busy = server.kind().isParallel() ? workers : Math.min(3, workers);
                    return new Scaling.Point(
                            scheduler,
                            workers,
                            25.0 * busy,
                            20.0 * busy,
                            30.0 * busy,
                            busy,
                            busy < workers ? "worldgen lane" : "worker pool");
                })
                .toList();
        PoolAdvice advice = new PoolAdvice(
                server,
                new Scaling(
                        "26.3",
                        "",
                        false,
                        server.cores(),
                        1,
                        1,
                        scheduler,
                        ioLane,
                        1,
                        List.of(),
                        points,
                        List.of(new Scaling.Flight(10, 1, 1, 1, "")),
                        List.of(),
                        List.of()));
        return lines(advice.pregeneration(), advice.play());
    }

    private static List<String> lines(Advice... advice) {
        return Arrays.stream(advice)
                .map(one -> one.change() == null ? "-" : one.change().line())
                .toList();
    }

    @Test
    void vanillaIsOnlyToldToLowerItsPoolWhereThatFreesACoreOrToLiftACapThatHurts() throws IOException {
        assertThat(pool(server(V26_2, 16), 1e6)).containsExactly("-", "-");
        assertThat(pool(server(V26_2, 2), 1e6)).containsExactly("-", "-");
        assertThat(pool(server(V26_2, 4), 1e6)).containsExactly("-", "-Dmax.bg.threads=2");
        assertThat(pool(
                        server(
                                V26_2,
                                16,
                                "user_jvm_args.txt",
                                "# -Dmax.bg.threads=9\r\n-Dmax.bg.threads=1 # was -Dmax.bg.threads=8\r\n"),
                        1e6))
                .containsExactly("-Dmax.bg.threads=3", "-Dmax.bg.threads=3");
    }

    @Test
    void paperAndC2meGetTheirOwnKeysAndNoWorkerThatTheIoLaneCannotServe() throws IOException {
        assertThat(pool(server(V26_2, 16, "config/c2me.toml", "globalExecutorParallelism = \"default\""), 1e6))
                .containsExactly("globalExecutorParallelism = 15", "globalExecutorParallelism = 12");
        assertThat(pool(server(V26_2, 16, "config/paper-global.yml", "chunk-system:\n  worker-threads: -1"), 150))
                .containsExactly("worker-threads: 6", "worker-threads: 6");
        assertThat(pool(
                        server(
                                V26_2,
                                16,
                                "config/paper-global.yml",
                                "\uFEFFchunk-system:\r\n  worker-threads: 15 # mine"),
                        1e6))
                .containsExactly("-", "worker-threads: 12");
    }

    @Test
    void deflateAndSyncStayUnlessTheyAreDetectablyTheBottleneck() throws IOException {
        Server vanilla = server(V26_2, 8);
        assertThat(storage(vanilla, 100, 400, 0.05)).containsExactly("-", "-");
        assertThat(storage(vanilla, 1500, 400, 0.05)).containsExactly("region-file-compression=lz4", "-");
        assertThat(storage(vanilla, 100, 30_000, 0.01)).containsExactly("-", "sync-chunk-writes=false");
        assertThat(storage(vanilla, 1500, 400, 0.9)).containsExactly("-", "-");
        assertThat(storage(
                        server(V26_2, 8, "server.properties", "sync-chunk-writes=false\nregion-file-compression=lz4"),
                        100,
                        400,
                        0.05))
                .containsExactly("region-file-compression=deflate", "sync-chunk-writes=true");
    }

    @Test
    void scriptsThatDisagreeOrUseAVariableAreAWarningAndNotAGuess() throws IOException {
        assertThat(pool(server(V26_2, 16, "a_jvm_args.txt", "-Dmax.bg.threads=$N"), 1e6))
                .containsExactly("-", "-");
        assertThat(pool(
                        server(
                                V26_2,
                                16,
                                "a_jvm_args.txt",
                                "-Dmax.bg.threads=1",
                                "b_jvm_args.txt",
                                "-Dmax.bg.threads=14"),
                        1e6))
                .containsExactly("-", "-");
        assertThat(doubts).hasSize(2);
    }

    @Test
    void aPoolLargerThanTheMachineIsNotCreditedWithCoresThatItLacks() throws IOException {
        assertThat(server(V26_2, 4, "config/paper-global.yml", "chunk-system: {worker-threads: 16}")
                        .workersThatCanRun())
                .isEqualTo(4);
    }

    @Test
    void thePoolIsSizedForTheIoLaneThatTheAdviceEndsWith() throws IOException {
        storage(server(V26_2, 8), 100, 30_000, 0.01);
        assertThat(advisedLane).isCloseTo(1e6 / 1020, within(0.1));
        storage(server(V26_2, 8, "config/c2me.toml", ""), 100, 30_000, 0.01);
        assertThat(advisedLane).isCloseTo(1e6 / 20, within(0.1));
    }

    @Test
    void noLineIsGivenThatTheServerWouldIgnore() throws IOException {
        assertThat(storage(server(2865, 8), 1500, 400, 0.05).get(0)).isEqualTo("-");
        assertThat(storage(server(1343, 8), 100, 30_000, 0.01)).containsExactly("-", "-");
        assertThat(storage(server(V26_2, 8, "config/c2me.toml", ""), 100, 30_000, 0.01))
                .containsExactly("-", "-");
        assertThat(storage(
                        server(V26_2, 8, "config/paper-global.yml", "unsupported-settings:\n  compression-format: LZ4"),
                        100,
                        400,
                        0.05))
                .containsExactly("compression-format: ZLIB", "-DPaper.enable-sync-chunk-writes=true");
    }

    @Test
    void aWorldAmongSavesIsSinglePlayerWithItsOwnOption() throws IOException {
        Files.writeString(folder.resolve("options.txt"), "fov:0.0\r\nsyncChunkWrites:false\r\n");
        ServerFiles around = ServerFiles.around(folder.resolve("saves/New World"), doubts::add);
        assertThat(storage(around.read(around.kind().orElseThrow(), V26_2, 8), 1500, 40, 0.05))
                .containsExactly("-", "syncChunkWrites:true");
    }
}
