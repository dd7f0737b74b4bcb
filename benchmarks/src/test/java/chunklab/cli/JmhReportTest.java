package chunklab.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import chunklab.reports.json.Json;
import chunklab.reports.page.Figure;
import chunklab.reports.page.Section;
import chunklab.reports.records.CompressionTable;
import chunklab.reports.saved.SavedRun;
import chunklab.reports.stats.Measurement;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openjdk.jmh.results.format.ResultFormatType;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** What {@code report} concludes from plain JMH JSON. */
class JmhReportTest {
    @TempDir
    Path folder;

    /** Three forks, {@code spread} apart; or one timing if that is 0. */
    private static Map<String, Object> result(
            String name, Map<String, String> params, double micros, double spread, Map<String, ?> secondary) {
        List<List<Double>> forks = spread == 0
                ? List.of(List.of(micros))
                : List.of(List.of(micros * (1 - spread)), List.of(micros), List.of(micros * (1 + spread)));
        return Map.of(
                "benchmark",
                "chunklab.bench." + name,
                "params",
                params,
                "primaryMetric",
                Map.of("scoreUnit", "us/op", "rawData", forks),
                "secondaryMetrics",
                secondary);
    }

    static Map<String, Object> codec(String codec, double micros, Map<String, ?> secondary) {
        return result("Codec.compress", Map.of("codec", codec), micros, 0.01, secondary);
    }

    static Map<String, Object> pool(String scheduler, int workers, double micros, double spread) {
        Map<String, String> params = Map.of("scheduler", scheduler, "workers", "" + workers, "side", "10");
        return result("Generation.square", params, micros, spread, Map.of());
    }

    private Section section(List<Map<String, Object>> results) throws IOException {
        Path file = Files.writeString(folder.resolve("jmh.json"), Json.compact(results));
        List<Section> sections = SavedRun.read(file).page().sections();
        assertThat(sections).hasSize(1);
        assertThat(Cli.run("report", file, "--out", folder).exits(0).out())
                .contains(sections.get(0).question());
        return sections.get(0);
    }

    @Test
    void eachLibraryIsShownAsARatioToChunklab() throws IOException {
        Section section = section(List.of(
                result("Libraries.load", Map.of("library", "com.example.Slow"), 400, 0.01, Map.of()),
                result("Libraries.load", Map.of("library", "chunklab"), 100, 0.01, Map.of()),
                result("Libraries.load", Map.of("library", "com.example.Fast"), 50, 0.01, Map.of())));
        assertThat(section.tables().get(0).rows())
                .extracting(row -> row.get(0).text() + " " + row.get(2).text().split(" ", -1)[0])
                .containsExactly("Slow 4", "chunklab 1", "Fast 0.5");
    }

    @Test
    void codecsAreDrawnBySizeFromTheProfilerOrFromTheCounters() throws IOException {
        Map<String, ?> counted = Map.of("bytesOnDisk", Map.of("score", 108_000), "chunks", Map.of("score", 9));
        Section section = section(List.of(
                codec("zstd-3", 50, Map.of("sectorBytes", Map.of("score", 6000))),
                codec("lz4", 100, counted),
                codec("deflate", 1000, Map.of("sectorBytes", Map.of("score", 8000)))));
        assertThat(section.answer().lines())
                .satisfiesExactly(
                        line -> assertThat(line).contains("lz4 is 10 times as fast as deflate (9.78 to 10.2)", "+50%"),
                        line -> assertThat(line).contains("zstd-3 (not in the game) is 20 times as fast", "-25%"));
        assertThat(((Figure.Tradeoff) section.figures().get(0)).codecs())
                .extracting(codec -> codec.point().x())
                .containsExactly(6.0, 12.0, 8.0);
    }

    @Test
    void codecAloneGivesTheWholeCostOfEachCompression() throws IOException, RunnerException {
        Path file = folder.resolve("codec.json");
        // With no fork, the benchmark reads this JVM's properties.
        System.setProperty(
                "chunklab.world",
                Cli.world(folder.resolve("world"), "full", false).toString());
        System.setProperty("jmh.ignoreLock", "true");
        try {
            new Runner(new OptionsBuilder()
                            .include("bench.Codec.(load|save)")
                            .param("codec", "deflate", "none", "linear")
                            .forks(0)
                            .warmupIterations(0)
                            .measurementIterations(2)
                            .measurementTime(TimeValue.milliseconds(1))
                            .shouldFailOnError(true)
                            .verbosity(VerboseMode.SILENT)
                            .resultFormat(ResultFormatType.JSON)
                            .result(file.toString())
                            .build())
                    .run();
        } finally {
            System.clearProperty("chunklab.world");
        }
        SavedRun run = SavedRun.read(file);
        CompressionTable table = run.compressions().orElseThrow();
        assertThat(table.rows()).allMatch(row -> row.loadMicros() > 0 && row.backupBytes() > 0);
        CompressionTable.Row deflate = table.row("deflate").orElseThrow();
        assertThat(deflate.worldBytes()).as("a header and two chunks").isEqualTo(4 * 4096);
        assertThat(deflate.coreShare()).isCloseTo(deflate.saveMicros() * 100 / 1e6, within(1e-9));
        CompressionTable.Row linear = table.row("linear").orElseThrow();
        assertThat(linear.needsFork()).isTrue();
        assertThat(linear.saveMicros())
                .as("a full region, from a stream of two chunks")
                .isEqualTo(512
                        * Measurement.find(run.measurements(), "Codec.save", "codec", "linear")
                                .micros());
        assertThat(Cli.run("report", file, "--out", folder).exits(0).out()).contains("16.4 KB");
        assertThat(Cli.run("report", file, "--out", folder, "--json").json().at("/compressions/rows"))
                .hasSize(3);
    }

    @Test
    void partOfARunOrOneWithoutSizesSaysWhatItCanAndWhatIsMissing() throws IOException {
        Section section = section(List.of(codec("lz4", 100, Map.of()), codec("zstd-3", 100, Map.of())));
        assertThat(section.answer()).contains("no detectable difference").doesNotContain("size");
        assertThat(section.figures()).singleElement().isInstanceOf(Figure.Bars.class);
        assertThat(section.notes().get(0)).contains("lacks sizes");
        assertThat(section(List.of(codec("lz4", 100, Map.of()))).answer()).startsWith("Only lz4 was run");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            800 400 200 100 | 0.01 | It is still gaining at 8 workers, the most that were run: 8 workers run at 8 times
            800 400 401 399 | 0.01 | There is no detectable gain past 2 workers: 8 workers run at 1 times the rate of 2
            800 400 200 400 | 0.01 | More workers make it slower: 8 workers run at 0.5 times the rate of 4
            500 700         | 0.01 | More workers make it slower: 2 workers run at 0.714 times the rate of 1 worker
            800 801 799 802 | 0.01 | There is no detectable gain past 1 worker:
            800 700 600 650 | 0.4  | The run is too noisy to show whether there is a gain past 1 worker
            800 700 9000    | 0.2  | the run is too noisy to show whether there is a gain past 1 worker: 2 workers
            800 400 200 300 | 0    | A pool of 4 was fastest, but a single timing cannot tell that from noise
            """)
    void theConclusionOnWorkersClaimsNoMoreThanTheIntervalsShow(String times, double spread, String conclusion)
            throws IOException {
        List<Map<String, Object>> pools = new ArrayList<>();
        for (String micros : times.split(" ", -1)) {
            pools.add(0, pool("area", 1 << pools.size(), Double.parseDouble(micros), spread));
        }
        assertThat(section(pools).answer()).contains(conclusion);
    }

    @Test
    void theFasterSchedulerIsNamedFirstAndSoIsOneThatWinsOnlyWithFewerWorkers() throws IOException {
        List<Map<String, Object>> results = List.of(
                pool("lane", 1, 6e6, 0.01),
                pool("lane", 2, 5e6, 0.01),
                pool("lane", 4, 4e6, 0.01),
                pool("area", 1, 8e6, 0.01),
                pool("area", 2, 4e6, 0.01),
                pool("area", 4, 2e6, 0.01));
        assertThat(section(results).answer().lines().limit(2))
                .satisfiesExactly(
                        line -> assertThat(line).containsSubsequence("4 workers", "area is fastest", "2 times", "lane"),
                        line -> assertThat(line).containsSubsequence("1 worker,", "lane is fastest"));
        assertThat(section(List.of(results.get(2), results.get(5))).answer()).startsWith("Scheduler area is fastest");
        assertThat(section(List.of(results.get(2), pool("area", 4, 3.9e6, 0.1))).answer())
                .doesNotContain("fastest");
    }

    @ParameterizedTest
    @CsvSource({"0.012,12 ± 0.298 ns", "120,120 ± 2.98 µs", "999.9,1 ± 0.0248 ms", "2400000,2.4 ± 0.0596 s"})
    void aTimeIsWrittenInAUnitThatKeepsItShort(double micros, String written) throws IOException {
        assertThat(section(List.of(pool("area", 1, micros, 0.01))).answer()).isEqualTo(written + ".");
    }

    @Test
    void eachSchedulerGetsACurveOfItsOwnInChunksASecond() throws IOException {
        Section section =
                section(List.of(pool("area", 2, 1e6, 0.01), pool("area", 10, 2e5, 0.9), pool("lane", 2, 2e6, 0.01)));
        assertThat(section.answer()).contains("With scheduler lane, only a pool of 2 was run.");
        assertThat(((Figure.Curves) section.figures().get(0)).curves())
                .extracting(curve -> curve.points().stream()
                        .map(point -> Math.round(point.y()))
                        .toList())
                .containsExactly(List.of(100L, 500L), List.of(50L));
        assertThat(section.figures().get(0).json()).doesNotContain("Infinity", "NaN");
    }
}
