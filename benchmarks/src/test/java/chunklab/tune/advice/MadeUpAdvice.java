package chunklab.tune.advice;

import chunklab.bench.Contender;
import chunklab.generation.Scheduler;
import chunklab.reports.records.Advice;
import chunklab.reports.records.CrashVerdict;
import chunklab.reports.records.ObservedRun;
import chunklab.reports.records.Outlook;
import chunklab.reports.records.WorldSample;
import chunklab.reports.stats.Measurement;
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
import org.junit.jupiter.api.io.TempDir;

/** Advises made-up servers, from made-up measurements and a simulation that is plain arithmetic. */
abstract class MadeUpAdvice {
    static final String[] PAPER = {"config/paper-global.yml", "chunk-system: {worker-threads: -1}"};
    static final String[] C2ME = {"config/c2me.toml", "globalExecutorParallelism = 2"};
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

    final List<ObservedRun> runs = new ArrayList<>();
    Map<String, Double> bareThreads = Map.of("1", 100.0);
    Optional<Integer> players = Optional.empty();
    double syncMicros = 400;
    double writeMicros = 20;

    /** Deflate takes 1,000 µs and LZ4 100. */
    Advisor advisor(String version, int cores, String... files) throws IOException {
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

    static List<String> lines(Advisor advisor) {
        return advisor.advice(WORLD, CRASHES).stream()
                .filter(advice -> !advice.id().matches("compression|sync-writes"))
                .flatMap(advice -> Stream.ofNullable(advice.change()))
                .map(Advice.Change::line)
                .toList();
    }

    static String answer(Advisor advisor, String id) {
        return advisor.advice(WORLD, CRASHES).stream()
                .filter(advice -> advice.id().equals(id))
                .findFirst()
                .orElseThrow()
                .answer();
    }

    static Outlook.Job job(Advisor advisor) {
        return advisor.outlook(WORLD).jobs().get(0);
    }
}
