package chunklab.crash;

import chunklab.crash.PlainReader.Reading;
import chunklab.region.RegionFile;
import chunklab.region.WriteMode;
import chunklab.sim.DiskState;
import chunklab.sim.SimulatedDisk;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Judges a disk after a crash against what the store had promised. */
final class Oracle {
    private static final Value PROBE = new Value(Value.PROBE, 1, Value.Size.SMALL);

    private final WriteMode mode;

    /** Many states share their disk and differ only in what was promised. */
    private final FingerprintSet writable = new FingerprintSet();

    Oracle(WriteMode mode) {
        this.mode = mode;
    }

    /** One outcome for each of the two chunks. */
    List<Outcome> judge(DiskState disk, List<Promise> promises) {
        Reading<Value> a = Value.read(disk, 0);
        Reading<Value> b = Value.read(disk, 1);
        Outcome first = promises.get(0).grade(a);
        Outcome second = promises.get(1).grade(b);
        if (first.isViolation() || second.isViolation()) {
            return List.of(first, second);
        } else if (a.overlaps(b)) {
            return List.of(Outcome.OVERLAPPING, Outcome.OVERLAPPING);
        }
        long fingerprint = disk.fingerprint();
        if (!writable.contains(fingerprint)) {
            if (!takesWrites(disk, a, b)) {
                return List.of(Outcome.UNWRITABLE, Outcome.UNWRITABLE);
            }
            writable.add(fingerprint);
        }
        return List.of(first, second);
    }

    private boolean takesWrites(DiskState crashed, Reading<Value> a, Reading<Value> b) {
        SimulatedDisk disk = new SimulatedDisk(crashed);
        try (RegionFile file = RegionFile.open(Value.FILE, Subject.options(mode, disk))) {
            file.commit(Map.of(Value.CHUNKS.get(Value.PROBE), Optional.of(PROBE.payload(false))));
        } catch (IOException refused) {
            return false;
        }
        DiskState after = disk.state();
        return PROBE.equals(Value.read(after, Value.PROBE).value())
                && Value.read(after, 0).equals(a)
                && Value.read(after, 1).equals(b);
    }
}
