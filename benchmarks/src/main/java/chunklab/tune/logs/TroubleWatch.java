package chunklab.tune.logs;

import static chunklab.tune.logs.LogLine.secondsBetween;

import chunklab.grid.ChunkPos;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Counts the troubles of one log. It knows what a line cannot say alone: whose dump it is in, and whether Chunky runs. */
final class TroubleWatch {
    private static final int DUMP_SECONDS = 10;
    private static final int LEAST_SILENCE_SECONDS = 30;

    private static final Pattern GOES_ON_WITH_A_TRACE = Pattern.compile("\\t|\\s*(?:Caused by|Suppressed): ");
    private static final Pattern DUMPED_THREAD = Pattern.compile("\\s*(?:Current Thread: |(?:Threads: )?\")([^\"]*)");

    /** One method, by its names in the game, in Forge, in Spigot and in Fabric. Its look-alikes do not wait. */
    static final Pattern WAITS_FOR_A_CHUNK = Pattern.compile("ServerChunkCache\\.(?:getChunk(?!Now|AtIf)|m_7587_)"
            + "|ChunkProviderServer\\.getChunkAt\\(|class_3215\\.method_12121");

    private static final Pattern TASK_BEGINS = Pattern.compile("Task (?:started|continuing)");
    private static final Pattern TASK_ENDS = Pattern.compile("Task (?:paused|stopped|cancel)");

    /** A watchdog's dump of the threads, which begins with the server thread's stack. */
    private record Dump(LogLine start, double seconds, boolean inServerThread) {}

    final Map<TroubleKind, TroubleCount> counts = new EnumMap<>(TroubleKind.class);

    private final Set<TroubleKind> inThisTrace = EnumSet.noneOf(TroubleKind.class);
    private @Nullable Dump dump;
    private @Nullable LogLine lastWait;
    private @Nullable LogLine chunkysLast;

    /** For how long after its last line Chunky is taken to be running. A silent task has no lines until it ends. */
    private int silenceSeconds;

    void serverSaid(LogLine line) {
        if (dump != null && secondsBetween(dump.start.second(), line.second()) > DUMP_SECONDS) {
            dump = null;
        }
        if (line.isStackFrame()) {
            readDump(line);
            return;
        }
        if (!inThisTrace.isEmpty()
                && !GOES_ON_WITH_A_TRACE.matcher(line.message()).lookingAt()) {
            inThisTrace.clear();
        }
        Optional<Sighting> sighting = Sighting.in(line.message());

        if (sighting.isEmpty()) {
            readDump(line);
        } else if (sighting.get().kind() == TroubleKind.STALLED_ON_A_CHUNK) {
            countWait(sighting.get().chunk(), line);
        } else if (inThisTrace.add(sighting.get().kind())) {
            count(sighting.get(), line);
            if (sighting.get().kind() == TroubleKind.STALLED) {
                dump = new Dump(line, sighting.get().seconds(), true);
            } else if (sighting.get().kind() == TroubleKind.OVERLOADED
                    && waitedWithin(sighting.get().seconds(), line)) {
                countOf(TroubleKind.OVERLOADED).putLastDownToAWait();
            }
        }
    }

    void chunkySaid(LogLine line, Optional<ChunkyLine> progress) {
        if (progress.filter(ChunkyLine::endsTask).isPresent()
                || TASK_ENDS.matcher(line.message()).lookingAt()) {
            chunkysLast = null;
        } else if (progress.isPresent()) {
            int interval = chunkysLast == null ? 0 : secondsBetween(chunkysLast.second(), line.second());
            silenceSeconds = Math.max(LEAST_SILENCE_SECONDS, Math.min(2 * interval, 20 * LEAST_SILENCE_SECONDS));
            chunkysLast = line;
        } else if (TASK_BEGINS.matcher(line.message()).lookingAt()) {
            silenceSeconds = Integer.MAX_VALUE;
            chunkysLast = line;
        }
    }

    private void readDump(LogLine line) {
        if (dump == null || !dump.start.thread().equals(line.thread())) {
            return;
        }
        Matcher thread = DUMPED_THREAD.matcher(line.message());
        if (thread.lookingAt()) {
            dump = new Dump(dump.start, dump.seconds, thread.group(1).strip().equals("Server thread"));
        } else if (dump.inServerThread
                && WAITS_FOR_A_CHUNK.matcher(line.message()).find()) {
            countWait(Optional.empty(), line);
        }
    }

    /** Once for each dump. */
    private void countWait(Optional<ChunkPos> chunk, LogLine line) {
        if (dump != null) {
            count(new Sighting(TroubleKind.STALLED_ON_A_CHUNK, chunk, Optional.empty(), dump.seconds, false), line);
            countOf(TroubleKind.STALLED).putLastDownToAWait();
            lastWait = line;
            dump = null;
        }
    }

    /** A server that comes out of a stall says how far behind it is. */
    private boolean waitedWithin(double seconds, LogLine line) {
        return lastWait != null && secondsBetween(lastWait.second(), line.second()) <= seconds;
    }

    /** Lag is logged after it began, and holds Chunky's lines up too. */
    private void count(Sighting sighting, LogLine line) {
        boolean pregenerating = chunkysLast != null
                && secondsBetween(chunkysLast.second(), line.second()) - sighting.seconds() <= silenceSeconds;
        countOf(sighting.kind()).add(sighting, line.second(), pregenerating);
    }

    private TroubleCount countOf(TroubleKind kind) {
        return counts.computeIfAbsent(kind, unused -> new TroubleCount());
    }
}
