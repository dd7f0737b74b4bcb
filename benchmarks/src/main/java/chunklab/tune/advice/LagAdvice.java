package chunklab.tune.advice;

import static chunklab.tune.logs.TroubleKind.STALLED;

import chunklab.reports.text.Numbers;
import chunklab.tune.logs.LoggedTrouble;
import chunklab.tune.logs.ServerLogs;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Says of lag only what the logs show: how much came while Chunky ran, or while the server waited for a chunk. */
record LagAdvice(ServerLogs logs) {
    Explanation of(String what, LoggedTrouble logged) {
        int waiting = logged.whileWaiting();
        int pregenerating = logged.duringPregeneration();
        boolean unexplained = waiting + pregenerating < logged.count();
        List<String> meaning = new ArrayList<>();
        if (logged.longestSeconds() > 0) {
            meaning.add((logged.kind() == STALLED ? "It stood for " : "It fell behind by ")
                    + (logged.count() > 1 ? "up to " : "") + Numbers.duration(logged.longestSeconds()) + ".");
        }
        if (waiting > 0) {
            meaning.add(share(waiting, logged) + " it was waiting for a chunk.");
        }
        if (pregenerating > 0) {
            meaning.add(share(pregenerating, logged) + " Chunky was pregenerating.");
        }
        if (unexplained) {
            meaning.add((waiting + pregenerating > 0 ? "For the rest, the" : "The")
                    + " logs do not say why, and no pool size is known to help.");
        }
        String next = unexplained
                ? profile()
                : pregenerating > 0 ? "Pregenerate while nobody is playing." : "Pregenerate where players go.";
        return new Explanation(what, String.join(" ", meaning), next, null);
    }

    private static String share(int count, LoggedTrouble logged) {
        return count < logged.count()
                ? "In " + Numbers.count(count) + " of those,"
                : count > 1 ? "Each time," : "At the time,";
    }

    private String profile() {
        return "Run a profiler such as spark while it lags."
                + (logs.newest().software().equals(Set.of("minecraft"))
                        ? " That needs a mod loader or plugins; from 1.17 the game has its own, /perf start."
                        : "");
    }
}
