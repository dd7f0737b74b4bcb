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
        Reading a = PlainReader.read(disk, 0);
        Reading b = PlainReader.read(disk, 1);
        Outcome first = grade(a, promises.get(0));
        Outcome second = grade(b, promises.get(1));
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

    static Outcome grade(Reading reading, Promise promise) {
        Value owed = promise.acknowledged();
        boolean owedAbsent = owed.size() == Value.Size.ABSENT;
        Value value = reading.value();
        if (value == null) {
            if (reading.found() != PlainReader.Found.NOTHING) {
                return reading.found() == PlainReader.Found.DANGLING && !owedAbsent
                        ? Outcome.LOST
                        : Outcome.UNDECODABLE;
            }
            boolean deleting = promise.later().stream().anyMatch(later -> later.size() == Value.Size.ABSENT);
            return owedAbsent ? Outcome.OLD : deleting ? Outcome.NEW : Outcome.LOST;
        }
        if (value.equals(owed)) {
            return Outcome.OLD;
        } else if (promise.later().contains(value)) {
            return Outcome.NEW;
        } else if (value.chunk() != owed.chunk()) {
            return Outcome.ANOTHER_CHUNK;
        }
        return owedAbsent ? Outcome.RESURRECTED : Outcome.ROLLED_BACK;
    }

    private boolean takesWrites(DiskState crashed, Reading a, Reading b) {
        SimulatedDisk disk = new SimulatedDisk(crashed);
        try (RegionFile file = RegionFile.open(Value.FILE, Subject.options(mode, disk))) {
            file.commit(Map.of(Value.CHUNKS.get(Value.PROBE), Optional.of(PROBE.payload(false))));
        } catch (IOException refused) {
            return false;
        }
        DiskState after = disk.state();
        return PROBE.equals(PlainReader.read(after, Value.PROBE).value())
                && PlainReader.read(after, 0).equals(a)
                && PlainReader.read(after, 1).equals(b);
    }
}
