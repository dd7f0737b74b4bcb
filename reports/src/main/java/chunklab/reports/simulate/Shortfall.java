package chunklab.reports.simulate;

import static chunklab.reports.text.Numbers.number;

import chunklab.reports.records.SimulatedRun;
import chunklab.reports.records.SimulatedRun.Idle;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Why one run is slower than another with the same pool. A rate is the busy workers over the work for a chunk, so either
 * more workers are idle or there is more work.
 */
public record Shortfall(SimulatedRun slower, SimulatedRun faster) {
    /** Another seed can move a rate by this much. */
    private static final double LEVEL = 1.05;

    /** At the largest pool: each scheduler against the fastest on its game, and each game against its scheduler's best. */
    public static List<Shortfall> of(SimulatedSquare square) {
        return Stream.<Function<SimulatedRun, String>>of(SimulatedRun::game, SimulatedRun::scheduler)
                .flatMap(shared -> SimulatedSquare.grouped(square.ofLargestPool(), shared).values().stream())
                .flatMap(rivals -> {
                    SimulatedRun best =
                            Collections.max(rivals, Comparator.comparingDouble(SimulatedRun::chunksPerSecond));
                    return rivals.stream().filter(run -> !run.equals(best)).map(run -> new Shortfall(run, best));
                })
                .toList();
    }

    /** The cause for which the slower has the most more idle workers. Empty if they are level, or it has more work. */
    public Optional<Idle> cause() {
        double busier = faster.busyWorkers() / slower.busyWorkers();
        return times() < LEVEL || !(busier * busier > times())
                ? Optional.empty()
                : slower.idle().stream().max(Comparator.comparingDouble(idle -> idle.workers() - rivalOf(idle)));
    }

    public String words() {
        String rates =
                number(slower.chunksPerSecond()) + " chunks a second against " + number(faster.chunksPerSecond());
        if (times() < LEVEL) {
            return compared("level with") + ": " + rates + ".";
        }
        String why = cause().map(
                        idle -> "because of " + idle.words() + ", which leaves " + SimulatePage.tenths(idle.workers())
                                + " workers idle against " + SimulatePage.tenths(rivalOf(idle)))
                .orElseGet(() -> "because its workers have more to do: " + number(millisForAChunk(slower))
                        + " ms for each finished chunk against " + number(millisForAChunk(faster)));
        return compared("slower than") + " " + why + ". It makes " + rates + ".";
    }

    private String compared(String how) {
        return slower.game().equals(faster.game())
                ? "On " + slower.game() + ", " + slower.scheduler() + " is " + how + " " + faster.scheduler()
                : "With " + slower.scheduler() + ", " + slower.game() + " is " + how + " " + faster.game();
    }

    private double times() {
        return faster.chunksPerSecond() / slower.chunksPerSecond();
    }

    private double rivalOf(Idle idle) {
        return faster.idleFor(idle.cause()).workers();
    }

    private static double millisForAChunk(SimulatedRun run) {
        return 1000 * run.busyWorkers() / run.chunksPerSecond();
    }
}
