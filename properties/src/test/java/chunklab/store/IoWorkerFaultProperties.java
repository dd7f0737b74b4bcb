package chunklab.store;

import static chunklab.store.IoWorkerProperties.contents;
import static chunklab.store.IoWorkerProperties.nbt;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import chunklab.exec.Threads;
import chunklab.grid.ChunkPos;
import chunklab.harness.Reaches;
import chunklab.harness.Tried;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.Nbt;
import chunklab.region.Compression;
import chunklab.region.Payload;
import chunklab.region.RegionFile;
import chunklab.region.StorageOptions;
import chunklab.region.WriteMode;
import chunklab.sim.DiskOperation.Fault;
import chunklab.sim.DroppingThreads;
import chunklab.sim.ManualThreads;
import chunklab.sim.SimulatedDisk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.RandomDistribution;

class IoWorkerFaultProperties {
    private static final Path FOLDER = Path.of("/world/region").toAbsolutePath();
    private static final ChunkPos CHUNK = new ChunkPos(0, 0);

    private static IOWorker open(SimulatedDisk disk, WriteMode mode, Threads threads) {
        return new IOWorker(FOLDER, StorageOptions.defaults().with(disk).with(mode), threads);
    }

    enum Situation {
        A_SYNCHRONIZE_THAT_FAILS,
        ONE_THAT_SUCCEEDS_AFTER_A_FAILURE,
        A_LOST_STORE
    }

    record Store(int x, boolean deletes, boolean laneRuns, boolean synchronizes) {}

    @Provide
    Arbitrary<List<Store>> stores() {
        return Combinators.combine(
                        Arbitraries.integers().between(-1, 1),
                        Arbitraries.of(false, false, true),
                        Arbitraries.of(false, true),
                        Arbitraries.of(false, false, true))
                .as(Store::new)
                .list()
                .ofMaxSize(40)
                .withSizeDistribution(RandomDistribution.uniform());
    }

    /** By the number of the call on the disk that each strikes, if it can. */
    @Provide
    Arbitrary<Map<Integer, Fault>> faults() {
        return Arbitraries.maps(
                        Arbitraries.integers().between(0, 199).withDistribution(RandomDistribution.uniform()),
                        Arbitraries.of(Fault.SYNC_FAILS, Fault.DISK_FULL))
                .ofMaxSize(60)
                .withSizeDistribution(RandomDistribution.uniform());
    }

    @Property(tries = 300, edgeCases = EdgeCasesMode.NONE)
    @Reaches(Situation.class)
    void synchronizeSucceedsOnlyWhenEveryEarlierStoreIsDurableOrReplaced(
            @ForAll WriteMode mode, @ForAll("stores") List<Store> stores, @ForAll("faults") Map<Integer, Fault> faults)
            throws IOException {
        AtomicInteger calls = new AtomicInteger();
        SimulatedDisk disk = new SimulatedDisk()
                .watchedBy(operation -> faults.getOrDefault(calls.getAndIncrement() % 200, Fault.NONE));
        ManualThreads threads = new ManualThreads();
        IOWorker worker = open(disk, mode, threads);
        Map<ChunkPos, Integer> model = new HashMap<>();
        boolean everFailed = false;
        for (int value = 0; value < stores.size(); value++) {
            Store next = stores.get(value);
            ChunkPos chunk = new ChunkPos(next.x(), 0);
            model.put(chunk, next.deletes() ? null : value);
            store(worker, chunk, model.get(chunk));
            if (next.laneRuns()) {
                threads.runAll();
            }
            if (next.synchronizes()) {
                boolean failed = catchThrowable(() -> threads.await(worker.synchronize())) != null;
                if (!failed) {
                    assertDurable(disk, model);
                }
                Tried.reach(Situation.A_SYNCHRONIZE_THAT_FAILS, failed);
                Tried.reach(Situation.ONE_THAT_SUCCEEDS_AFTER_A_FAILURE, everFailed && !failed);
                everFailed |= failed;
            }
        }
        disk.watchedBy(operation -> Fault.NONE);
        // Storing again just what it names must be enough.
        Set<ChunkPos> lost = threads.await(worker.findLost()).keySet();
        Tried.reach(Situation.A_LOST_STORE, !lost.isEmpty());
        lost.forEach(chunk -> store(worker, chunk, model.get(chunk)));
        worker.close();
        assertDurable(disk, model);
    }

    private static void store(IOWorker worker, ChunkPos chunk, Integer value) {
        var unused = value == null ? worker.delete(chunk) : worker.store(chunk, nbt(value));
    }

    private static void assertDurable(SimulatedDisk disk, Map<ChunkPos, Integer> model) throws IOException {
        Map<ChunkPos, Integer> durable = contents(disk.state().durablePart());
        model.forEach((chunk, value) -> assertThat(durable.get(chunk)).isEqualTo(value));
    }

    @Property
    void aStoreThatFailedIsReportedByEverySynchronizeAndByClose(@ForAll WriteMode mode, @ForAll boolean inEncoder) {
        SimulatedDisk disk = new SimulatedDisk().watchedBy(operation -> Fault.SYNC_FAILS);
        ManualThreads threads = new ManualThreads();
        IOWorker worker = open(disk, mode, threads);
        var unused = worker.store(CHUNK, () -> {
            if (inEncoder) {
                throw new OutOfMemoryError("no room");
            }
            return nbt(1);
        });
        threads.runAll();
        disk.watchedBy(operation -> Fault.NONE);
        String cause = inEncoder ? "no room" : "Input/output error";
        assertThatThrownBy(() -> threads.await(worker.synchronize())).hasMessageContainingAll("(0, 0) is not", cause);
        assertThatThrownBy(worker::close).isInstanceOf(IOException.class).hasMessageContaining(cause);
        assertThatThrownBy(() -> threads.await(worker.synchronize())).hasMessageContaining(cause);
        assertThat(catchThrowable(worker::close)).as("a second close").isNull();
    }

    /** The torn write clears the file's only entry and not its timestamp, so the header then looks wiped. */
    @Property
    void aDeleteThatTearsTheHeaderIsDurableOnceItIsMadeAgain(@ForAll WriteMode mode) throws IOException {
        SimulatedDisk disk = new SimulatedDisk();
        ManualThreads threads = new ManualThreads();
        IOWorker worker = open(disk, mode, threads);
        CompoundTag terrain = new CompoundTag().putInt("xPos", 0).putInt("zPos", 0);
        threads.await(worker.store(CHUNK, Nbt.write(terrain)));
        threads.await(worker.synchronize());
        disk.watchedBy(operation -> Fault.DISK_FULL);
        assertThatThrownBy(() -> threads.await(worker.delete(CHUNK))).hasMessageContaining("No space");
        disk.watchedBy(operation -> Fault.NONE);
        threads.await(worker.delete(CHUNK));
        worker.close();
        assertThat(contents(disk.state().durablePart())).isEmpty();
    }

    @Example
    void aSyncThatFailsAsItsFileLeavesTheCacheIsReported() throws IOException {
        SimulatedDisk disk = new SimulatedDisk();
        ManualThreads threads = new ManualThreads();
        IOWorker worker = open(disk, WriteMode.UNSYNCED, threads);
        threads.await(worker.store(CHUNK, nbt(1)));
        disk.watchedBy(operation -> Fault.SYNC_FAILS);
        for (int region = 1; region <= 256; region++) {
            threads.await(worker.load(new ChunkPos(32 * region, 0)));
        }
        disk.watchedBy(operation -> Fault.NONE);
        assertThat(threads.await(worker.findLost())).containsOnlyKeys(CHUNK);
    }

    @Example
    void aRegionFileWhoseFlushHasFailedNeverFlushesOrClosesQuietly() throws IOException {
        SimulatedDisk disk = new SimulatedDisk();
        RegionFile file = RegionFile.open(
                FOLDER.resolve("r.0.0.mca"),
                StorageOptions.defaults().with(disk).with(WriteMode.UNSYNCED));
        file.write(CHUNK, nbt(1));
        disk.watchedBy(operation -> Fault.SYNC_FAILS);
        assertThatThrownBy(file::flush).hasMessageContaining("Input/output error");
        disk.watchedBy(operation -> Fault.NONE);
        assertThatThrownBy(file::flush).hasMessageContaining("earlier sync failed");
        assertThatThrownBy(file::close).hasMessageContaining("earlier sync failed");
        assertThat(disk.openFiles()).isZero();
    }

    @Property
    void aStoreWhoseThreadsWereClosedFirstStillLoadsSavesAndCloses(@ForAll WriteMode mode) throws IOException {
        SimulatedDisk disk = new SimulatedDisk();
        Threads threads = Threads.real(1);
        IOWorker worker = open(disk, mode, threads);
        worker.store(CHUNK, nbt(1)).join();
        threads.close();
        assertThat(worker.load(CHUNK).join()).isPresent();
        worker.store(CHUNK.offset(1, 0), () -> nbt(2)).join();
        worker.close();
        assertThat(contents(disk.state().durablePart())).isEqualTo(Map.of(CHUNK, 1, CHUNK.offset(1, 0), 2));
        assertThat(disk.openFiles()).isZero();
    }

    @Property
    void whenAWorkerDiesWithAStoreCloseFailsThatOneAndSavesTheRest(@ForAll WriteMode mode) throws IOException {
        SimulatedDisk disk = new SimulatedDisk();
        DroppingThreads threads = new DroppingThreads();
        IOWorker worker = open(disk, mode, threads);
        threads.await(worker.store(CHUNK, nbt(1)));
        threads.dropWorkerTask(0);
        CompletableFuture<Void> pending = worker.store(CHUNK, () -> nbt(2));
        CompletableFuture<Void> other = worker.store(CHUNK.offset(1, 0), () -> nbt(3));
        assertThatThrownBy(worker::close).isInstanceOf(IOException.class).hasMessageContaining("a thread died");
        assertThat(pending).isCompletedExceptionally();
        assertThat(other).isCompleted();
        assertThat(disk.openFiles()).isZero();
    }

    @Property
    void thereIsRoomBelow1024StoresAnd32MiBAndAgainOnceTheyHaveEnded(@ForAll boolean large, @ForAll boolean diskFull) {
        ManualThreads threads = new ManualThreads();
        SimulatedDisk disk = new SimulatedDisk().watchedBy(operation -> diskFull ? Fault.DISK_FULL : Fault.NONE);
        IOWorker worker = open(disk, WriteMode.BATCHED, threads);
        Payload payload = new Payload(Compression.NONE, new byte[large ? 1 << 19 : 1]);
        for (int round = 0; round < 2; round++) {
            assertThat(IntStream.range(0, 5000)
                            .takeWhile(stores -> worker.whenRoom().isDone())
                            .mapToObj(stores -> worker.store(CHUNK, payload))
                            .toList())
                    .hasSize(large ? 64 : 1024);
            CompletableFuture<Void> room = worker.whenRoom();
            var unused = worker.delete(CHUNK);
            threads.runAll();
            assertThat(room).isCompleted();
        }
    }
}
