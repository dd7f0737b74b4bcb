package chunklab.reports.records;

import chunklab.reports.stats.Measurement;
import chunklab.reports.stats.Ratio;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Everything that one run of {@code tune} found: the contents of {@code results.json}.
 *
 * @param setup the machine and the run, as names and values
 * @param troubles the most urgent first
 * @param observed oldest first
 * @param ratios those that the advice depends on
 */
public record Results(
        int formatVersion,
        Map<String, String> setup,
        WorldSample world,
        ServerFacts server,
        List<Trouble> troubles,
        List<ObservedRun> observed,
        List<String> warnings,
        List<Advice> advice,
        Outlook outlook,
        List<Measurement> measurements,
        List<Ratio> ratios,
        Scaling scaling,
        List<CrashVerdict> crashes) {

    /** A release that changes the shape raises this, and adds a step to the migration in {@code saved}. */
    public static final int FORMAT_VERSION = 2;

    /** The run's own, after any that its system calls for. */
    public List<String> allWarnings() {
        return Flushes.onMac(setup)
                ? Stream.concat(Stream.of(Flushes.MAC_WARNING), warnings.stream())
                        .toList()
                : warnings;
    }
}
