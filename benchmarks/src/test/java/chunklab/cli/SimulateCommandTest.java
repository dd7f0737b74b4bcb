package chunklab.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import chunklab.generation.Scheduler;
import chunklab.grid.ChunkPos;
import chunklab.pyramid.Pyramids;
import chunklab.reports.json.Json;
import chunklab.reports.records.IdleCause;
import chunklab.reports.records.Scaling;
import chunklab.reports.records.SimulatedRun;
import chunklab.reports.simulate.Shortfall;
import chunklab.reports.simulate.SimulatedSquare;
import chunklab.tune.model.Experiment;
import chunklab.tune.model.Order;
import chunklab.tune.model.Sweep;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SimulateCommandTest {
    @TempDir
    static Path folder;

    private static JsonNode json;
    private static SimulatedSquare square;

    /** 1.21.4 stands for the same pipeline as 1.21. */
    @BeforeAll
    static void compare() throws IOException {
        Cli run = Cli.run(
                        "simulate",
                        "--scheduler=lane,area",
                        "--game=26.3,1.21,1.21.4",
                        "--workers=8",
                        "--side=4",
                        "--out=" + folder.resolve("out"),
                        "--json")
                .exits(0);
        json = run.json();
        square = Json.read(Files.writeString(folder.resolve("printed.json"), run.out()), SimulatedSquare.class);
    }

    @Test
    void eachSchedulerAndGameHasARunWithItsRangeAndItsIdleTime() {
        assertThat(square.runs().stream().map(run -> run.scheduler() + " " + run.game()))
                .containsExactly("lane 26.3", "area 26.3", "lane 1.21", "area 1.21");
        for (SimulatedRun run : square.runs()) {
            assertThat(run.speedUp()).isStrictlyBetween(run.speedUpLow(), run.speedUpHigh());
            assertThat(run.speedUp()).isCloseTo(run.busyWorkers(), within(0.05));
            assertThat(run.busyWorkers() + run.idleWorkers()).isCloseTo(8, within(1e-6));
        }
    }

    @Test
    void theReleasedKeysAreKept() {
        assertThat(json.fieldNames())
                .toIterable()
                .contains("game", "scheduler", "order", "side", "inFlight", "calibrated", "runs");
        assertThat(json.at("/runs/0").fieldNames())
                .toIterable()
                .contains("workers", "chunksPerSecond", "busyWorkers", "bottleneck");
    }

    @Test
    void theGamesSchedulerIsSlowerBecauseOfItsLaneAndThePageSaysSoFirst() throws IOException {
        Shortfall first = Shortfall.of(square).get(0);
        assertThat(List.of(first.slower(), first.faster()))
                .isEqualTo(square.runs().subList(0, 2));
        assertThat(first.cause().map(SimulatedRun.Idle::cause)).contains(IdleCause.LANE);
        String page = Files.readString(folder.resolve("out/index.html"));
        assertThat(page.indexOf(first.words())).isBetween(0, page.indexOf("<figure"));
    }

    @Test
    void thePageDrawsIdleTimeAndEachGamesCurvesAndRingsAndEachRunsTimeline() throws IOException {
        BrowserTest.browser();
        BrowserTest.open(folder.resolve("out/index.html"), 1 + 2 + 2 + 4);
    }

    @Test
    void aRunThatIsAsBusyAndYetSlowerIsNotBlamedOnIdleTime() {
        SimulatedRun fast = square.runs().get(1);
        SimulatedRun moreWork = new SimulatedRun(
                "area", "wide", 8, fast.chunksPerSecond() / 2, 7, 6, 8, fast.busyWorkers() - 0.1, "", fast.idle());
        assertThat(new Shortfall(moreWork, fast).cause()).isEqualTo(Optional.empty());
    }

    @Test
    void theTraceNamesEachStepsChunkInEachRun() throws IOException {
        List<JsonNode> features = Json.read(folder.resolve("out/trace.json"), JsonNode.class)
                .get("traceEvents")
                .valueStream()
                .filter(event -> event.get("name").asText().startsWith("features"))
                .toList();
        assertThat(features.stream()
                        .map(event -> event.get("pid") + event.get("name").asText()))
                .hasSize(4 * 6 * 6)
                .doesNotHaveDuplicates();
        assertThat(features)
                .allSatisfy(event -> assertThat(event.get("name").asText())
                        .endsWith(new ChunkPos(
                                        event.at("/args/x").asInt(),
                                        event.at("/args/z").asInt())
                                .toString()));
    }

    @Test
    void aTimelineIsAboutAsBusyAsItsWholeRun() throws IOException {
        Experiment lane = new Experiment(Pyramids.V26_3, Scheduler.LANE, 1, Arguments.costs(null), 1);
        Sweep.Swept swept = new Sweep(List.of(lane), List.of(8), Order.ROWS, 8, 200).run(true, (done, total) -> {});
        List<Scaling.Span> steps = swept.traces().get(0).excerpt().stream()
                .filter(span -> span.row().startsWith("worker"))
                .toList();
        double millis = steps.stream().mapToDouble(Scaling.Span::end).max().orElseThrow()
                - steps.stream().mapToDouble(Scaling.Span::start).min().orElseThrow();
        assertThat(steps.stream().mapToDouble(span -> span.end() - span.start()).sum() / millis)
                .isCloseTo(swept.runs().get(0).busyWorkers(), within(1.0));
    }

    @Test
    void aWrongCallIsRefusedBeforeAnyWork() {
        Cli.run("simulate", "--scheduler", "lane,fast").isRefused("fast");
        Cli.run("simulate", "--game", ",").isRefused("--game");
        Cli.run("simulate", "--out", folder.resolve("printed.json")).isRefused("printed.json");
    }
}
