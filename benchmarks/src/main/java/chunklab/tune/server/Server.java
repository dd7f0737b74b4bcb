package chunklab.tune.server;

import chunklab.generation.Scheduler;
import chunklab.region.Compression;
import chunklab.tune.logs.TroubleKind;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;

/**
 * One server, by the values that are in effect on it.
 *
 * @param mostWorkers the largest pool that it can be given
 * @param scheduler the model of how it orders steps
 * @param inFlight how many requests Chunky keeps unfinished
 * @param tickThreads 0 unless it ticks on a pool of its own, as Folia does
 * @param savesAsLinear if so, the game's settings for compression and sync say nothing of it
 * @param compressesOnWorkers with a pool of that size
 * @param schedulerCommand what must be entered after every start for a change of the scheduler to work
 * @param heapGiB only looked for where it matters: with a rule for it, or if it ran out
 * @param urgent the troubles of late that lose data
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
        IntPredicate compressesOnWorkers,
        Dial<Boolean> syncWrites,
        Dial<Integer> viewDistance,
        Optional<String> schedulerCommand,
        Optional<Dial<Double>> heapGiB,
        Optional<HeapRule> heapRule,
        Set<TroubleKind> urgent,
        boolean logsItsPool,
        List<String> warnings) {

    /** How a warning ends if the server seems to have other cores than it is taken to have. */
    public static final String GIVE_CORES = "If it has another number of cores, give --cores.";

    /** What the operator has said. It overrules all evidence. */
    public record Given(Optional<ServerKind> kind, Optional<GameVersion> version, Optional<Integer> cores) {
        public static final Given NOTHING = new Given(Optional.empty(), Optional.empty(), Optional.empty());
    }

    /** {@code coresHere} is this machine's count, for when nothing says otherwise. */
    public static Server of(Evidence evidence, Given given, int coresHere) {
        return new InEffect(evidence, given, coresHere).server();
    }

    public boolean isKnown() {
        return kind.value() != ServerKind.UNKNOWN;
    }

    public boolean ranOutOfMemory() {
        return urgent.contains(TroubleKind.OUT_OF_MEMORY);
    }

    public boolean ranOutOfDisk() {
        return urgent.contains(TroubleKind.DISK_FULL);
    }

    /** With this scheduler the game's own pool generates, and the size of {@link #workers} makes no difference. */
    public boolean leavesGenerationToTheGame(Scheduler.Factory with) {
        return kind.value() == ServerKind.C2ME && with.equals(Scheduler.LANE);
    }
}
