package chunklab.tune.logs;

import java.util.HashMap;
import java.util.Map;

/**
 * The game does not log the size of its pool, but its workers sign their lines. Their numbers say nothing, since idle
 * workers end and new ones count on. But one lives for a minute after its last task, so those that wrote within a
 * minute were all alive at once.
 */
final class LiveWorkers {
    private static final int LIFE_SECONDS = 60;
    private static final int MOST_WORKERS = 255;

    private final Map<String, Integer> lastWrote = new HashMap<>();
    private int most;

    void see(LogLine line) {
        if (most < MOST_WORKERS
                && line.thread().startsWith("Worker-Main-")
                && lastWrote.put(line.thread(), line.second()) == null) {
            lastWrote.values().removeIf(second -> LogLine.secondsBetween(second, line.second()) >= LIFE_SECONDS);
            most = Math.max(most, lastWrote.size());
        }
    }

    int most() {
        return most;
    }
}
