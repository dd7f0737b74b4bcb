package chunklab.tune.server;

import chunklab.generation.Scheduler;
import chunklab.region.Compression;
import java.util.List;
import java.util.Optional;

/**
 * One server, by the values that are in effect on it.
 *
 * @param mostWorkers the largest pool that it can be given
 * @param scheduler the model of how it orders steps
 * @param inFlight how many requests Chunky keeps unfinished
 * @param tickThreads 0 unless it ticks on a pool of its own, as Folia does
 * @param savesAsLinear if so, the game's settings for compression and sync say nothing of it
 * @param syncsByDefault whether its writes are synchronous until someone changes that
 * @param heap present if the server has a rule that ties its pool to it
 * @param warnings what could not be told, and what is written and has no effect
 */
public record Server(
        Dial<ServerKind> kind,
        GameVersion version,
        Dial<Integer> cores,
        Dial<Integer> workers,
        int mostWorkers,
        Dial<Scheduler.Factory> scheduler,
        Dial<Integer> inFlight,
        Dial<Integer> ioThreads,
        Dial<Integer> tickThreads,
        boolean savesAsLinear,
        Dial<Compression> compression,
        boolean compressesOnWorkers,
        Dial<Boolean> syncWrites,
        boolean syncsByDefault,
        Dial<Integer> viewDistance,
        Optional<Heap> heap,
        boolean logsItsPool,
        List<String> warnings) {

    /** What the operator has said. It overrules all evidence. */
    public record Given(Optional<ServerKind> kind, Optional<GameVersion> version, Optional<Integer> cores) {
        public static final Given NOTHING = new Given(Optional.empty(), Optional.empty(), Optional.empty());
    }

    /** {@code gibibytes} is empty if no file gives it. */
    public record Heap(Optional<Dial<Double>> gibibytes, double perWorker) {
        /** In whole GiB. */
        public double neededFor(int workers) {
            return Math.ceil(0.5 + perWorker * workers);
        }
    }

    /** {@code coresHere} is this machine's count, for when nothing says otherwise. */
    public static Server of(Evidence evidence, Given given, int coresHere) {
        return new InEffect(evidence, given, coresHere).server();
    }

    public boolean isKnown() {
        return kind.value() != ServerKind.UNKNOWN;
    }
}
