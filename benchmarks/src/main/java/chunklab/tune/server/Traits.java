package chunklab.tune.server;

import chunklab.generation.Scheduler;
import chunklab.region.Compression;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.ToIntFunction;

/** What one kind of server obeys in one version. {@link ServerKind} fills it in; as it starts, it obeys nothing. */
final class Traits {
    /** What a default can depend on. The heap is infinite if it is not known. */
    record Host(int cores, double heapGiB, boolean windows) {}

    /** {@code words} are the values that the key understands. */
    record Choice(Key key, Map<String, Compression> words, boolean exactCase) {}

    record Switch(Key key, boolean byDefault) {}

    /**
     * A switch that the scheduler needs.
     *
     * @param byDefault is given the pool, and the pool that the server would have chosen itself
     */
    record Gate(Key key, BiPredicate<Integer, Integer> byDefault, Scheduler.Factory whileShut) {}

    /** With all its gates open. */
    Scheduler.Factory scheduler = Scheduler.LANE;

    List<Gate> gates = List.of();
    /** The gates stay shut, whatever is written, until this is entered. */
    Optional<String> schedulerCommand = Optional.empty();

    /** The first with a valid value wins. */
    List<Key> workers = List.of();

    ToIntFunction<Host> defaultWorkers = host -> Math.max(1, host.cores() - 1);

    /** The default that the server itself last worked out, if it writes that down. */
    Function<ServerFolder, Optional<Integer>> notedDefault = folder -> Optional.empty();

    /** The settings are then a cap on the default. */
    boolean workersOnlyLowered;

    boolean zeroIsOneWorker;
    int mostWorkers = Short.MAX_VALUE;

    Optional<HeapRule> heapRule = Optional.empty();

    /** Whether the pool's size is in the log, so that it cannot be guessed for a log that lacks it. */
    boolean logsItsPool;

    Optional<Key> ioThreads = Optional.empty();
    Optional<Key> tickThreads = Optional.empty();

    /** Whether each of Chunky's requests blocks, so that only one is ever in flight. */
    boolean oneRequestAtATime;

    /** The first that is written wins, or else the last. */
    List<Choice> compression = List.of();

    /** With a pool of that size. */
    IntPredicate compressesOnWorkers = pool -> false;

    /** Writes are synchronous if there are any, and all are on. */
    List<Switch> sync = List.of();

    /** A setting that slows saving as synchronous writes do. */
    Optional<Key> flushEachChunk = Optional.empty();

    /** The first with a valid value wins. */
    List<Key> viewDistance = List.of();
}
