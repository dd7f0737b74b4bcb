package chunklab.reports.simulate;

import chunklab.reports.records.SimulatedRun;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * The result of {@code simulate}, as {@code --json} prints it.
 *
 * @param game all of them, with commas between; {@code scheduler} likewise
 * @param costs the profile's source
 */
public record SimulatedSquare(
        String game,
        String scheduler,
        String order,
        int side,
        int inFlight,
        boolean calibrated,
        String costs,
        long seed,
        List<SimulatedRun> runs) {

    public String conditions() {
        return "Simulated: " + side + " by " + side + " chunks in " + order + " order, " + inFlight
                + " in flight. Costs: " + costs + (calibrated ? "." : "; absolute rates are uncalibrated.");
    }

    /** One run for each scheduler and game. */
    public List<SimulatedRun> ofLargestPool() {
        int largest = runs.stream().mapToInt(SimulatedRun::workers).max().orElseThrow();
        return runs.stream().filter(run -> run.workers() == largest).toList();
    }

    /** In the order in which they come. */
    public static Map<String, List<SimulatedRun>> grouped(List<SimulatedRun> runs, Function<SimulatedRun, String> key) {
        return runs.stream().collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()));
    }

    public static String nameOf(SimulatedRun run) {
        return run.scheduler() + " on " + run.game();
    }
}
