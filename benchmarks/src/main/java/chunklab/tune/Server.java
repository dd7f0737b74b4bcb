package chunklab.tune;

import java.util.Optional;

/**
 * A server's kind and the settings that it would obey. One that it would ignore is empty.
 *
 * @param dataVersion of the game that runs, as far as that is known
 * @param compression in the game's words, whether or not it can be set
 */
record Server(
        ServerKind kind,
        int dataVersion,
        int cores,
        Setting workers,
        String compression,
        Optional<Setting> compressionSetting,
        boolean syncWrites,
        Optional<Setting> syncSetting) {

    /** What the pool has now. C2ME's own choice is not known, and stands as the game's. */
    int poolSize() {
        int set = workers.written()
                .filter(value -> value.matches("[1-9]\\d{0,3}"))
                .map(Integer::parseInt)
                .orElse(0);
        if (set == 0) {
            return defaultPool(kind, cores);
        }
        return kind.isParallel() ? set : Math.min(set, defaultPool(kind, cores));
    }

    /** A pool may be larger than the machine. */
    int workersThatCanRun() {
        return Math.min(poolSize(), cores);
    }

    static int defaultPool(ServerKind kind, int cores) {
        return Math.max(1, kind == ServerKind.PAPER ? cores / 4 : Math.min(255, cores - 1));
    }

    /** One core is the server thread's. */
    int mostWorkersToPregenerate() {
        return Math.max(1, cores - 1);
    }

    /** An assumption: ticking, the network and the collector take a quarter of the cores, and at least two. */
    int mostWorkersInPlay() {
        return Math.max(1, cores - Math.max(2, cores / 4));
    }
}
