package chunklab.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import chunklab.disk.SoleWriter;
import chunklab.exec.Futures;
import chunklab.generators.Delays;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.Nbt;
import chunklab.sim.DiskOperation.Fault;
import chunklab.sim.DiskState;
import chunklab.sim.ManualThreads;
import chunklab.sim.SimulatedDisk;
import chunklab.sim.VirtualCores;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongSupplier;
import java.util.zip.GZIPInputStream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

class SavedDataProperties {
    private static final Path FOLDER = Path.of("/data").toAbsolutePath();
    private static final String ID = "minecraft:raids";

    private static int read(DiskState state) throws IOException {
        return new SavedDataStorage(FOLDER, new SoleWriter(new SimulatedDisk(state)), new ManualThreads(), 1)
                .get(ID)
                .flatMap(tag -> tag.getInt("n"))
                .orElse(0);
    }

    @Provide
    Arbitrary<Delays> delays() {
        return Delays.upTo(400);
    }

    @Property(tries = 40)
    void savesOfOneFileCannotRaceAndAPowerCutLeavesAWholeOne(
            @ForAll @IntRange(min = 1, max = 6) int saves, @ForAll("delays") Delays delays) throws IOException {
        LongSupplier nanos = delays.cycle();
        Map<DiskState, Integer> acknowledgedAt = new LinkedHashMap<>();
        AtomicInteger acknowledged = new AtomicInteger();
        SimulatedDisk disk = new SimulatedDisk();
        try (VirtualCores threads = new VirtualCores(2, () -> nanos.getAsLong() / 2)) {
            disk.watchedBy(operation -> {
                threads.spend(nanos.getAsLong() / 4);
                acknowledgedAt.put(disk.state(), acknowledged.get());
                return Fault.NONE;
            });
            SavedDataStorage storage = new SavedDataStorage(FOLDER, new SoleWriter(disk), threads, 1);
            List<CompletableFuture<Void>> all = new ArrayList<>();
            for (int n = 1; n <= saves; n++) {
                int value = n;
                storage.put(ID, new CompoundTag().putInt("n", value));
                all.add(storage.scheduleSave().thenRun(() -> acknowledged.accumulateAndGet(value, Math::max)));
                threads.spend(nanos.getAsLong());
            }
            threads.await(Futures.all(all));
        }
        acknowledgedAt.put(disk.state(), saves);
        for (Map.Entry<DiskState, Integer> moment : acknowledgedAt.entrySet()) {
            for (DiskState cut : moment.getKey().afterPowerCuts()) {
                assertThat(read(cut)).isBetween(moment.getValue(), saves);
            }
        }
    }

    @Example
    void aFailedSaveIsTriedAgainByTheNextAndTheFileIsGzip() throws IOException {
        SimulatedDisk disk = new SimulatedDisk().watchedBy(operation -> Fault.DISK_FULL);
        ManualThreads threads = new ManualThreads();
        SavedDataStorage storage = new SavedDataStorage(FOLDER, new SoleWriter(disk), threads, 4903);
        storage.put(ID, new CompoundTag().putInt("n", 5));
        assertThatThrownBy(() -> threads.await(storage.scheduleSave()))
                .hasMessageContainingAll("raids.dat", "No space");
        disk.watchedBy(operation -> Fault.NONE);
        threads.await(storage.scheduleSave());
        byte[] file = disk.readAll(FOLDER.resolve("minecraft/raids.dat"), 999);
        assertThat(Nbt.read(new GZIPInputStream(new ByteArrayInputStream(file)).readAllBytes()))
                .isEqualTo(new CompoundTag()
                        .put("data", new CompoundTag().putInt("n", 5))
                        .putInt("DataVersion", 4903));
        assertThatThrownBy(() -> storage.get("minecraft:a/../../b")).isInstanceOf(IllegalArgumentException.class);
    }
}
