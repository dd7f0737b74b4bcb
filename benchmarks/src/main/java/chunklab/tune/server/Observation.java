package chunklab.tune.server;

import chunklab.reports.records.ObservedRun;
import chunklab.reports.records.ObservedRun.Verdict;
import chunklab.tune.logs.Pregeneration;
import chunklab.tune.logs.Pregeneration.Dimension;
import chunklab.tune.logs.Startup;
import chunklab.tune.logs.Stretch;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.Stream;

/**
 * How fast the pregenerations in a server's logs say that it is.
 *
 * <p>A rate is chunks over seconds. Stalls make it too low and skipped land too high, so one estimate is used twice, on
 * the stretches of a run and then on the runs: find the typical pace, where each counts by its length, and leave out
 * what is far from it. {@code ObservedRateTest} holds it over made-up runs.
 */
public record Observation(Server server, Evidence evidence) {
    /** Ocean and mountains, or a busy neighbour, make a run swing by less than this factor. */
    private static final double WITHIN_A_RUN = 4;
    /** A whole run evens such swings out. */
    private static final double BETWEEN_RUNS = 2.5;

    /** A stall with more than this share of all the time that a run stood still is as good as its only one. */
    private static final double LONE_STALL = 2.0 / 3;

    private static final double UNMATCHED = 2;
    private static final int FEWEST_SECONDS = 10;
    private static final double SKIPPED_MUCH = 1.2;

    /** {@code steady} is what it generated. {@code verdict} is of the run by itself, before it is set beside the others. */
    private record Run(
            Pregeneration logged, Optional<Integer> workers, Stretch steady, double weight, Verdict verdict) {
        /** More workers gain something between nothing and their proportion. {@code pick} chooses one of those ends. */
        double paceWithPoolOf(Run other, DoubleBinaryOperator pick) {
            return steady.pace() * pick.applyAsDouble(1, (double) other.workers.orElseThrow() / workers.orElseThrow());
        }

        ObservedRun reportedAs(Verdict last) {
            return new ObservedRun(
                    workers.orElse(null),
                    last.hasRate ? Math.max(0.1, Math.rint(10 * steady.pace()) / 10) : null,
                    logged.log(),
                    logged.dimension().name().toLowerCase(Locale.ROOT),
                    steady.seconds(),
                    logged.startup().workers().isEmpty(),
                    logged.counted().chunks() > SKIPPED_MUCH * steady.chunks(),
                    last);
        }
    }

    /** Oldest first. */
    public List<ObservedRun> of(List<Pregeneration> runs) {
        // Many runs share a start, and judging one reads the server's files.
        Map<Startup, Boolean> alike = new HashMap<>();
        // A kind that was given stands in for one that the newest log leaves open.
        boolean leftOpen =
                evidence.log().software().isEmpty() || evidence.kind().value() == ServerKind.UNKNOWN;
        List<Run> all = runs.stream()
                .map(run -> byItself(
                        run,
                        (leftOpen && run.sinceLastStart()) || alike.computeIfAbsent(run.startup(), this::isSameServer)))
                .toList();
        // Dimensions cost different amounts, so only one is used: the overworld, if it can be.
        Optional<Dimension> chosen = all.stream()
                .filter(run -> run.verdict == Verdict.USED)
                .map(run -> run.logged.dimension())
                .min(Comparator.naturalOrder());
        List<Run> peers = all.stream()
                .filter(run -> run.verdict == Verdict.USED && run.logged.dimension() == chosen.orElseThrow())
                .toList();
        Map<Optional<Integer>, Band> bands = new HashMap<>();
        return all.stream()
                .map(run -> run.reportedAs(
                        run.verdict != Verdict.USED
                                ? run.verdict
                                : run.logged.dimension() != chosen.orElseThrow()
                                        ? Verdict.OTHER_DIMENSION
                                        : bands.computeIfAbsent(run.workers, pool -> bandFor(run, peers))
                                                .judge(run.steady)))
                .toList();
    }

    private record Band(double slowest, double fastest) {
        Verdict judge(Stretch stretch) {
            return stretch.pace() > fastest
                    ? Verdict.SKIPPED
                    : stretch.pace() < slowest ? Verdict.STALLED : Verdict.USED;
        }
    }

    private static Band bandFor(Run run, List<Run> peers) {
        return new Band(
                Stretch.typical(peers, peer -> peer.paceWithPoolOf(run, Math::min), Run::weight) / BETWEEN_RUNS,
                Stretch.typical(peers, peer -> peer.paceWithPoolOf(run, Math::max), Run::weight) * BETWEEN_RUNS);
    }

    private Run byItself(Pregeneration run, boolean same) {
        // A server that never logs its pool is taken to have had today's.
        Optional<Integer> workers = run.startup()
                .workers()
                .or(() -> Optional.of(server.workers().value())
                        .filter(now -> same && (run.sinceLastStart() || !server.logsItsPool())));
        SpeedLimit limit = SpeedLimit.of(server, run);
        List<Stretch> possible = run.stretches().stream()
                .filter(stretch -> stretch.pace() <= limit.possible())
                .toList();
        double typical = Stretch.typical(
                possible.stream().filter(stretch -> stretch.chunks() > 0).toList(),
                Stretch::pace,
                stretch -> stretch.weight(limit.believable()));
        Band band = new Band(typical / WITHIN_A_RUN, Math.max(typical, Stretch.SLOWEST_BELIEVABLE) * WITHIN_A_RUN);
        Stretch steady = Stretch.sum(beyondTheCentre(withoutALoneStall(
                possible.stream()
                        .filter(stretch -> band.judge(stretch) != Verdict.SKIPPED)
                        .toList(),
                band)));
        Verdict verdict;
        if (run.counted().seconds() < FEWEST_SECONDS || run.counted().chunks() == 0) {
            verdict = Verdict.TOO_SHORT;
        } else if (steady.seconds() < FEWEST_SECONDS || steady.chunks() == 0) {
            verdict = Verdict.SKIPPED;
        } else if (!run.alone()) {
            verdict = Verdict.SHARED;
        } else if (!same) {
            verdict = Verdict.OTHER_SERVER;
        } else {
            verdict = workers.isEmpty() ? Verdict.POOL_UNKNOWN : Verdict.USED;
        }
        return new Run(run, workers, steady, steady.weight(limit.believable()), verdict);
    }

    /** One stall is an accident. Stalls that come again are how this server runs, so the clock counts them. */
    private static List<Stretch> withoutALoneStall(List<Stretch> stretches, Band band) {
        int stalled = stretches.stream()
                .filter(stretch -> band.judge(stretch) == Verdict.STALLED)
                .mapToInt(Stretch::seconds)
                .sum();
        for (int from = 0, to = 0; to <= stretches.size(); to++) {
            if (to == stretches.size() || band.judge(stretches.get(to)) != Verdict.STALLED) {
                if (Stretch.sum(stretches.subList(from, to)).seconds() > LONE_STALL * stalled) {
                    return Stream.concat(
                                    stretches.stream().limit(from),
                                    stretches.stream().skip(to))
                            .toList();
                }
                from = to + 1;
            }
        }
        return stretches;
    }

    /** A task begins at the centre, where players have been. A start that is never matched later was over their land. */
    private static List<Stretch> beyondTheCentre(List<Stretch> stretches) {
        double fastestLater = stretches.stream()
                .skip(stretches.size() / 2)
                .mapToDouble(Stretch::pace)
                .max()
                .orElse(0);
        return stretches.stream()
                .dropWhile(stretch -> stretch.pace() > UNMATCHED * fastestLater)
                .toList();
    }

    /** The same kind, and a version with the same terrain, pipeline and scheduler. */
    private boolean isSameServer(Startup start) {

        Server before = Server.of(
                evidence.asOf(start), Server.Given.NOTHING, server.cores().value());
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
