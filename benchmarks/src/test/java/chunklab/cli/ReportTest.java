package chunklab.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import chunklab.reports.json.Json;
import chunklab.reports.page.Page;
import chunklab.reports.records.Trouble;
import chunklab.reports.saved.Comparison;
import chunklab.reports.saved.SavedRun;
import chunklab.reports.stats.Measurement;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReportTest {
    private static final String STEADY = "10,10.1,9.9,10";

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
                        jmh("A.time", "avgt", "ms/op", "\"rawData\":[[0.5,1.5],[1,3],[2,4]]"),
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
                .doesNotContain("Warning");
        Path other = file("other.json", ranWith("A.x", 5, "-Xmx1g", "-Dchunklab.world=/srv/µ"));
        assertThat(Cli.run("report", other, "--baseline", old, "--out", folder).out())
                .startsWith("What has changed since the baseline?")
                .contains(
                        "worlds differ in World (the sample world, now /srv/µ)",
                        "options differ in Forks (3, now 5), so");
        assertThat(Cli.run("report", other, "--baseline", old, "--out", folder, "--json")
                        .json()
                        .at("/changes/0")
                        .toString())
                .contains("\"benchmark\":\"A.x\"", "\"ratio\":1.0", "\"detectable\":false");
    }

    @Test
    void aComparisonOfTuningsWarnsOfWhatWasNotAdvisedAndLeadsWithWhetherItHelped() throws IOException {
        SavedRun paper = SavedRun.read(Cli.fixture("results-paper.json"));
        assertThat(new Comparison(SavedRun.read(Cli.fixture("results-v1.json")), paper).warnings())
                .map(warning -> warning.split(" in ", 2)[0])
                .startsWith("The worlds differ", "The servers differ", "The options differ");
        ObjectNode later = paper.raw().deepCopy();
        later.withObject("/server").put("workers", 8).put("viewDistance", 4);
        later.withObject("/world")
                .put("meanNbtBytes", 1.05 * later.at("/world/meanNbtBytes").asDouble());
        later.withObject("/observed/1")
                .put("workers", 8)
                .put("chunksPerSecond", 159.8)
                .put("seconds", 300);
        Comparison comparison =
                new Comparison(paper, SavedRun.read(Files.writeString(folder.resolve("later.json"), later.toString())));
        assertThat(comparison.warnings())
                .singleElement()
                .asString()
                .startsWith("The servers differ in View distance (10, now 4), so");
        Page page = comparison.page();
        assertThat(page.warnings()).as("which would stand above the result").isEmpty();
        assertThat(page.advice())
                .as("cards, which would stand above the result")
                .isEmpty();
        assertThat(page.contents()).as("which would stand above the result").isEmpty();
        assertThat(page.sections().get(0).answer())
                .contains("from 79.9 chunks a second with 4 workers to 160 chunks a second with 8 workers (+100%");
    }

    @Test
    void aRunFromBeforeTheChangeCountsThoughOnlyTheLaterFileHasIt() throws IOException {
        ObjectNode first =
                SavedRun.read(Cli.fixture("results-paper.json")).raw().deepCopy();
        // Both are to last five minutes.
        first.withObject("/observed/0").put("seconds", 270);
        first.withObject("/observed/1").put("seconds", 270);
        SavedRun later = SavedRun.read(Files.writeString(folder.resolve("later.json"), first.toString()));
        first.withObject("/server").put("workers", 2);
        first.putArray("observed");
        SavedRun baseline = SavedRun.read(Files.writeString(folder.resolve("first.json"), first.toString()));
        assertThat(new Comparison(baseline, later).sections().get(0).answer())
                .contains("from 41.5 chunks a second with 2 workers to 79.9");
    }

    @Test
    void aComparisonLeadsWithTheLaterRunsRecentLossOfDataAlone() throws IOException {
        SavedRun sound = SavedRun.read(Cli.fixture("results-paper.json"));
        Trouble full = trouble("disk-full", 1, true);
        ObjectNode later = (ObjectNode)
                new ObjectMapper().readTree(Json.compact(sound.tuning().orElseThrow()));
        later.set("troubles", new ObjectMapper().valueToTree(List.of(full, trouble("overloaded", 9, false))));
        SavedRun troubled = SavedRun.read(Files.writeString(folder.resolve("later.json"), later.toString()));
        assertThat(new Comparison(sound, troubled).page().front().troubles()).containsExactly(full);
        assertThat(new Comparison(troubled, sound).page().front().troubles()).isEmpty();
    }

    @Test
    void stallsThatWereAllOnAChunkAreToldOnce() {
        Trouble onAChunk = trouble("stalled-on-a-chunk", 2, false);
        assertThat(Trouble.withoutRepeats(List.of(onAChunk, trouble("stalled", 2, false))))
                .containsExactly(onAChunk);
        assertThat(Trouble.withoutRepeats(List.of(onAChunk, trouble("stalled", 3, false))))
                .hasSize(2);
    }

    private static Trouble trouble(String id, int count, boolean losesData) {
        return new Trouble(id, count, "latest.log", "12:00:00", true, losesData, List.of(), "", "", "", null);
    }

    @Test
    void aRunThatBothFilesHaveIsNoGainThoughItsPoolIsNowTakenToBeAnother() throws IOException {
        SavedRun paper = SavedRun.read(Cli.fixture("results-paper.json"));
        ObjectNode later = paper.raw().deepCopy();
        later.withObject("/server").put("workers", 8);
        later.withObject("/observed/1")
                .put("workers", 8)
                .put("poolAssumed", true)
                .put("source", "rolled.log.gz");
        SavedRun now = SavedRun.read(Files.writeString(folder.resolve("later.json"), later.toString()));
        assertThat(new Comparison(paper, now).sections().get(0).answer()).doesNotContain("79.9");
        assertThat(new Comparison(paper, paper).sections().get(0).tables())
                .as("the machine's times, which would be taken for the server's gain")
                .isEmpty();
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

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            14,14.1,13.9,14      | 10  | 1
            14,14.1,13.9,14      | 39% | 1
            14,14.1,13.9,14      | 41  | 0
            14,14.1,140,14       | 10  | 1
            10,10.1,100,9.9      | 0   | 0
            5,5.1,4.9,5          | 0   | 0
            6,30,14,12           | 10  | 0
            """)
    void failIfSlowerFailsOnlyForADetectableSlowingPastTheLimit(String now, String limit, int exit) throws IOException {
        Cli run = Cli.run(
                "report",
                timed("now.json", "A.x", now),
                "--baseline",
                timed("old.json", "A.x", STEADY),
                "--fail-if-slower",
                limit,
                "--out",
                folder,
                "--json");
        assertThat(run.exits(exit).json().get("slower")).hasSize(exit);
        assertThat(folder.resolve("index.html")).exists();
    }

    @Test
    void failIfSlowerNeverPassesWhatItCouldNotJudge() throws IOException {
        Path old = timed("old.json", "A.x", STEADY);
        Cli.run("report", old, "--fail-if-slower", 5, "--out", folder).isRefused("--baseline");
        Cli.run("report", old, "--baseline", old, "--fail-if-slower", "NaN", "--out", folder)
                .isRefused("percentage");
        Cli.run("report", timed("other.json", "A.y", STEADY), "--baseline", old, "--fail-if-slower", 5, "--out", folder)
                .isRefused("no benchmark in common");
        Cli.run("report", timed("one.json", "A.x", "99"), "--baseline", old, "--fail-if-slower", 5, "--out", folder)
                .isRefused("two timings");
    }

    @Test
    void failIfSlowerNamesWhatIsSlowOnlyInStallsOrWasNotRun() throws IOException {
        SavedRun old = SavedRun.read(List.of(
                timed("1.json", "A.same", STEADY),
                timed("2.json", "A.stalls", STEADY),
                timed("3.json", "A.gone", STEADY)));
        SavedRun now =
                SavedRun.read(List.of(folder.resolve("1.json"), timed("4.json", "A.stalls", "10,30,10.1,30,9.9")));
        SlowerGate gate = new SlowerGate(10, new Comparison(old, now).times());
        assertThat(gate.failures()).isEmpty();
        assertThat(gate.doubts()).map(doubt -> doubt.split(" ", 2)[0]).containsExactly("A.stalls", "A.gone");
    }

    @Test
    void classesOfOneNameInTwoPackagesAreNotComparedWithEachOther() throws IOException {
        Path fast = timed("fast.json", "A.x", STEADY);
        Path slow = timed("slow.json", "other.A.x", "99,100,101");
        SavedRun both = SavedRun.read(List.of(fast, slow));
        assertThat(new Comparison(both, both).times().all())
                .allMatch(change -> !change.detectable())
                .extracting(change -> change.now().name())
                .containsExactly("a.b.A.x p 1", "a.b.other.A.x p 1");
    }

    @Test
    void severalFilesMakeOnePageAndAResultThatTwoHaveIsJudgedInEach() throws IOException {
        Path x = timed("x.json", "A.x", STEADY);
        Path y = timed("y.json", "A.y", STEADY);
        Path slow = timed("slow.json", "A.x", "20,20.2,19.8");
        assertThat(SavedRun.read(List.of(x, y, x)).measurements())
                .extracting(Measurement::name)
                .containsExactly("A.x p 1", "A.y p 1");
        JsonNode result = Cli.run(
                        "report", x, y, slow, "--baseline", x, "--fail-if-slower", 5, "--out", folder, "--json")
                .exits(1)
                .json();
        assertThat(result.get("changes")).hasSize(2);
        assertThat(result.get("slower").findValuesAsText("JMH file")).containsExactly(slow.toString());
        Cli.run("report", x, Cli.fixture("results-paper.json"), "--out", folder).isRefused("results-paper.json");
    }

    private Path timed(String file, String benchmark, String iterations) throws IOException {
        return file(file, jmh(benchmark, "avgt", "us/op", "\"rawData\":[[" + iterations + "]]"));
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
