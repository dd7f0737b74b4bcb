package chunklab.check;

import chunklab.check.PipelineRun.Ran;
import chunklab.pyramid.ChunkStatus;
import chunklab.pyramid.ChunkStep;

/** Which steps must not run at once. Stated apart from any scheduler, so that it can judge them all. */
final class Conflicts {
    private Conflicts() {}

    static boolean oneWritesWhatTheOtherTouches(Ran one, Ran other) {
        return writesWhatIsRead(one, other) || writesWhatIsRead(other, one);
    }

    static boolean needTheSameChunk(Ran one, Ran other) {
        return meet(one, reservedRadius(one.step), other, reservedRadius(other.step));
    }

    private static boolean writesWhatIsRead(Ran writer, Ran reader) {
        ChunkStatus status = reader.step.status();
        boolean excused = !reader.reserved && (status == ChunkStatus.INITIALIZE_LIGHT || status == ChunkStatus.LIGHT);
        int touches = excused ? reader.step.writeRadius() : touchedRadius(reader.step);
        return meet(writer, writer.step.writeRadius(), reader, touches);
    }

    /** How far from its chunk a step may read or write blocks; -1 for not at all. */
    private static int touchedRadius(ChunkStep step) {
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

    private static boolean meet(Ran one, int radius, Ran other, int otherRadius) {
        return radius >= 0 && otherRadius >= 0 && one.chunk.distanceTo(other.chunk) <= radius + otherRadius;
    }
}
