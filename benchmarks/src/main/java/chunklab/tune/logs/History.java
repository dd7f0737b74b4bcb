package chunklab.tune.logs;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Puts lines, oldest first, together into sessions: a start of the server, and the tasks that ran after it. A session
 * can span files, since a new file also begins at midnight.
 */
final class History {
    private static final class Session {
        Startup said = Startup.UNKNOWN;
        final List<ChunkyTask> tasks = new ArrayList<>();
    }

    private final List<Session> sessions = new ArrayList<>(List.of(new Session()));
    private final Map<String, ChunkyTask> running = new HashMap<>();
    private @Nullable ChunkyLine previous;
    private String file = "";
    private boolean starting;
    private int workersSinceStart;

    void beginFile(String name) {
        file = name;
        starting = false;
    }

    void add(Startup line) {
        if (!starting || !Collections.disjoint(current().said.openers(), line.openers())) {
            sessions.add(new Session());
            running.clear();
            starting = true;
        }
        current().said = current().said.followedBy(line);
        workersSinceStart = line.openers().isEmpty() ? workersSinceStart : 0;
    }

    /** At the end of a file. Each start has a file of its own, so those that wrote before its first line are its too. */
    void sawWorkers(int count) {
        workersSinceStart = Math.max(workersSinceStart, count);
    }

    void add(ChunkyLine line) {
        starting = false;
        if (line.endsTask()) {
            // Its words differ from those of the task's other lines. If no task is running, it was a silent one.
            if (running.isEmpty()) {
                current().tasks.add(new ChunkyTask(file, line));
            }
            running.clear();
            return;
        }
        ChunkyTask task = running.get(line.world());
        if (task != null && previous != null && task.goesOnWith(line)) {
            task.add(line, previous);
        } else {
            task = new ChunkyTask(file, line);
            running.put(line.world(), task);
            current().tasks.add(task);
        }
        previous = line;
    }

    /** Chunky says so when it stops a task. It translates the words, so any line that is no report of progress counts. */
    void pause() {
        running.values().forEach(ChunkyTask::pause);
    }

    Startup newestStart() {
        return sessions.stream().map(session -> session.said).reduce(Startup.UNKNOWN, History::after);
    }

    /** The most of the game's own workers that were alive at once since the last start. */
    int workersSeen() {
        return workersSinceStart;
    }

    List<Pregeneration> pregenerations() {
        int lastStart = sessions.size() - 1;
        while (lastStart > 0 && sessions.get(lastStart).said.openers().isEmpty()) {
            lastStart--;
        }
        Startup startup = Startup.UNKNOWN;
        Map<String, CoveredLand> worlds = new HashMap<>();
        List<Pregeneration> runs = new ArrayList<>();
        for (int index = 0; index < sessions.size(); index++) {
            startup = after(startup, sessions.get(index).said);
            for (ChunkyTask task : sessions.get(index).tasks) {
                CoveredLand land = worlds.computeIfAbsent(task.world(), world -> new CoveredLand());
                runs.add(task.under(startup, index >= lastStart, land));
            }
        }
        return runs;
    }

    private static Startup after(Startup before, Startup said) {
        return said.openers().isEmpty() ? before.followedBy(said) : said;
    }

    private Session current() {
        return sessions.get(sessions.size() - 1);
    }
}
