package chunklab.crash;

import chunklab.disk.Disk;
import chunklab.exec.Futures;
import chunklab.grid.ChunkPos;
import chunklab.region.Payload;
import chunklab.region.WriteMode;
import chunklab.sim.SimulatedDisk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * What must hold of any region store that is written against {@link Disk}. From your own tests:
 *
 * <pre>{@code
 * StoreInvariants.checkAll(MyStore::new, seed, 1000);
 * }</pre>
 */
public final class StoreInvariants {
    /** Starts one process's store. It is called again after each crash, and from several threads with other disks. */
    public interface Opener {
        /** The store's region files belong in {@code folder}, which may not exist yet. */
        Store open(Disk disk, Path folder) throws IOException;
    }

    public interface Store {
        /** To return is to promise that the change is durable, and to throw is to promise nothing. Empty deletes. */
        void write(ChunkPos chunk, Optional<Payload> payload) throws IOException;
    }

    private StoreInvariants() {}

    /**
     * Crashes the store in every way over two writes, with any chain of crashes and any one disk fault, and then in this many
     * longer runs. The error tells the simplest loss step by step, and ends with a line that replays it.
     */
    public static void checkAll(Opener opener, long seed, int tries) {
        explore(opener, seed, tries);
    }

    /** The same, and returns how many crash states that took. */
    public static long explore(Opener opener, long seed, int tries) {
        requireAWrite(opener);
        Subject subject = subjectOf(opener);
        Explorer explorer = new Explorer(subject);
        // The mildest first: a store that a single crash breaks has a great many states after a second.
        for (Runnable pass : List.<Runnable>of(
                () -> explorer.exhaust(new Explorer.Bounds(2, false, false)),
                () -> explorer.exhaust(new Explorer.Bounds(2, true, true)),
                () -> explorer.sample(seed, tries))) {
            pass.run();
            explorer.counterexamples().values().stream()
                    .min(Findings.SIMPLEST_FIRST)
                    .ifPresent(scenario -> check(subject, scenario));
        }
        return explorer.findings().states();
    }

    /** Runs one scenario that {@link #checkAll} printed, on this thread. It throws the same error until the bug is mended. */
    public static void replay(Opener opener, String scenario) {
        check(subjectOf(opener), Scenario.parse(scenario));
    }

    private static void check(Subject subject, Scenario scenario) {
        if (new Replay(subject, scenario)
                .verdicts().stream().anyMatch(cell -> cell.outcome().isViolation())) {
            throw new AssertionError(Storyboard.tell(subject, scenario)
                    + "\nTo replay it: StoreInvariants.replay(opener, \"" + scenario + "\");");
        }
    }

    /** A store that refuses every write would keep every promise. */
    private static void requireAWrite(Opener opener) {
        Value value = new Value(0, 2, Value.Size.SMALL);
        SimulatedDisk disk =
                new SimulatedDisk(World.at(Scenario.Start.POPULATED).disk());
        try {
            opener.open(disk, Subject.FOLDER).write(Value.CHUNKS.get(0), Optional.of(value.payload(false)));
        } catch (IOException refused) {
            throw new AssertionError("The store refuses a small chunk on a sound disk: " + refused, refused);
        }
    }

    private static Subject subjectOf(Opener opener) {
        return new Subject(WriteMode.BATCHED, options -> new Subject.Store() {
            /** Opened by the first write, so that a fault while it opens fails that write. */
            private @Nullable Store store;

            @Override
            public CompletableFuture<Void> write(ChunkPos chunk, Optional<Payload> payload) {
                return Futures.call(Runnable::run, () -> {
                    store = store == null ? opener.open(options.disk(), Subject.FOLDER) : store;
                    store.write(chunk, payload);
                    return null;
                });
            }

            @Override
            public CompletableFuture<Void> flush() {
                return CompletableFuture.completedFuture(null);
            }

            @Override
            public void runUntilIdle() {
                // Each write is done when it returns.
            }
        });
    }
}
