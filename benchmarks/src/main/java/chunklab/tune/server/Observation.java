package chunklab.tune.server;

import chunklab.reports.records.ObservedRun;
import chunklab.reports.records.ObservedRun.Verdict;
import chunklab.tune.logs.Pregeneration;
import chunklab.tune.logs.Pregeneration.Dimension;
import chunklab.tune.logs.Startup;
import chunklab.tune.model.PublishedScaling;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Judges which pregenerations in a server's logs say how fast that server is now. */
public record Observation(Server server, Evidence evidence) {
    /** In chunks a second. The fastest that anyone has published is 68. */
    private static final double MOST_FOR_ONE_WORKER = 100;
    /** C2ME also makes the steps themselves cheaper. */
    private static final double MOST_FOR_ONE_OF_C2MES = 150;
    /** How many times as fast the Nether and the End may be. */
    private static final double CHEAP_DIMENSION = 3;
    /** The game's one lane keeps no more workers than this busy. */
    private static final int MOST_WORKERS_OF_A_LANE = 4;
    /** Land does not differ by this factor, so of two runs that are further apart, the faster met chunks that existed. */
    private static final double MOST_BETWEEN_RUNS = 2.5;

    /** Oldest first. */
    public List<ObservedRun> of(List<Pregeneration> runs) {
        // Many runs share a start, and judging one reads the server's files.
        Map<Startup, Boolean> alike = new HashMap<>();
        // A kind that was given stands in for one that the newest log leaves open.
        boolean leftOpen =
                evidence.log().software().isEmpty() || evidence.kind().value() == ServerKind.UNKNOWN;
        List<Run> all = runs.stream()
                .map(run -> judged(
                        run,
                        (leftOpen && run.sinceLastStart()) || alike.computeIfAbsent(run.startup(), this::isSameServer)))
                .toList();
        List<Run> sound =
                all.stream().filter(run -> run.verdict == Verdict.USED).toList();
        // Dimensions cost different amounts, so only one is used: the overworld, if it can be.
        Dimension chosen = sound.stream()
                .map(run -> run.logged.dimension())
                .sorted()
                .findFirst()
                .orElse(Dimension.OVERWORLD);
        return all.stream()
                .map(run -> {
                    if (run.verdict != Verdict.USED) {
                        return run.reportedAs(run.verdict);
                    } else if (run.logged.dimension() != chosen) {
                        return run.reportedAs(Verdict.OTHER_DIMENSION);
                    }
                    return run.reportedAs(sound.stream().anyMatch(run::outruns) ? Verdict.SKIPPED : Verdict.USED);
                })
                .toList();
    }

    /** {@code verdict} is of the run by itself, before it is set beside the others. */
    private record Run(Pregeneration logged, Optional<Integer> workers, Verdict verdict) {
        double rate() {
            return logged.chunksPerSecond().orElseThrow();
        }

        /**
         * More workers excuse a gain in proportion to their number. A pool that no log gives may have been doubled. A
         * brief trial is slow by itself, on a cold JVM and a small area, so it says nothing against a longer run.
         */
        boolean outruns(Run other) {
            boolean poolsKnown = logged.startup().workers().isPresent()
                    || (logged.sinceLastStart() && other.logged.sinceLastStart());
            double excuse = (poolsKnown ? 1.0 : 2.0) * workers.orElseThrow() / other.workers.orElseThrow();
            return logged.dimension() == other.logged.dimension()
                    && other.logged.seconds() >= Math.min(logged.seconds(), ObservedRun.LONG_ENOUGH_SECONDS)
                    && rate() > MOST_BETWEEN_RUNS * other.rate() * Math.max(1, excuse);
        }

        ObservedRun reportedAs(Verdict last) {
            return new ObservedRun(
                    workers.orElse(null),
                    last.hasRate ? Math.max(0.1, Math.rint(10 * rate()) / 10) : null,
                    logged.log(),
                    logged.dimension().name().toLowerCase(Locale.ROOT),
                    logged.seconds(),
                    logged.startup().workers().isEmpty(),
                    logged.skippedChunks(),
                    last);
        }
    }

    private Run judged(Pregeneration run, boolean same) {
        // A server that never logs its pool is taken to have had today's.
        Optional<Integer> workers = run.startup()
                .workers()
                .or(() -> Optional.of(server.workers().value())
                        .filter(now -> same && (run.sinceLastStart() || !server.logsItsPool())));
        Verdict verdict;
        if (run.chunksPerSecond().isEmpty()) {
            verdict = Verdict.TOO_SHORT;
        } else if (run.chunksPerSecond().getAsDouble() > fastestPossible(run)) {
            verdict = Verdict.SKIPPED;
        } else if (!run.alone()) {
            verdict = Verdict.SHARED;
        } else if (!same) {
            verdict = Verdict.OTHER_SERVER;
        } else {
            verdict = workers.isEmpty() ? Verdict.POOL_UNKNOWN : Verdict.USED;
        }
        return new Run(run, workers, verdict);
    }

    private double fastestPossible(Pregeneration run) {
        // The game's pool is not in its log, and the machine may not be this one.
        int workers = run.startup()
                .workers()
                .orElse(server.logsItsPool() ? server.workers().value() : MOST_WORKERS_OF_A_LANE);
        double inOverworld = server.kind().value() == ServerKind.C2ME
                        || run.startup().software().contains("c2me")
                ? MOST_FOR_ONE_OF_C2MES * workers
                : MOST_FOR_ONE_WORKER * PublishedScaling.PAPER.speedUp(workers);
        return inOverworld * (run.dimension() == Dimension.OVERWORLD ? 1 : CHEAP_DIMENSION);
    }

    /** The same kind, and a version with the same terrain, pipeline and scheduler. */
    private boolean isSameServer(Startup start) {
        Evidence then = new Evidence(evidence.folder(), start, evidence.levelDat(), evidence.chunksDataVersion());
        Server before = Server.of(then, Server.Given.NOTHING, server.cores().value());
        GameVersion now = server.version();
        return before.kind().value() == server.kind().value()
                && (start.version().isEmpty()
                        || (before.version().isAtLeast("1.18") == now.isAtLeast("1.18")
                                && before.version().pyramids().equals(now.pyramids())
                                && before.scheduler()
                                        .value()
                                        .equals(server.scheduler().value())));
    }
}
