package chunklab.bench;

import chunklab.conform.ChunklabStore;
import chunklab.conform.RegionStore;
import chunklab.conform.StoreDriver;
import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.Nbt;
import chunklab.reports.jmh.LibrariesSection;
import java.util.ArrayList;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** How long does any {@link RegionStore} take between its own tag tree and a region file, on the same chunks? */
public class Libraries extends Defaults {
    /** Or the name of a class on the class path. */
    @Param(LibrariesSection.BASELINE)
    public String library;

    private Scratch scratch;
    private RegionStore<?> store;
    private List<Errand> errands;

    /** The work on one chunk. */
    private interface Errand {
        Object load() throws Exception;

        void save() throws Exception;
    }

    @Setup
    public void setUp() throws Exception {
        store = library.equals(LibrariesSection.BASELINE) ? new ChunklabStore() : StoreDriver.create(library);
        scratch = Scratch.create();
        store.open(scratch.folder());
        errands = new ArrayList<>();
        for (byte[] nbt : ChunkSample.forBenchmarks()) {
            ChunkPos slot = Store.slot(errands.size());
            // A library may insist that a chunk is where it says that it is.
            CompoundTag tag = Nbt.read(nbt).putInt("xPos", slot.x()).putInt("zPos", slot.z());
            Errand errand = store instanceof RegionStore.OfBytes bytes
                    ? withOurTrees(bytes, slot, tag)
                    : withItsTrees(store, slot, tag);
            errand.save();
            errands.add(errand);
        }
        store.close();
        store.open(scratch.folder());
    }

    private static <T> Errand withItsTrees(RegionStore<T> store, ChunkPos slot, CompoundTag tag) throws Exception {
        T tree = store.fromNbt(Nbt.write(tag));
        return new Errand() {
            @Override
            public Object load() throws Exception {
                return store.read(slot.x(), slot.z()).orElseThrow();
            }

            @Override
            public void save() throws Exception {
                store.write(slot.x(), slot.z(), tree);
            }
        };
    }

    /** A library of bytes would do less than the others, so it gets chunklab's NBT to finish the job. */
    private static Errand withOurTrees(RegionStore.OfBytes store, ChunkPos slot, CompoundTag tag) {
        return new Errand() {
            @Override
            public Object load() throws Exception {
                return Nbt.read(store.read(slot.x(), slot.z()).orElseThrow());
            }

            @Override
            public void save() throws Exception {
                store.write(slot.x(), slot.z(), Nbt.write(tag));
            }
        };
    }

    @Benchmark
    public Object load() throws Exception {
        return next(errands).load();
    }

    @Benchmark
    @OperationsPerInvocation(Store.IN_FLIGHT)
    public void save() throws Exception {
        for (int count = 0; count < Store.IN_FLIGHT; count++) {
            next(errands).save();
        }
        store.flush();
    }

    @Benchmark
    public void saveAndFlush() throws Exception {
        next(errands).save();
        store.flush();
    }

    @TearDown
    public void tearDown() throws Exception {
        store.close();
        scratch.close();
    }
}
