package chunklab.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import chunklab.reports.json.Json;
import chunklab.reports.page.Page;
import chunklab.reports.saved.SavedRun;
import chunklab.reports.stats.Measurement;
import chunklab.reports.stats.Ratio;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReportTest {
    @TempDir
    Path folder;

    static String jmh(String name, String mode, String unit, String data) {
        return "{\"benchmark\":\"a.b." + name + "\",\"mode\":\"" + mode
                + "\",\"vmName\":\"VM\",\"vmVersion\":\"17\",\"params\":{\"p\":\"1\"},\"primaryMetric\":{\"scoreUnit\":\""
                + unit + "\"," + data + "}}";
    }

    private Path file(String name, String... results) throws IOException {
        return Files.writeString(folder.resolve(name), "[" + String.join(",", results) + "]");
    }

    @Test
    void everyJmhModeBecomesMicrosecondsWithAnIntervalOverForks() throws IOException {
        List<Measurement> read = SavedRun.read(file(
                        "jmh.json",
                        jmh("A.time", "avgt", "ms/op", "\"rawData\":[[1,1],[1,3],[3,3]]"),
                        jmh("A.rate", "thrpt", "ops/s", "\"rawData\":[[1000,500]]"),
                        jmh("A.sample", "sample", "ns/op", "\"rawDataHistogram\":[[[[1000,3],[5000,1]]]]")))
                .measurements();
        assertThat(read).extracting(one -> one.micros()).containsExactly(2000.0, 1500.0, 2.0);
        // Student's t for two degrees of freedom is 4.303.
        assertThat(read.get(0).high()).isCloseTo(2000 + 4303 / Math.sqrt(3), within(1.0));
        assertThat(read.get(2).high()).isInfinite();
    }

    @Test
    void aBaselineShowsOnlyDetectableChangesAndWhetherTheMachinesDiffer() throws IOException {
        String steady = "\"rawData\":[[10],[10.1],[9.9]]";
        Path old = file("old.json", jmh("A.x", "avgt", "us/op", steady), jmh("A.y", "avgt", "us/op", steady));
        Path now = file(
                "now.json",
                jmh("A.x", "avgt", "us/op", "\"rawData\":[[5],[5.1],[4.9]]").replace("17", "25"),
                jmh("A.y", "avgt", "us/op", "\"rawData\":[[4],[9],[8]]"));
        assertThat(Cli.run("report", now, "--baseline", old, "--out", folder)
                        .exits(0)
                        .out())
                .contains(
                        "1 faster, 0 slower, and 1 with no detectable difference",
                        "The machines differ in Java",
                        "noisy");
    }

    private static String ranWith(String name, int forks, String... jvmArgs) {
        return jmh(name, "avgt", "us/op", "\"rawData\":[[10],[10.1],[9.9]]")
                .replace("\"mode\"", "\"forks\":" + forks + ",\"jvmArgs\":" + Json.compact(jvmArgs) + ",\"mode\"");
    }

    @Test
    void aComparisonOfJmhRunsWarnsOfAnotherWorldOrOtherOptionsAndOfNothingElse() throws IOException {
        Path old = file("old.json", ranWith("A.x", 3, "-Xmx1g"));
        Path alike = file("alike.json", ranWith("A.x", 3, "-Xmx1g"), ranWith("A.onlyHere", 9));
        assertThat(Cli.run("report", alike, "--baseline", old, "--out", folder).out())
                .startsWith("What has changed since the baseline?");
        Path other = file("other.json", ranWith("A.x", 5, "-Xmx1g", "-Dchunklab.world=/srv/µ"));
        assertThat(Cli.run("report", other, "--baseline", old, "--out", folder)
                        .out()
                        .lines()
                        .limit(3))
                .satisfiesExactly(
                        line -> assertThat(line).contains("worlds differ in World (the sample world, now /srv/µ)"),
                        line -> assertThat(line).contains("options differ in Forks (3, now 5), so"),
                        line -> assertThat(line).isEqualTo("What has changed since the baseline?"));
        assertThat(Cli.run("report", other, "--baseline", old, "--out", folder, "--json")
                        .json()
                        .at("/changes/0")
                        .toString())
                .contains("\"benchmark\":\"A.x\"", "\"ratio\":1.0", "\"detectable\":false");
    }

    @Test
    void aComparisonOfTuningsWarnsOfAnotherServerAndLeadsWithWhetherItHelped() throws IOException {
        SavedRun paper = SavedRun.read(Cli.fixture("results-paper.json"));
        assertThat(paper.page(SavedRun.read(Cli.fixture("results-v1.json"))).warnings())
                .map(warning -> warning.split(" in ", 2)[0])
                .startsWith("The worlds differ", "The servers differ", "The options differ");
        ObjectNode later = paper.raw().deepCopy();
        later.withObject("/server").put("workers", 8);
        later.withObject("/observed/1").put("workers", 8).put("chunksPerSecond", 159.8);
        Page page = SavedRun.read(Files.writeString(folder.resolve("later.json"), later.toString()))
                .page(paper);
        assertThat(page.warnings().get(0)).startsWith("The servers differ in Workers (4, now 8), so");
        assertThat(page.advice())
                .as("cards, which would stand above the result")
                .isEmpty();
        assertThat(page.sections().get(0).answer())
                .contains("from 79.9 chunks a second with 4 workers to 160 chunks a second with 8 workers (+100%");
    }

    @Test
    void resultsThatAreCutShortAreRefused() throws IOException {
        Path v1 = Cli.fixture("results-paper.json");
        Cli.run(
                        "report",
                        Files.writeString(
                                folder.resolve("cut.json"), Files.readString(v1).substring(0, 999)))
                .isRefused("cut.json");
    }

    @Test
    void aWideGapIsDetectedThroughNoiseAndTakingTurnsCancelsIt() {
        Measurement slow = Measurement.of("slow", Map.of(), List.of(List.of(250.0, 500.0, 1000.0)), Map.of());
        Measurement fast = Measurement.of("fast", Map.of(), List.of(List.of(10.0, 20.5, 40.0)), Map.of());
        assertThat(slow.low()).isLessThan(fast.high());
        assertThat(Ratio.independent(slow, fast)).matches(Ratio::detectablyMore).matches(ratio -> ratio.error() > 1);
        assertThat(Ratio.paired(slow, fast))
                .matches(ratio -> ratio.low() < 25 && 25 < ratio.high() && ratio.error() < 0.05);
    }

    @ParameterizedTest
    @ValueSource(strings = {"-3", "NaN", "\"NaN\"", "\"Infinity\"", "\"-Infinity\"", "1e999"})
    void anImpossibleTimingIsRefusedWithItsFileAndBenchmark(String timing) throws IOException {
        for (String result : List.of(
                jmh("A.x", "avgt", "us/op", "\"rawData\":[[9," + timing + "]]"),
                jmh("A.x", "thrpt", "ops/s", "\"rawData\":[[9," + timing + "]]"),
                jmh("A.x", "avgt", "us/op", "\"score\":" + timing + ",\"rawData\":[[9]]"),
                jmh("A.x", "sample", "us/op", "\"rawDataHistogram\":[[[[9,1],[" + timing + ",1]]]]"))) {
            refusesToReport(file("jmh.json", result), "A.x has the impossible timing");
        }
        Path v1 = Cli.fixture("results-v1.json");
        String first = SavedRun.read(v1).measurements().get(0).benchmark();
        for (Map.Entry<String, String> key :
                Map.of("micros", first, "chunksPerSecond", "scaling.points").entrySet()) {
            String changed = Files.readString(v1).replaceFirst("(\"" + key.getKey() + "\": ?)[^,]+", "$1" + timing);
            refusesToReport(
                    Files.writeString(folder.resolve("results.json"), changed),
                    key.getValue() + " has the impossible timing");
        }
    }

    private void refusesToReport(Path file, String cause) {
        Cli run = Cli.run("report", file, "--out", folder.resolve("out"));
        run.isRefused(cause);
        run.isRefused(file.toString());
        assertThat(folder.resolve("out")).doesNotExist();
    }
}
