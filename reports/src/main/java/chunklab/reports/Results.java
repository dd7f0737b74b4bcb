package chunklab.reports;

import java.util.List;
import java.util.Map;

/**
 * Everything that one run of {@code tune} found: the contents of {@code results.json}.
 *
 * @param setup the machine and the run, as names and values
 */
public record Results(
        int formatVersion,
        Map<String, String> setup,
        WorldSample world,
        List<String> warnings,
        List<Advice> advice,
        List<Measurement> measurements,
        Scaling scaling,
        List<CrashVerdict> crashes) {

    public static final int FORMAT_VERSION = 1;
}
