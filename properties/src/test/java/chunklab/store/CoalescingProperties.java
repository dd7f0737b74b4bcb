package chunklab.store;

import static chunklab.store.CoalescingProperties.Verb.DELETE;
import static chunklab.store.CoalescingProperties.Verb.LOAD;
import static chunklab.store.CoalescingProperties.Verb.RUN_THE_LANE;
import static chunklab.store.CoalescingProperties.Verb.STORE;
import static chunklab.store.IoWorkerProperties.nbt;
import static org.assertj.core.api.Assertions.assertThat;

import chunklab.exec.Futures;
import chunklab.generators.Chains;
import chunklab.generators.Places;
import chunklab.grid.ChunkPos;
import chunklab.grid.RegionPos;
import chunklab.harness.Reaches;
import chunklab.harness.Tried;
import chunklab.region.Compression;
import chunklab.region.Payload;
import chunklab.region.StorageOptions;
import chunklab.region.WriteMode;
import chunklab.sim.DiskOperation;
import chunklab.sim.DiskOperation.Fault;
import chunklab.sim.DiskState;
import chunklab.sim.ManualThreads;
import chunklab.sim.SimulatedDisk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.state.ActionChain;

class CoalescingProperties {
    enum Situation {
        A_MERGED_STORE,
        A_MERGE_THAT_KEEPS_ITS_PLACE_AHEAD_OF_ANOTHER_CHUNK,
        A_STORE_THAT_A_DELETE_CANCELS,
        A_LOAD_OF_A_PENDING_CHUNK,
        A_LOAD_FROM_DISK_AHEAD_OF_A_WRITE,
        A_BATCH_OVER_TWO_REGIONS
    }

    enum Verb {
        STORE,
        DELETE,
        LOAD,
        RUN_THE_LANE
    }

    record Move(Verb verb, ChunkPos offset) {}

    private Model model;

    /** The corner of a region, so that the chunks around it are in four. */
    @Provide
    Arbitrary<ChunkPos> corners() {
        return Places.anywhere().map(chunk -> chunk.region().chunkAt(0));
    }

    @Provide
    Arbitrary<ActionChain<Model>> chains() {
        return Chains.of(
                () -> model,
                40,
                Combinators.combine(
                                Arbitraries.of(STORE, STORE, STORE, STORE, DELETE, LOAD, LOAD, RUN_THE_LANE),
                                Places.within(1))
                        .as(Move::new),
                Model::play);
    }

    @Property(tries = 150)
    @Reaches(Situation.class)
    void manyStoresOfAChunkBecomeOneWriteInThePlaceOfTheFirst(
            @ForAll("corners") ChunkPos corner, @ForAll WriteMode mode, @ForAll("chains") ActionChain<Model> chain)
            throws IOException {
        model = new Model(corner, mode);
        chain.run().finish();
    }

    /** Each store has a number of its own, which is its whole content. */
    static final class Model implements SimulatedDisk.Watcher {
        private final SimulatedDisk disk = new SimulatedDisk().watchedBy(this);
        private final ManualThreads threads = new ManualThreads();
        private final ChunkPos corner;
        private final boolean batched;
        private final IOWorker worker;
        private final Map<ChunkPos, Integer> latest = new HashMap<>();
        private final Map<Integer, RegionPos> regionOf = new HashMap<>();

        // All since the lane last ran.
        private final Set<ChunkPos> line = new LinkedHashSet<>();
        private final List<CompletableFuture<?>> calls = new ArrayList<>();
        private final List<Integer> written = new ArrayList<>();
        private final Set<Integer> read = new HashSet<>();
        private final Set<Integer> toRead = new HashSet<>();

        Model(ChunkPos corner, WriteMode mode) {
            this.corner = corner;
            this.batched = mode == WriteMode.BATCHED;
            this.worker = new IOWorker(
                    Path.of("/region").toAbsolutePath(),
                    StorageOptions.defaults().with(disk).with(mode),
                    threads);
        }

        void play(Move move) throws IOException {
            ChunkPos chunk = corner.offset(move.offset().x(), move.offset().z());
            boolean pending = line.contains(chunk);
            Integer before = latest.get(chunk);
            switch (move.verb()) {
                case STORE -> {
                    int number = regionOf.size();
                    regionOf.put(number, chunk.region());
                    Tried.reach(Situation.A_MERGED_STORE, pending && before != null);
                    Tried.reach(
                            Situation.A_MERGE_THAT_KEEPS_ITS_PLACE_AHEAD_OF_ANOTHER_CHUNK,
                            pending && List.copyOf(line).indexOf(chunk) < line.size() - 1);
                    latest.put(chunk, number);
                    line.add(chunk);
                    calls.add(worker.store(chunk, new Payload(Compression.NONE, nbt(number))));
                }
                case DELETE -> {
                    Tried.reach(Situation.A_STORE_THAT_A_DELETE_CANCELS, pending && before != null);
                    latest.remove(chunk);
                    line.add(chunk);
                    calls.add(worker.delete(chunk));
                }
                case LOAD -> {
                    Tried.reach(Situation.A_LOAD_OF_A_PENDING_CHUNK, pending);
                    if (!pending && before != null) {
                        toRead.add(before);
                        Tried.reach(Situation.A_LOAD_FROM_DISK_AHEAD_OF_A_WRITE, !line.isEmpty());
                    }
                    calls.add(worker.load(chunk)
                            .thenAccept(nbt -> assertThat(nbt.map(IoWorkerProperties::valueOf))
                                    .isEqualTo(Optional.ofNullable(before))));
                }
                case RUN_THE_LANE -> runTheLane();
            }
        }

        private void runTheLane() throws IOException {
            threads.await(Futures.all(calls));
            threads.runAll();
            List<Integer> expected =
                    line.stream().map(latest::get).filter(Objects::nonNull).toList();
            if (batched) {
                // A batch commits its regions side by side.
                assertThat(byRegion(written)).isEqualTo(byRegion(expected));
                Tried.reach(
                        Situation.A_BATCH_OVER_TWO_REGIONS, byRegion(expected).size() > 1);
            } else {
                assertThat(written).isEqualTo(expected);
            }
            assertThat(read)
                    .as("stores read from the disk, all before the first write")
                    .isEqualTo(toRead);
            Stream.of(line, calls, written, read, toRead).forEach(Collection::clear);
        }

        private Map<RegionPos, List<Integer>> byRegion(List<Integer> stores) {
            return stores.stream().collect(Collectors.groupingBy(regionOf::get));
        }

        void finish() throws IOException {
            runTheLane();
            worker.close();
            assertThat(IoWorkerProperties.contents(disk.state().durablePart())).isEqualTo(latest);
        }

        @Override
        public Fault before(DiskOperation operation) {
            return Fault.NONE;
        }

        @Override
        public void after(DiskOperation operation, Fault fault, DiskState state, boolean midway) {
            if (operation.position() >= 8192 && !midway) {
                long payload = operation.position() / 4096 * 4096 + 5;
                int store = IoWorkerProperties.valueOf(
                        state.contentsOf(operation.path()).orElseThrow().read(payload, 99));
                if (operation.kind().changesTheDisk()) {
                    written.add(store);
                } else if (written.isEmpty()) {
                    read.add(store);
                }
            }
        }
    }
}
