package chunklab.idle;

import chunklab.check.Conflicts;
import chunklab.grid.ChunkPos;
import chunklab.pyramid.ChunkStatus;
import chunklab.pyramid.ChunkStep;
import java.util.Locale;

/** One step of a {@link RunLog}. It is <em>held</em> from {@code ready} to {@code start}, in virtual nanoseconds. */
final class LoggedStep {
    final ChunkPos chunk;
    final ChunkStep step;
    final long ready;
    long start;
    long end;

    /** From 0; -1 if it ran on no worker. */
    int worker = -1;

    boolean onServerThread;

    /** Whether a walk ran it, and so kept its own place in the scheduler for as long. */
    boolean insideWalk;

    /** What its scheduler said that it may touch. */
    int reservedRadius = Integer.MAX_VALUE;

    LoggedStep(ChunkPos chunk, ChunkStep step, long ready) {
        this.chunk = chunk;
        this.step = step;
        this.ready = ready;
        this.start = ready;
        this.end = ready;
    }

    ChunkStatus status() {
        return step.status();
    }

    static String nameOf(ChunkStatus status) {
        return status.name().toLowerCase(Locale.ROOT);
    }

    boolean sharesAChunkWith(LoggedStep other) {
        return Conflicts.meet(chunk, radius(), other.chunk, other.radius());
    }

    /** A scheduler that names no radius is taken to keep what the step needs. */
    private int radius() {
        return Math.max(Conflicts.touchedRadius(step), reservedRadius == Integer.MAX_VALUE ? -1 : reservedRadius);
    }
}
