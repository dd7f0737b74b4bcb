package chunklab.tune.advice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import chunklab.bench.Contender;
import chunklab.generation.Scheduler;
import chunklab.reports.records.Advice;
import chunklab.reports.records.CrashVerdict;
import chunklab.reports.records.ObservedRun;
import chunklab.reports.records.Outlook;
import chunklab.reports.records.Scaling;
import chunklab.reports.records.WorldSample;
import chunklab.reports.stats.Measurement;
import chunklab.reports.text.Ranges;
import chunklab.tune.model.Experiment;
import chunklab.tune.model.Growth;
import chunklab.tune.model.Limit;
import chunklab.tune.server.Server;
import chunklab.tune.server.Servers;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The advice for made-up servers, from made-up measurements and a simulation that is plain arithmetic. */
class AdviceTest {
    private static final String[] PAPER = {"config/paper-global.yml", "chunk-system: {worker-threads: -1}"};
    private static final String[] C2ME = {"config/c2me.toml", "globalExecutorParallelism = 2"};
    static final WorldSample WORLD = new WorldSample(
            "w",
            List.of(),
            1,
            0,
            1,
            List.of(
                    new WorldSample.Size("deflate", 10_000, 1e9, 8e8),
                    new WorldSample.Size("lz4", 15_000, 1.5e9, 9e8)));
    static final List<CrashVerdict> CRASHES = Stream.of("sync", "unsynced")
            .map(mode -> new CrashVerdict(mode, 1, 0, List.of(), List.of(), List.of()))
            .toList();

    /** A busy worker makes 25 chunks a second, and each scheduler can keep only so many busy. */
    static final Speeds SPEEDS = new Speeds() {
        @Override
        public Experiment.Outcome at(Scheduler.Factory scheduler, int inFlight, int workers) {
            int most = Map.of("lane", 3, "serial-queue", 4, "queue", inFlight > 50 ? 9 : 6, "area", 64)
                    .get(scheduler.id());
            int busy = Math.min(Math.min(workers, most), inFlight);
            return new Experiment.Outcome(25.0 * busy, busy, busy < workers ? Limit.ORDER : Limit.WORKERS);
        }

        @Override
        public Growth growth(Scheduler.Factory scheduler, int inFlight, int workers) {
            return Growth.certain(workers, at(scheduler, inFlight, workers).busyWorkers());
        }
    };

    @TempDir
    Path folder;

    private final List<ObservedRun> runs = new ArrayList<>();
    private Map<String, Double> bareThreads = Map.of("1", 100.0);
    private Optional<Integer> players = Optional.empty();
    private double syncMicros = 400;
    private double writeMicros = 20;

    /** Deflate takes 1,000 µs and LZ4 100. */
    private Advisor advisor(String version, int cores, String... files) throws IOException {
        Server server = Servers.of(folder, version, files).on(cores);
        List<Measurement> all = new ArrayList<>();
        for (Contender one : Stream.concat(
                        Contender.Kind.CODEC_SAVE.of("deflate", "lz4").stream(), Saving.lanes(server).stream())
                .toList()) {
            boolean sync = one.value().startsWith("sync");
            double micros =
                    (one.value().endsWith("deflate") ? 1000 : one.value().endsWith("lz4") ? 100 : 0)
                            + (sync ? syncMicros : one.value().startsWith("unsynced") ? writeMicros : 0);
            double swing = sync ? 0.01 : 0;
            all.add(Measurement.of(
                    one.kind().benchmark,
                    one.params(),
                    List.of(List.of(micros * (1 + swing), micros, micros * (1 - swing))),
                    Map.of()));
        }
        bareThreads.keySet().stream()
                .sorted()
                .forEach(count -> all.add(Measurement.of(
                        Contender.Kind.THREADS.benchmark,
                        Map.of("workers", count),
                        List.of(List.of(bareThreads.get(count))),
                        Map.of())));
        return new Advisor(server, runs, SPEEDS, all, new Advisor.Questions(Optional.of(1600), players));
    }

    private static List<String> lines(Advisor advisor) {
        return advisor.advice(WORLD, CRASHES).stream()
                .filter(advice -> !advice.id().matches("compression|sync-writes"))
                .flatMap(advice -> Stream.ofNullable(advice.change()))
                .map(Advice.Change::line)
                .toList();
    }

    private static String answer(Advisor advisor, String id) {
        return advisor.advice(WORLD, CRASHES).stream()
                .filter(advice -> advice.id().equals(id))
                .findFirst()
                .orElseThrow()
                .answer();
    }

    private static Outlook.Job job(Advisor advisor) {
        return advisor.outlook(WORLD).jobs().get(0);
    }

    @Test
    void eachServerGetsItsOwnKeysAndOnlyThoseThatGain() throws IOException {
        assertThat(lines(advisor("26.2", 16, PAPER)))
                .containsExactly("worker-threads: 9", "-Dchunky.maxWorkingCount=256");
        assertThat(lines(advisor("26.2", 6, PAPER))).containsExactly("worker-threads: 5");
        assertThat(lines(advisor("1.21.4", 8, PAPER))).containsExactly("worker-threads: 4");
        assertThat(lines(advisor("26.2", 8, C2ME))).containsExactly("globalExecutorParallelism = 7");
        assertThat(lines(advisor("26.2", 8, C2ME[0], C2ME[1], "a.sh", "java -Xmx2G -jar a")))
                .endsWith("-Xmx5G");
        assertThat(lines(advisor("1.21.1", 7, "config/moonrise.yml", "")))
                .containsExactly("worker-threads: 6", "population-gen-parallelism: true");
        assertThat(lines(advisor("26.2", 8, "a.sh", "java -Dmax.bg.threads=1 -jar a")))
                .containsExactly("-Dmax.bg.threads=3");
        assertThat(lines(advisor("26.2", 16, "spigot.yml", ""))).isEmpty();
    }

    @Test
    void aFlagIsQuotedForPowerShellButNotForTheFileThatItsScriptReads() throws IOException {
        assertThat(lines(advisor("26.2", 8, "run.ps1", "java '-Dmax.bg.threads=1' -jar a")))
                .containsExactly("\"-Dmax.bg.threads=3\"");
        assertThat(lines(advisor(
                        "26.2",
                        8,
                        "run.ps1",
                        "java '@user_jvm_args.txt' -jar a",
                        "user_jvm_args.txt",
                        "-Dmax.bg.threads=1")))
                .containsExactly("-Dmax.bg.threads=3");
    }

    @Test
    void foliasTickThreadsKeepTheirRoom() throws IOException {
        assertThat(lines(advisor("26.2", 16, PAPER[0], "threaded-regions: {threads: 4}")))
                .containsExactly("worker-threads: 5");
        assertThat(answer(advisor("26.2", 16, PAPER[0], "threaded-regions: {threads: 8}"), "pregeneration-workers"))
                .contains("No setting helps", "8 tick threads");
    }

    @Test
    void whereNoSettingHelpsItSaysWhatWouldAndByHowMuch() throws IOException {
        Advisor vanilla = advisor("26.3", 16);
        assertThat(lines(vanilla)).isEmpty();
        assertThat(answer(vanilla, "other-remedy")).contains("C2ME", "14 workers");
        assertThat(answer(advisor("26.2", 4, C2ME[0], "globalExecutorParallelism = 4"), "other-remedy"))
                .contains("8 such cores");
        assertThat(answer(advisor("26.2", 8, "spigot.yml", ""), "other-remedy")).contains("Paper");
        assertThat(vanilla.advice(WORLD, CRASHES))
                .allSatisfy(advice -> assertThat(advice.check()).isNotBlank());
    }

    @Test
    void oneObservedRateScalesEverythingAndEachQuantityHasOneValue() throws IOException {
        Outlook.Job unscaled = job(advisor("26.2", 8, C2ME));
        runs.add(ObservedRun.given(2, 3 * unscaled.before().chunksPerSecond()));
        Advisor advisor = advisor("26.2", 8, C2ME);
        Outlook.Job job = job(advisor);
        assertThat(job.after().chunksPerSecond())
                .isCloseTo(3 * unscaled.after().chunksPerSecond(), withinPercentage(2));
        assertThat(job.before().hours()).isCloseTo(201.0 * 201 / runs.get(0).rate() / 3600, withinPercentage(1e-6));
        assertThat(job.after().gigabytes()).isCloseTo(201.0 * 201 * 1e-5, withinPercentage(1e-6));
        assertThat(answer(advisor, "pregeneration-workers"))
                .contains(
                        Ranges.of(job.after().chunksPerSecondLow(), job.after().chunksPerSecondHigh()));
        assertThat(advisor.points())
                .extracting(Scaling.Point::chunksPerSecond)
                .contains(job.before().chunksPerSecond(), job.after().chunksPerSecond());
    }

    @Test
    void runsAtTwoPoolSizesLeadAndOverruleTheSimulation() throws IOException {
        String[] eight = {C2ME[0], "globalExecutorParallelism = 8"};
        runs.addAll(List.of(ObservedRun.given(4, 100), ObservedRun.given(8, 196)));
        assertThat(advisor("26.2", 16, eight).advice(WORLD, CRASHES).get(0).answer())
                .contains("It helped", "from 100 to 196");
        assertThat(lines(advisor("26.2", 16, eight))).containsExactly("globalExecutorParallelism = 14");
        runs.add(ObservedRun.given(8, 103));
        assertThat(answer(advisor("26.2", 16, eight), "observed-gain")).contains("no clear difference");
        assertThat(lines(advisor("26.2", 16, eight))).isEmpty();
        runs.add(ObservedRun.given(8, 70));
        assertThat(lines(advisor("26.2", 16, eight))).containsExactly("globalExecutorParallelism = 4");
    }

    @Test
    void runsThatWereTypedInHaveNoOrderButThoseOfALogDo() throws IOException {
        runs.addAll(List.of(ObservedRun.given(8, 196), ObservedRun.given(4, 100)));
        assertThat(answer(advisor("26.2", 16, C2ME), "observed-gain")).contains("It helped", "from 4 to 8");
        runs.replaceAll(run -> new ObservedRun(
                run.pool(), run.rate(), "latest.log", "overworld", 300, false, false, ObservedRun.Verdict.USED));
        assertThat(answer(advisor("26.2", 16, C2ME), "observed-gain")).contains("It did harm", "from 8 to 4");
    }

    @Test
    void threadsThatShareCoresAreNotCountedAsCores() throws IOException {
        bareThreads = Map.of("1", 100.0, "4", 25.0, "8", 24.5);
        assertThat(lines(advisor("26.2", 8, C2ME))).containsExactly("globalExecutorParallelism = 4");
        assertThat(job(advisor("26.2", 4, C2ME[0], "globalExecutorParallelism = 32"))
                        .before()
                        .chunksPerSecond())
                .isLessThan(100);
    }

    @Test
    void answersNameWhatThisServerHasAndNeeds() throws IOException {
        assertThat(answer(advisor("26.2", 8, C2ME), "heap")).contains("at least 5 GiB");
        assertThat(answer(advisor("1.21.4", 32, PAPER[0], "threaded-regions: {}"), "other-remedy"))
                .contains("Folia 1.21.9");
        assertThat(answer(
                        advisor("1.20.4", 8, PAPER[0], "unsupported-settings: {compression-format: GZIP}"),
                        "compression"))
                .contains("stays gzip");
    }

    @Test
    void aServerThatSavesAsLinearIsAdvisedOnlyOnGeneration() throws IOException {
        assertThat(advisor("26.2", 6, PAPER[0], PAPER[1], "world/region/r.0.0.linear", "")
                        .advice(WORLD, CRASHES))
                .extracting(Advice::id)
                .containsExactly("pregeneration-workers");
    }

    @Test
    void ioThreadsAreForAnIoLaneThatCannotKeepUp() throws IOException {
        writeMicros = 22_000;
        syncMicros = 44_000;
        assertThat(lines(advisor("26.2", 6, PAPER))).containsExactly("worker-threads: 5", "io-threads: 2");
    }

    @Test
    void adviceForPlayFollowsThePlayersAndTheViewDistanceOrIsNotGiven() throws IOException {
        assertThat(advisor("26.2", 16, C2ME).advice(WORLD, CRASHES))
                .extracting(Advice::id)
                .doesNotContain("play-workers");
        players = Optional.of(5);
        runs.add(ObservedRun.given(2, 50));
        assertThat(answer(advisor("26.2", 16, C2ME), "play-workers")).startsWith("Keep 2 workers");
        assertThat(answer(
                        advisor("26.2", 16, C2ME[0], C2ME[1], "server.properties", "view-distance=32"), "play-workers"))
                .startsWith("Use 5 workers");
        runs.set(0, ObservedRun.given(15, 25));
        assertThat(answer(advisor("26.2", 16, "spigot.yml", ""), "play-workers"))
                .contains("enough for 5 players");
        runs.clear();
        players = Optional.of(500);
        assertThat(answer(advisor("26.2", 16, C2ME[0], "globalExecutorParallelism = 16"), "play-workers"))
                .contains("Use 12 workers", "pregenerate");
    }
}
