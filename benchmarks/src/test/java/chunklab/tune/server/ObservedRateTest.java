package chunklab.tune.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.withinPercentage;

import chunklab.reports.records.ObservedRun;
import chunklab.reports.records.ObservedRun.Verdict;
import chunklab.tune.logs.Logs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What is made of runs whose true rate is known. */
class ObservedRateTest {
    private static final int HISTORIES = 40;

    @TempDir
    Path folder;

    /** Each log is a start of its own, oldest first. */
    private List<ObservedRun> runs(Logs... logs) throws IOException {
        Servers server = Servers.of(folder, "1.21.10");
        for (int index = 0; index < logs.length; index++) {
            server.with("logs/2024-01-01-" + index + ".log", logs[index].file());
        }
        return server.runs(8);
    }

    private double rate(Logs... logs) throws IOException {
        return ObservedRates.byPool(runs(logs)).firstEntry().getValue().rate();
    }

    @Test
    void theRateIsWhatWasGeneratedWhateverStallsSwingsAndSkippedLandCameBetween() throws IOException {
        for (int seed = 0; seed < HISTORIES; seed++) {
            MadeUpHistory history = new MadeUpHistory(new Random(seed));
            assertThat(rate(history.logs.toArray(Logs[]::new)))
                    .as("seed %d: %s", seed, history.story)
                    .isCloseTo(history.generated / history.seconds, withinPercentage(10));
        }
    }

    /** Runs of one server, and beside them a count of what it generated while it was healthy. */
    private static final class MadeUpHistory {
        final List<Logs> logs = new ArrayList<>();
        final StringBuilder story = new StringBuilder();
        double generated;
        int seconds;

        private final Random random;
        private final int workers;
        private final double pace;

        MadeUpHistory(Random random) {
            this.random = random;
            this.workers = 1 + random.nextInt(6);
            this.pace = workers * (7 + 18 * random.nextDouble());
            for (int run = random.nextInt(3); run >= 0; run--) {
                addRun(10_000 * run);
                if (random.nextInt(3) == 0) {
                    story.append("a stalled run; ");
                    logs.add(Logs.paper(workers).centredOn(-10_000).chunky(at -> 1, 180));
                }
            }
        }

        private void addRun(int centre) {
            int length = 600 + random.nextInt(600);
            int period = 60 + random.nextInt(240);
            double swing = random.nextBoolean() ? 0.45 * random.nextDouble() : 0;
            double[] made = new double[length];
            Arrays.setAll(made, at -> pace * (at % period < period / 2 ? 1 + swing : 1 - swing) * noise());
            double[] healthy = made.clone();
            // Chunky's rate takes in chunks that it finds on disk, and not those beyond the task's shape.
            overwrite("a stall", made, healthy, random.nextInt(2) * pace / 20);
            boolean metOldLand = overwrite("land on disk", made, healthy, pace * (8 + random.nextInt(40)));
            int beyondShape = random.nextInt(3) == 0 ? random.nextInt(200) : 0;
            story.append("swing %.2f, %d beyond the shape; ".formatted(swing, beyondShape));
            generated += Arrays.stream(healthy).sum();
            seconds += (int) Arrays.stream(healthy).filter(count -> count > 0).count();
            IntToDoubleFunction counted = at -> made[at] + (at % 7 == 0 ? beyondShape : 0);
            logs.add(Logs.paper(workers)
                    .centredOn(centre)
                    .run("world", length, at -> Logs.meanUpTo(at, second -> made[second]), counted));
            if (swing == 0 && !metOldLand && random.nextBoolean()) {
                double again = pace * (1.5 + random.nextInt(3));
                story.append("the same land again; ");
                logs.add(Logs.paper(workers).centredOn(centre).chunky(at -> again, 150));
            }
        }

        /** Half of the time. Returns whether it did. */
        private boolean overwrite(String what, double[] made, double[] healthy, double with) {
            if (random.nextBoolean()) {
                return false;
            }
            int length = 1 + random.nextInt(made.length / 5);
            int from = random.nextInt(made.length - length);
            Arrays.fill(made, from, from + length, with);
            Arrays.fill(healthy, from, from + length, 0);
            story.append(what + " from " + from + " for " + length + "; ");
            return true;
        }

        private double noise() {
            return 0.5 + random.nextDouble();
        }
    }

    @Test
    void aServerThatKeepsStandingStillIsAsFastAsTheClockSays() throws IOException {
        for (int seed = 0; seed < HISTORIES; seed++) {
            Random random = new Random(seed);
            double pace = 4 + 60 * random.nextDouble();
            int going = 10 + random.nextInt(120);
            int period = going + 5 + random.nextInt(180);
            double crawl = random.nextBoolean() ? 0 : 0.01;
            IntToDoubleFunction made = at -> at % period < going ? pace : crawl;
            int seconds = 12 * period + going;
            assertThat(rate(Logs.paper(4).chunky(made, seconds)))
                    .as("seed %d: %.1f for %d s of every %d, else %s", seed, pace, going, period, crawl)
                    .isCloseTo(
                            IntStream.range(0, seconds)
                                    .mapToDouble(made)
                                    .average()
                                    .orElseThrow(),
                            withinPercentage(15));
        }
    }

    @Test
    void aPauseThatChunkyAnnouncesInAnyLanguageIsNoStall() throws IOException {
        Logs log = Logs.paper(2);
        for (String pause :
                List.of("Task stopped for world.", "Aufgabe für world gestoppt.", "Task paused for world.")) {
            log.run(100, 20).say("[Chunky] " + pause).after(300);
        }
        assertThat(rate(log.run(100, 20))).isEqualTo(20);
    }

    @Test
    void aBriefStalledRunDoesNotDiscreditLongOnes() throws IOException {
        assertThat(runs(
                        Logs.paper(1).chunky(at -> 7, 1200),
                        Logs.paper(1).chunky(at -> 1, 180),
                        Logs.paper(1).chunky(at -> 7, 1200)))
                .extracting(ObservedRun::rate, ObservedRun::verdict)
                .containsExactly(tuple(7.0, Verdict.USED), tuple(1.0, Verdict.STALLED), tuple(7.0, Verdict.USED));
    }

    @Test
    void anUnevenRunIsWorthWhatItMade() throws IOException {
        List<ObservedRun> runs = runs(
                Logs.paper(6).chunky(at -> at % 240 < 120 ? 60 : 20, 960),
                Logs.paper(6).centredOn(9000).chunky(at -> 60, 300));
        assertThat(runs).allMatch(ObservedRun::counts);
        assertThat(runs.get(0).rate()).isCloseTo(40, withinPercentage(3));
        assertThat(runs.get(1).rate()).isEqualTo(60);
    }

    @Test
    void aTaskThatStartsAgainOverTheSameLandIsNotFast() throws IOException {
        assertThat(rate(Logs.paper(2).chunky(at -> 19, 1200).finish().chunky(at -> 33, 600)))
                .isEqualTo(19);
        assertThat(rate(Logs.paper(2).chunky(at -> 19, 600), Logs.paper(2).chunky(at -> at < 345 ? 33 : 19, 900)))
                .isCloseTo(19, withinPercentage(3));
        // Within one start, Chunky's own rate leaves that land out.
        assertThat(rate(Logs.paper(2).run("world", 600, at -> 19, at -> 33))).isEqualTo(19);
        assertThat(rate(Logs.paper(4)
                        .chunky(at -> 95, 600)
                        .finish()
                        .chunky(at -> at < 2 ? 1000 : at == 14 || at == 15 ? 400 : 95, 24)))
                .isEqualTo(95);
    }

    @Test
    void theLandThatPlayersMadeAroundTheCentreDoesNotCount() throws IOException {
        assertThat(rate(Logs.paper(1).chunky(at -> at < 200 ? 60 : 19, 800))).isCloseTo(19, withinPercentage(5));
    }

    @Test
    void theSameLandCountsAgainWhereALargerPoolExplainsItsPace() throws IOException {
        assertThat(runs(Logs.paper(2).chunky(at -> 19, 1200), Logs.paper(4).chunky(at -> 36, 300)))
                .allMatch(ObservedRun::counts);
    }

    @Test
    void neitherALongCrawlNorALongSkipOutweighsABelievablePace() throws IOException {
        assertThat(rate(Logs.paper(2).chunky(at -> at < 1200 ? 30 : 1, 4000))).isCloseTo(30, withinPercentage(3));
        assertThat(rate(Logs.paper(4).run(540, 300).run(60, 40))).isCloseTo(40, withinPercentage(3));
        assertThat(rate(Logs.paper(4).run(100, 40).run(400, 300).run(200, 40))).isCloseTo(40, withinPercentage(10));
    }

    @Test
    void chunkysOwnRateCannotRaiseTheCount() throws IOException {
        assertThat(rate(Logs.paper(2).run("world", 50, at -> at < 26 ? 1200.0 / (at + 1) : 40, at -> 40)))
                .isEqualTo(40);
        assertThat(rate(Logs.paper(2).run("world", 300, at -> 90, at -> 40))).isEqualTo(40);
    }

    @Test
    void aTaskThatOnlySkippedHasNoRate() throws IOException {
        assertThat(runs(
                        Logs.paper(2).run("world", 100, at -> 0, at -> 150),
                        Logs.paper(2).run(100, 3000)))
                .extracting(ObservedRun::verdict)
                .containsOnly(Verdict.SKIPPED);
    }
}
