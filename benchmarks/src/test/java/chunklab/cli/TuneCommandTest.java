package chunklab.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import chunklab.pyramid.Pyramids;
import chunklab.reports.saved.SavedRun;
import chunklab.sim.QueueScheduler;
import chunklab.tune.logs.Logs;
import chunklab.tune.model.CostProfile;
import chunklab.tune.model.Experiment;
import chunklab.tune.server.Servers;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What {@code tune} and {@code calibrate} do short of measuring. */
class TuneCommandTest {
    @TempDir
    Path folder;

    static Path paper(Path folder) throws IOException {
        Path server = Servers.of(
                        folder,
                        "1.21.10",
                        "config/paper-global.yml",
                        "chunk-system: {worker-threads: -1}",
                        "logs/2026-01-01-1.log.gz",
                        Logs.paper(2)
                                .say("Eve[/203.0.113.9:5555] logged in")
                                .run("Eves_base", 100, at -> 41.5, at -> 41.5)
                                .file())
                .folder();
        Cli.world(server.resolve("world"), "full", false);
        return server;
    }

    @Test
    void aDryRunSaysWhatIsInEffectNamesNoPlayerAndWritesNothing() throws IOException {
        Path out = folder.resolve("out");
        Cli run = Cli.run(
                        "tune", paper(folder), "--dry-run", "--json", "--cores", 8, "--observed", "4:62", "--out", out)
                .exits(0);
        assertThat(run.json().get("server").toString())
                .startsWith(
                        "{\"kind\":\"paper\",\"version\":\"1.21.10\",\"workers\":2,\"compression\":\"deflate\",\"syncWrites\":false");
        assertThat(run.json()
                        .get("observed")
                        .valueStream()
                        .map(one -> one.get("workers") + ":" + one.get("chunksPerSecond")))
                .containsExactly("2:41.5", "4:62.0");
        String text = Cli.run("tune", paper(folder), "--dry-run").exits(0).out();
        assertThat(text).contains("from the newest log", "41.5 chunks a second with 2 workers");
        assertThat(text + run.out()).doesNotContain("Eve", "203.0");
        assertThat(out).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource({"Purpur,1.21.4,paper,1.21.4", "fabric,26.3,vanilla,26.3", "single-player,1.21,singleplayer,1.21.10"})
    void whatPeopleTypeIsAccepted(String server, String game, String kind, String version) throws IOException {
        JsonNode found = Cli.run("tune", paper(folder), "--dry-run", "--json", "--server", server, "--game", game)
                .exits(0)
                .json()
                .get("server");
        assertThat(List.of(found.get("kind").asText(), found.get("version").asText()))
                .containsExactly(kind, version);
    }

    @ParameterizedTest
    @CsvSource({
        "--observed,62,such as 4:62",
        "--observed,4:0,such as 4:62",
        "--server,bedrock,not one of",
        "--game,new,no game",
        "--radius,0,--radius is from"
    })
    void aValueThatWillNotDoIsRefused(String flag, String value, String cause) {
        Cli.run("tune", "--dry-run", flag, value).isRefused(cause);
    }

    @Test
    void theAnswerFitsATerminalAndEndsEachChangeWithItsCheck() throws IOException {
        List<String> lines = TuneText.answer(
                SavedRun.read(Cli.fixture("results-paper.json")).tuning().orElseThrow(), true);
        assertThat(lines).hasSizeLessThan(28);
        assertThat(String.join("\n", lines))
                .containsSubsequence("It helped", "worker-threads: ", "To check: ", "5,000 blocks");
    }

    @Test
    void aProfileFromLogsGivesBackTheRateThatTheyShow() throws IOException {
        Path costs = folder.resolve("costs.json");
        assertThat(Cli.run("calibrate", paper(folder).resolve("logs/2026-01-01-1.log.gz"), "--out", costs, "--quiet")
                        .exits(0)
                        .err())
                .isEmpty();
        assertThat(new Experiment(Pyramids.V1_21, QueueScheduler.PARALLEL, 2, CostProfile.read(costs), 1)
                        .steady(50)
                        .chunksPerSecond())
                .isCloseTo(41.5, withinPercentage(2));
        Cli.run(
                        "calibrate",
                        Servers.of(
                                        folder,
                                        "1.21",
                                        "logs/latest.log",
                                        Logs.paper(2).run(100, 5000).file())
                                .folder(),
                        "--out",
                        costs)
                .isRefused("too fast to have generated");
    }
}
