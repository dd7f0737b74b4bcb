package chunklab.check;

import chunklab.Internal;
import chunklab.check.PipelineRun.Ran;
import chunklab.grid.ChunkPos;
import chunklab.pyramid.ChunkStatus;
import chunklab.pyramid.ChunkStep;

/** Which steps must not run at once. Stated apart from any scheduler, so that it can judge them all. */
@Internal
public final class Conflicts {
    private Conflicts() {}

    static boolean oneWritesWhatTheOtherTouches(Ran one, Ran other) {
        return writesWhatIsRead(one, other) || writesWhatIsRead(other, one);
    }

    static boolean needTheSameChunk(Ran one, Ran other) {
        return meet(one.chunk, reservedRadius(one.step), other.chunk, reservedRadius(other.step));
    }

    private static boolean writesWhatIsRead(Ran writer, Ran reader) {
        ChunkStatus status = reader.step.status();
        boolean excused = reader.reservedRadius == Integer.MAX_VALUE
                && (status == ChunkStatus.INITIALIZE_LIGHT || status == ChunkStatus.LIGHT);
        int touches = excused ? reader.step.writeRadius() : touchedRadius(reader.step);
        return meet(writer.chunk, writer.step.writeRadius(), reader.chunk, touches);
    }

    /** How far from its chunk a step may read or write blocks; -1 for not at all. */
    public static int touchedRadius(ChunkStep step) {
        return switch (step.status()) {
            case EMPTY, STRUCTURE_STARTS, STRUCTURE_REFERENCES, BIOMES -> step.writeRadius();
            case LIGHT -> Math.max(1, step.writeRadius());
            default -> Math.max(0, step.writeRadius());
        };
    }

    /** FULL runs on the server thread, where no scheduler sees it. */
    private static int reservedRadius(ChunkStep step) {
        return step.status() == ChunkStatus.FULL ? -1 : touchedRadius(step);
    }

    /** Whether two squares share a chunk. One of radius -1 is empty. */
    public static boolean meet(ChunkPos one, int radius, ChunkPos other, int otherRadius) {
        return radius >= 0 && otherRadius >= 0 && one.distanceTo(other) <= (long) radius + otherRadius;
    }
}
