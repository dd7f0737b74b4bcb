package chunklab.store;

import static org.assertj.core.api.Assertions.assertThat;

import chunklab.disk.Disk;
import chunklab.disk.DiskFile;
import chunklab.harness.Tried;
import chunklab.region.StorageOptions;
import chunklab.sim.DiskOperation;
import chunklab.sim.DiskOperation.Fault;
import chunklab.sim.DiskState;
import chunklab.sim.SimulatedDisk;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** The states that an offline job takes the simulated disk through, and what a crash could leave of each. */
public final class Moments {
    @FunctionalInterface
    public interface Job {
        void run(StorageOptions storage) throws IOException;
    }

    private Moments() {}

    public static List<DiskState> of(DiskState from, Job job) {
        return of(from, job, Fault.NONE, -1, -1);
    }

    /** Of a run in which sync number {@code skipped} does nothing. */
    public static List<DiskState> withoutSync(DiskState from, Job job, int skipped) {
        return of(from, job, Fault.NONE, -1, skipped);
    }

    /** Of a plain run, and of the runs in which any one call finds the disk full or fails to sync. */
    public static List<DiskState> withEveryFault(DiskState from, Job job) {
        List<DiskState> moments = new ArrayList<>(of(from, job));
        int calls = moments.size();
        for (int call = 0; call < calls; call++) {
            moments.addAll(of(from, job, Fault.DISK_FULL, call, -1));
            moments.addAll(of(from, job, Fault.SYNC_FAILS, call, -1));
        }
        return moments;
    }

    /** What a kill or a power cut leaves at any of these moments, without the states already seen. */
    public static List<DiskState> newCrashes(List<DiskState> moments, Set<Long> seen) {
        List<DiskState> crashes = moments.stream()
                .flatMap(moment -> Stream.concat(Stream.of(moment), moment.afterPowerCuts().stream()))
                .filter(state -> seen.add(state.fingerprint()))
                .toList();
        Tried.count(crashes.size(), Tried.CRASH_STATE);
        return crashes;
    }

    private static List<DiskState> of(DiskState from, Job job, Fault fault, int faultAt, int skipped) {
        List<DiskState> moments = new ArrayList<>(List.of(from));
        SimulatedDisk disk = new SimulatedDisk(from).watchedBy(new SimulatedDisk.Watcher() {
            private int calls;

            @Override
            public Fault before(DiskOperation operation) {
                return operation.kind().changesTheDisk() && calls++ == faultAt ? fault : Fault.NONE;
            }

            @Override
            public void after(DiskOperation operation, Fault struck, DiskState state, boolean midway) {
                if (operation.kind().changesTheDisk()) {
                    moments.add(state);
                }
            }
        });
        try {
            job.run(StorageOptions.defaults().with(skipping(Disk.class, disk, new AtomicInteger(skipped))));
        } catch (IOException failure) {
            assertThat(fault).as("%s", failure).isNotEqualTo(Fault.NONE);
            assertThat(disk.state().files()).noneMatch(file -> file.toString().endsWith(".tmp"));
        }
        assertThat(disk.openFiles()).isZero();
        return moments;
    }

    private static <T> T skipping(Class<T> type, T real, AtomicInteger syncsBefore) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
                    if (method.getName().startsWith("sync") && syncsBefore.getAndDecrement() == 0) {
                        return null;
                    }
                    try {
                        Object result = method.invoke(real, arguments);
                        return result instanceof DiskFile file ? skipping(DiskFile.class, file, syncsBefore) : result;
                    } catch (InvocationTargetException thrown) {
                        throw thrown.getCause();
                    }
                }));
    }
}
