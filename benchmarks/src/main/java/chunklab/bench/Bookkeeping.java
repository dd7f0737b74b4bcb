package chunklab.bench;

import chunklab.exec.ChunkTaskDispatcher;
import chunklab.exec.ConsecutiveExecutor;
import chunklab.grid.ChunkPos;
import chunklab.grid.RegionPos;
import chunklab.pyramid.ChunkLevel;
import chunklab.pyramid.Pyramids;
import chunklab.region.Compression;
import chunklab.region.Payload;
import chunklab.region.RegionBitmap;
import chunklab.region.StorageOptions;
import chunklab.sim.ManualThreads;
import chunklab.sim.SimulatedDisk;
import chunklab.store.IOWorker;
import chunklab.ticket.TicketType;
import chunklab.ticket.Tickets;
import java.nio.file.Path;
import java.util.SplittableRandom;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/** What do the small, hot parts of the pipeline and the store cost on their own? */
public class Bookkeeping extends Defaults {
    private static final ChunkLevel LEVELS = Pyramids.V26_3.levels();
    private static final int TASKS = 1024;
    private static final int STORES = 16;

    private final ManualThreads threads = new ManualThreads();
    private final ChunkTaskDispatcher dispatcher = new ChunkTaskDispatcher(
            new ConsecutiveExecutor(threads.workers()), threads.workers(), LEVELS.bucketCount());
    private final Tickets tickets = new Tickets(LEVELS);
    private final RegionBitmap bitmap = new RegionBitmap();
    private final int[] firstSectors = new int[RegionPos.CHUNKS];
    private final int[] sectorCounts = new int[RegionPos.CHUNKS];
    private final SplittableRandom random = new SplittableRandom(1);
    private int ticketX;

    @Setup
    public void setUp() {
        for (int slot = 0; slot < RegionPos.CHUNKS; slot++) {
            allocateSectors();
        }
    }

    /** One task through the dispatcher and a lane, among 1,024 at mixed levels, on one thread. */
    @Benchmark
    @OperationsPerInvocation(TASKS)
    public void dispatch(Blackhole hole) {
        for (int task = 0; task < TASKS; task++) {
            int level = task % LEVELS.maxLevel();
            dispatcher.submit(Store.slot(task), () -> level, () -> hole.consume(level));
        }
        threads.runAll();
    }

    /** One of 16 stores of a chunk that become one write, to a disk in memory. */
    @Benchmark
    @OperationsPerInvocation(STORES)
    public void coalesce(Coalescing state, Blackhole hole) {
        for (int store = 0; store < STORES; store++) {
            hole.consume(state.worker.store(Store.slot(0), state.payload));
        }
        state.threads.runAll();
    }

    /** Rewriting one chunk of a full, fragmented region: first fit, and then the old sectors are freed. */
    @Benchmark
    public int allocateSectors() {
        int slot = next(RegionPos.CHUNKS);
        int count = 1 + random.nextInt(4);
        int first = bitmap.allocate(count);
        bitmap.free(firstSectors[slot], sectorCounts[slot]);
        firstSectors[slot] = first;
        sectorCounts[slot] = count;
        return first;
    }

    /** A ticket for an entity-ticking chunk moves on by one, and the levels follow. */
    @Benchmark
    public void moveTicket(Blackhole hole) {
        tickets.remove(TicketType.FORCED, new ChunkPos(ticketX, 0), ChunkLevel.ENTITY_TICKING);
        ticketX = (ticketX + 1) % 100_000;
        tickets.add(TicketType.FORCED, new ChunkPos(ticketX, 0), ChunkLevel.ENTITY_TICKING);
        hole.consume(tickets.update());
    }

    @State(Scope.Thread)
    public static class Coalescing {
        final ManualThreads threads = new ManualThreads();
        final Payload payload = new Payload(Compression.NONE, new byte[100]);
        final IOWorker worker = new IOWorker(
                Path.of("/region").toAbsolutePath(), StorageOptions.defaults().with(new SimulatedDisk()), threads);
    }
}
