package chunklab.harness;

import org.jetbrains.lincheck.Lincheck;

/** Lincheck's model checker, which takes no seed: it tries the same interleavings in every run. */
public final class Interleavings {
    private Interleavings() {}

    /** It stops before {@code most} if it has tried all that there are. */
    public static void check(int most, Runnable race) {
        int[] runs = {0};
        try {
            Lincheck.runConcurrentTest(most, () -> {
                runs[0]++;
                race.run();
            });
        } finally {
            Tried.count(runs[0], "interleaving");
        }
    }
}
