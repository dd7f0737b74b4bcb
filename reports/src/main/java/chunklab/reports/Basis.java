package chunklab.reports;

import java.util.Locale;

/** Where a number comes from. */
public enum Basis {
    MEASURED,
    SIMULATED,
    ASSUMED;

    String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
