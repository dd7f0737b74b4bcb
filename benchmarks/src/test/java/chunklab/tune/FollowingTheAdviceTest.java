package chunklab.tune;

import static org.assertj.core.api.Assertions.assertThat;

import chunklab.bench.Scratch;
import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.Nbt;
import chunklab.region.RegionFile;
import chunklab.reports.page.Page;
import chunklab.reports.records.Advice;
import chunklab.reports.records.CompressionTable;
import chunklab.reports.records.CrashVerdict;
import chunklab.reports.records.Results;
import chunklab.reports.saved.Comparison;
import chunklab.reports.saved.SavedRun;
import chunklab.tune.advice.Advisor;
import chunklab.tune.logs.Logs;
import chunklab.tune.model.CostProfile;
import chunklab.tune.server.Server;
import chunklab.tune.server.ServerKind;
import chunklab.tune.server.Servers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;

/**
 * Tune, paste its lines, tune again, and compare. The benchmarks are real, but run for a moment and in this JVM. The server
 * is so slow that any disk keeps up with it, so the advice does not depend on their times.
 */
class FollowingTheAdviceTest {
    private static final String WORLD_PROPERTY = "chunklab.world";

    @TempDir
    Path folder;

    @AfterEach
    void forgetTheWorld() {
        System.clearProperty(WORLD_PROPERTY);
        System.clearProperty(Scratch.PROPERTY);
    }

    @Test
    void theComparisonLeadsWithWhatWasGainedAndWarnsOfNothingThatWasAdvised() throws IOException {
        String start = "Starting minecraft server version 1.21.10";
        Servers server = Servers.of(
                folder,
                "1.21.10",
                "server.properties",
                "region-file-compression=lz4\nsync-chunk-writes=false\n",
                "logs/2026-01-01-1.log.gz",
                Logs.of(start).run(200, 1.0).file());
        Path world = server.folder().resolve("world");
        try (RegionFile file = RegionFile.open(world.resolve("region/r.0.0.mca"))) {
            file.write(new ChunkPos(0, 0), Nbt.write(new CompoundTag().putString("Status", "full")));
        }
        System.setProperty(WORLD_PROPERTY, world.toString());
        System.setProperty(Scratch.PROPERTY, folder.toString());

        SavedRun before = tune(server.folder(), Optional.empty(), "before", 0);
        assertThat(CompressionTable.of(before.tuning().orElseThrow()).rows())
                .hasSize(4)
                .allMatch(row -> row.backupBytes() > 0 && row.loadMicros() > 0 && row.coreShare() > 0);
        List<String> lines = changes(before).map(Advice.Change::line).toList();
        assertThat(lines).containsExactly("region-file-compression=deflate", "sync-chunk-writes=true");
        Files.write(server.folder().resolve("server.properties"), lines);
        server.with("logs/latest.log", Logs.of(start).run(200, 1.5).file());
        SavedRun after = tune(server.folder(), Optional.empty(), "after", 0);
        assertThat(changes(after)).isEmpty();

        Comparison comparison = new Comparison(before, after);
        assertThat(comparison.warnings()).noneMatch(warning -> warning.contains("differ"));
        assertThat(comparison.times().all()).hasSameSizeAs(after.measurements());
        Page page = comparison.page();
        assertThat(page.warnings()).isEmpty();
        assertThat(page.sections().get(0).answer()).containsSubsequence("+50%", "lz4, now deflate", "false, now true");
        assertThat(page.sections().get(1).answer()).startsWith("Yes").contains("Compression", "Synchronous writes");
    }

    /** Here the benchmarks get JVMs of their own, as they do from the command line. */
    @Test
    @EnabledIfSystemProperty(named = "chunklab.worlds", matches = ".+")
    void aRealWorldGetsAdviceWithoutItsDamageAndNoScratchFileIsLeft() throws IOException {
        Path world = Path.of(System.getProperty("chunklab.root"))
                .resolve(System.getProperty("chunklab.worlds"))
                .resolve("damaged-headers");
        Results results =
                tune(world, Optional.of(ServerKind.PAPER), "out", 1).tuning().orElseThrow();
        assertThat(results.warnings()).anyMatch(line -> line.startsWith("Skipped 12 damaged"));
        assertThat(results.advice().toString()).contains("a game before 1.20.5");
        assertThat(folder.resolve("out").toFile().list())
                .containsExactlyInAnyOrder("index.html", "results.json", "jmh.json", "trace.json");
        assertThat(folder.resolve("scratch")).isEmptyDirectory();
    }

    private SavedRun tune(Path world, Optional<ServerKind> kind, String name, int forks) throws IOException {
        Optional<Path> given = Optional.of(world);
        Server.Given oneCore = new Server.Given(kind, Optional.empty(), Optional.of(1));
        Path out = folder.resolve(name);
        new Tune(
                        Target.find(new Target.Request(given, oneCore, Optional.empty(), List.of())),
                        new Tune.Request(
                                given,
                                out,
                                Optional.of(folder.resolve("scratch")),
                                CostProfile.builtIn(),
                                new Advisor.Questions(Optional.empty(), Optional.empty()),
                                true,
                                false),
                        (phase, done, total) -> {},
                        options -> twoBriefRounds(options).forks(forks),
                        mode -> new CrashVerdict(
                                mode.name().toLowerCase(Locale.ROOT), 1, 0, List.of(), List.of(), List.of()))
                .run();
        return SavedRun.read(out.resolve("results.json"));
    }

    private static ChainedOptionsBuilder twoBriefRounds(ChainedOptionsBuilder options) {
        String contenders =
                String.join("", options.build().getParameter("contenders").get());
        return options.jvmArgsAppend("-XX:TieredStopAtLevel=1")
                .warmupIterations(0)
                .measurementIterations(2 * contenders.split(";", -1).length)
                .measurementTime(TimeValue.milliseconds(1));
    }

    private static Stream<Advice.Change> changes(SavedRun run) {
        return run.tuning().orElseThrow().advice().stream().flatMap(advice -> Stream.ofNullable(advice.change()));
    }
}
