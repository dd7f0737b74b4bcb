package chunklab.tune.advice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import chunklab.reports.records.Advice;
import chunklab.reports.records.ObservedRun;
import chunklab.reports.records.Outlook;
import chunklab.reports.records.Scaling;
import chunklab.reports.text.Ranges;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class AdviceTest extends MadeUpAdvice {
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
                .contains("No change of settings", "8 tick threads");
    }

    @Test
    void whereNoSettingHelpsItSaysWhatWouldAndByHowMuch() throws IOException {
        Advisor vanilla = advisor("26.3", 16);
        assertThat(lines(vanilla)).isEmpty();
        assertThat(answer(vanilla, "other-remedy")).contains("C2ME", "14 workers");
        assertThat(answer(advisor("26.2", 4, C2ME[0], "globalExecutorParallelism = 4"), "other-remedy"))
                .contains("8 such cores");
        assertThat(answer(advisor("26.2", 8, "spigot.yml", ""), "other-remedy")).contains("Paper");
        for (int cores = 2; cores <= 6; cores++) {
            assertThat(advisor("26.2", cores).advice(WORLD, CRASHES).toString())
                    .as("a remedy that may gain nothing")
                    .doesNotContainPattern(": (0\\.\\d+|1\\.0) to");
        }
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
                .contains("Use 12 workers", "Pregenerate");
    }
}
