package chunklab.tune;

import chunklab.generation.Scheduler;
import java.util.Locale;

/** The servers whose settings differ. */
public enum ServerKind {
    /** Plain Fabric too. */
    VANILLA,
    PAPER,
    C2ME,
    SINGLEPLAYER;

    /** Paper and C2ME run steps side by side, and compress on their workers. */
    boolean isParallel() {
        return this == PAPER || this == C2ME;
    }

    Scheduler.Factory scheduler() {
        return isParallel() ? Scheduler.AREA : Scheduler.LANE;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
