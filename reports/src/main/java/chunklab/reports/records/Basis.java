package chunklab.reports.records;

import java.util.Locale;

/** Where a number comes from. */
public enum Basis {
    /** On this machine, by this run. */
    MEASURED,
    /** On the user's own server, by its logs. */
    OBSERVED,
    SIMULATED,
    ASSUMED;

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
