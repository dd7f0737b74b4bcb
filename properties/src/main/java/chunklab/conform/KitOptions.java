package chunklab.conform;

import chunklab.Internal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How the kit is run.
 *
 * @param only globs of the ids to run; none for all
 * @param tries how many sequences each random check makes
 * @param timeout how long a small request may take
 * @param keepIn where the files of failures go; null for a temporary folder
 */
@Internal
public record KitOptions(
        List<String> only,
        KnownFailures known,
        long seed,
        int tries,
        Duration timeout,
        @Nullable Path keepIn) {

    public static final long SEED = 1;
    public static final int TRIES = 12;
    public static final int TIMEOUT_SECONDS = 10;

    public KitOptions {
        if (tries < 1) {
            throw new IllegalArgumentException("--tries must be at least 1");
        } else if (timeout.isNegative() || timeout.isZero()) {
            throw new IllegalArgumentException("--timeout must be at least 1");
        }
    }
}
