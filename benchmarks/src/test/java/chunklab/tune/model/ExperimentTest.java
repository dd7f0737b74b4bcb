package chunklab.tune.model;

import static chunklab.tune.model.Profiles.fixed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import chunklab.generation.Scheduler;
import chunklab.pyramid.Pyramids;
import chunklab.reports.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExperimentTest {
    @TempDir
    Path folder;

    @Test
    void theRateIsWhatArithmeticSaysWhereALaneIsAllThatCosts() {
        // Ten by ten chunks need features on twelve by twelve.
        Experiment.Outcome outcome = new Experiment(
                        Pyramids.V26_3, Scheduler.LANE, 8, fixed(Map.of("features", 10.0)), 1)
                .pregenerate(Order.ROWS, 10, 200);
        assertThat(outcome.chunksPerSecond()).isCloseTo(100 / 1.44, withinPercentage(0.1));
        assertThat(outcome.limit()).isEqualTo(Limit.WORLDGEN_LANE);
        assertThat(new Experiment(Pyramids.V26_3, Scheduler.AREA, 8, fixed(Map.of("full", 10.0)), 1)
                        .pregenerate(Order.ROWS, 10, 200)
                        .limit())
                .isEqualTo(Limit.SERVER_THREAD);
    }

    @Test
    void aSteadyRateHasNoRimInIt() {
        assertThat(new Experiment(Pyramids.V26_3, Scheduler.LANE, 8, fixed(Map.of("features", 10.0)), 1)
                        .steady(50)
                        .chunksPerSecond())
                .isCloseTo(100, withinPercentage(0.1));
    }

    @Test
    void on32VirtualCoresAreaKeeps29BusyAndFinishes740ChunksASecond() {
        Experiment.Outcome outcome = new Experiment(Pyramids.V26_3, Scheduler.AREA, 32, CostProfile.builtIn(), 1)
                .pregenerate(Order.ROWS, 101, 200);
        assertThat(outcome.busyWorkers()).isGreaterThanOrEqualTo(29);
        assertThat(outcome.chunksPerSecond()).isGreaterThanOrEqualTo(740);
    }

    @Test
    void publishedPoolsOfLaneAndQueueAndAnOceanLieInRangesOfAboutAFactorOfTwo() {
        assertThat(Stream.of(0, 1, 5).flatMap(sweep -> PublishedSweep.ALL.get(sweep).largestPool().checks(1).stream()))
                .hasSize(5)
                .allMatch(check -> check.hit() && check.high() / check.low() < 2.15);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "meanMs":5.0,      | "meanMs":-5.0,     | steps.biomes
            "biomes"           | "biome"            | "biome" is not a step
            "formatVersion":1  | "formatVersion":2  | formatVersion is 2
            "cv":0.3,          | ''                 | cv
            """)
    void aWrongProfileIsRefusedWithThePlaceOfTheFault(String from, String to, String cause) throws IOException {
        Path file = Files.writeString(
                folder.resolve("costs.json"),
                Json.compact(CostProfile.builtIn()).replace(from, to));
        assertThatThrownBy(() -> CostProfile.read(file)).hasMessageContainingAll("costs.json", cause);
    }
}
