package chunklab.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import chunklab.exec.Futures;
import chunklab.generators.Delays;
import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.Nbt;
import chunklab.nbt.NbtScan;
import chunklab.region.Compression;
import chunklab.region.Payload;
import chunklab.region.RegionFile;
import chunklab.region.StorageOptions;
import chunklab.region.WriteMode;
import chunklab.sim.DiskOperation;
import chunklab.sim.DiskOperation.Fault;
import chunklab.sim.DiskOperation.Kind;
import chunklab.sim.DiskState;
import chunklab.sim.ManualThreads;
import chunklab.sim.SimulatedDisk;
import chunklab.sim.VirtualCores;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class IoWorkerProperties {
    private static final Path FOLDER = Path.of("/world/region").toAbsolutePath();
    private static final ChunkPos CHUNK = new ChunkPos(0, 0);

    enum Call {
        STORE,
        STORE_FROM_ENCODER,
        DELETE,
        LOAD,
        SCAN,
        WAIT,
        SYNCHRONIZE,
        REOPEN
    }

    private final SimulatedDisk disk = new SimulatedDisk();
    private final ManualThreads manual = new ManualThreads();

    static byte[] nbt(int value) {
        return Nbt.write(new CompoundTag().putInt("value", value).putString("other", "x"));
    }

    static int valueOf(byte[] nbt) {
        return ByteBuffer.wrap(nbt).getInt(11);
    }

    private IOWorker worker(WriteMode mode, SimulatedDisk on) {
        return new IOWorker(FOLDER, StorageOptions.defaults().with(on).with(mode), manual);
    }

    /** The sectors written to from now on, with 0 for the header, and "read" for a read. */
    private static List<String> watch(SimulatedDisk disk) {
        List<String> calls = new ArrayList<>();
        disk.watchedBy(operation -> {
            if (operation.length() > 0) {
                calls.add(operation.kind() == Kind.READ ? "read" : "write " + operation.position() / 4096);
            }
            return Fault.NONE;
        });
        return calls;
    }

    record Step(Call call, ChunkPos chunk, int value) {}

    @Provide
    Arbitrary<List<Step>> steps() {
        return Combinators.combine(
                        Arbitraries.of(Call.class),
                        Arbitraries.integers().between(-2, 1).map(x -> new ChunkPos(x, 0)),
                        Arbitraries.integers())
                .as(Step::new)
                .list()
                .ofMaxSize(60);
    }

    @Provide
    Arbitrary<Delays> delays() {
        return Delays.upTo(100);
    }

    @Property
    void anIoWorkerAgreesWithAPlainMapUnderRandomCallsAndReopening(
            @ForAll("steps") List<Step> steps, @ForAll WriteMode mode, @ForAll("delays") Delays delays)
            throws IOException {
        LongSupplier nanos = delays.cycle();
        try (VirtualCores threads = new VirtualCores(3, nanos)) {
            SimulatedDisk slow = new SimulatedDisk().watchedBy(operation -> {
                threads.spend(nanos.getAsLong() / 2);
                return Fault.NONE;
            });
            StorageOptions options = StorageOptions.defaults().with(slow).with(mode);
            IOWorker worker = new IOWorker(FOLDER, options, threads);
            Map<ChunkPos, Integer> model = new HashMap<>();
            List<CompletableFuture<?>> futures = new ArrayList<>();
            for (Step step : steps) {
                Call call = step.call();
                ChunkPos chunk = step.chunk();
                int value = step.value();
                Optional<Integer> expected = Optional.ofNullable(model.get(chunk));
                switch (call) {
                    case STORE -> futures.add(worker.store(chunk, nbt(value)));
                    case STORE_FROM_ENCODER ->
                        futures.add(worker.store(chunk, () -> {
                            threads.spend(5 * nanos.getAsLong());
                            return nbt(value);
                        }));
                    case DELETE -> futures.add(worker.delete(chunk));
                    case LOAD ->
                        futures.add(worker.load(chunk)
                                .thenAccept(nbt -> assertThat(nbt.map(IoWorkerProperties::valueOf))
                                        .isEqualTo(expected)));
                    case SCAN ->
                        futures.add(worker.scan(chunk, NbtScan.of("value"))
                                .thenAccept(tag -> assertThat(tag)
                                        .isEqualTo(expected.map(one -> new CompoundTag().putInt("value", one)))));
                    case WAIT -> threads.spend(10 * nanos.getAsLong());
                    case SYNCHRONIZE -> {
                        threads.await(worker.synchronize());
                        assertThat(contents(slow.state().durablePart())).isEqualTo(model);
                    }
                    case REOPEN -> {
                        worker.close();
                        worker = new IOWorker(FOLDER, options, threads);
                    }
                }
                if (call == Call.STORE || call == Call.STORE_FROM_ENCODER || call == Call.DELETE) {
                    model.compute(chunk, (key, old) -> call == Call.DELETE ? null : value);
                }
            }
            worker.close();
            threads.await(Futures.all(futures));
            assertThat(contents(slow.state().durablePart())).isEqualTo(model);
            assertThat(slow.openFiles()).isZero();
        }
    }

    static Map<ChunkPos, Integer> contents(DiskState state) throws IOException {
        Map<ChunkPos, Integer> found = new HashMap<>();
        for (Path path : state.files().stream()
                .filter(file -> file.toString().endsWith(".mca"))
                .toList()) {
            try (RegionFile file =
                    RegionFile.open(path, StorageOptions.defaults().with(new SimulatedDisk(state)))) {
                for (ChunkPos chunk : file.chunks()) {
                    found.put(chunk, valueOf(file.read(chunk).orElseThrow()));
                }
            }
        }
        return found;
    }

    @Property
    void readsGoAheadOfQueuedWritesAndAPendingChunkIsNotReadFromDisk(@ForAll WriteMode mode) throws IOException {
        SimulatedDisk fresh = new SimulatedDisk();
        IOWorker worker = worker(mode, fresh);
        manual.await(worker.store(CHUNK, nbt(1)));
        List<String> calls = watch(fresh);
        ChunkPos pending = new ChunkPos(1, 0);
        manual.await(Futures.all(List.of(
                worker.store(pending, new Payload(Compression.NONE, nbt(2))),
                worker.load(pending),
                worker.load(CHUNK))));
        assertThat(calls).containsExactly("read", "write 3", "write 0");
    }

    @Property
    void aReadThatArrivesBehindABacklogWaitsForOneWriteOrOneBatchOnly(@ForAll WriteMode mode) throws IOException {
        IOWorker worker = worker(mode, new SimulatedDisk());
        List<CompletableFuture<Void>> backlog = IntStream.rangeClosed(1, 70)
                .mapToObj(region -> worker.store(new ChunkPos(32 * region, 0), new Payload(Compression.NONE, nbt(1))))
                .toList();
        CompletableFuture<Long> writtenBeforeTheRead = backlog.get(0)
                .thenCompose(unused -> worker.load(CHUNK))
                .thenApply(unused ->
                        backlog.stream().filter(CompletableFuture::isDone).count());
        assertThat(manual.await(writtenBeforeTheRead)).isEqualTo(mode == WriteMode.BATCHED ? 64 : 1);
    }

    @Example
    void regionsWaitForTheirSyncsTogetherAndOneThatFailsFailsAlone() throws IOException {
        try (VirtualCores threads = new VirtualCores(1)) {
            IOWorker worker = new IOWorker(FOLDER, StorageOptions.defaults().with(disk), threads);
            List<ChunkPos> chunks = IntStream.range(0, 16)
                    .mapToObj(region -> new ChunkPos(32 * region, 0))
                    .toList();
            threads.await(Futures.all(
                    chunks.stream().map(chunk -> worker.store(chunk, nbt(1))).toList()));
            disk.watchedBy(operation -> {
                threads.spend(operation.kind() == DiskOperation.Kind.SYNC ? 1000 : 0);
                return operation.path().endsWith("r.7.0.mca")
                        ? DiskOperation.Fault.SYNC_FAILS
                        : DiskOperation.Fault.NONE;
            });
            List<CompletableFuture<Void>> stores =
                    chunks.stream().map(chunk -> worker.store(chunk, nbt(2))).toList();
            assertThat(threads.await(worker.findLost())).containsOnlyKeys(chunks.get(7));
            assertThat(stores)
                    .filteredOn(CompletableFuture::isCompletedExceptionally)
                    .containsExactly(stores.get(7));
            assertThat(threads.nanoTime()).as("virtual time: two syncs, not 32").isEqualTo(2000);

            disk.watchedBy(operation -> DiskOperation.Fault.NONE);
            threads.await(worker.store(chunks.get(7), nbt(2)));
            worker.close();
        }
    }

    @Example
    void aBatchSharesOneHeaderWriteAndIsBoundedByBytes() throws IOException {
        IOWorker worker = worker(WriteMode.BATCHED, disk);
        manual.await(worker.store(CHUNK, nbt(0)));
        List<String> calls = watch(disk);
        for (int size : new int[] {10, 1_000_000}) {
            Payload payload = new Payload(Compression.NONE, new byte[size]);
            manual.await(Futures.all(IntStream.range(0, 20)
                    .mapToObj(x -> worker.store(new ChunkPos(x, 0), payload))
                    .toList()));
            assertThat(Collections.frequency(calls, "write 0")).isEqualTo(size == 10 ? 1 : 2);
            calls.clear();
        }
    }

    @Property
    void aFailedWriteNamesItsChunkAndTheNextOneSucceeds(@ForAll WriteMode mode) throws IOException {
        SimulatedDisk fresh = new SimulatedDisk().watchedBy(operation -> Fault.DISK_FULL);
        IOWorker worker = worker(mode, fresh);
        assertThatThrownBy(() -> manual.await(worker.store(CHUNK, nbt(1))))
                .hasMessageContainingAll("r.0.0.mca", "(0, 0)", "No space");
        fresh.watchedBy(operation -> Fault.NONE);
        assertThatThrownBy(() -> manual.await(worker.store(
                        CHUNK, () -> Nbt.write(new CompoundTag().putString("s", "x".repeat(70_000))))))
                .hasMessageContaining("65,535");
        manual.await(worker.store(CHUNK, nbt(2)));
        assertThat(manual.await(worker.load(CHUNK)).map(IoWorkerProperties::valueOf))
                .contains(2);
    }

    @Example
    void closingWaitsForEveryWriteAndThenRefusesMore() throws IOException {
        IOWorker worker = worker(WriteMode.UNSYNCED, disk);
        CompletableFuture<Void> early = worker.store(CHUNK, () -> nbt(1));
        worker.close();
        assertThat(early).isCompleted();
        assertThat(contents(disk.state().durablePart())).isEqualTo(Map.of(CHUNK, 1));
        assertThatThrownBy(() -> manual.await(worker.store(CHUNK, nbt(2)))).hasMessageContaining("closed");
    }
}
