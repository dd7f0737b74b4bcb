package chunklab.crash;

import static java.util.Objects.requireNonNull;

import chunklab.disk.Disk;
import chunklab.region.RegionFile;
import chunklab.region.WriteMode;
import chunklab.sim.DiskState;
import chunklab.sim.Fingerprint;
import chunklab.sim.SimulatedDisk;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** All that outlives a process: the disk, what was promised about each chunk, and the compression setting. */
record World(DiskState disk, List<Promise> promises, boolean lz4) {
    private static final Map<Scenario.Start, World> STARTS =
            Arrays.stream(Scenario.Start.values()).collect(Collectors.toMap(start -> start, World::build));

    static World at(Scenario.Start start) {
        return requireNonNull(STARTS.get(start));
    }

    World with(DiskState crashed) {
        return new World(crashed, promises, lz4);
    }

    /** Of what a judge sees: the disk and the promises. */
    long fingerprint() {
        return Fingerprint.mix(
                Fingerprint.mix(disk.fingerprint(), promises.get(0).fingerprint()),
                promises.get(1).fingerprint());
    }

    /** A sidecar that nothing names, as a crash leaves when it comes between a header write and an unlink. */
    private static void leaveOrphan(Disk disk, int chunk) throws IOException {
        disk.replace(
                Value.SIDECARS.get(chunk),
                new Value(chunk, 0, Value.Size.SIDECAR).payload(false).bytes());
    }

    private static World build(Scenario.Start start) {
        SimulatedDisk disk = new SimulatedDisk();
        List<Value> values = List.of(new Value(0, 0, Value.Size.ABSENT), new Value(1, 0, Value.Size.ABSENT));
        try {
            if (start == Scenario.Start.EMPTY) {
                disk.replace(Value.FILE, new byte[0]);
                leaveOrphan(disk, 1);
            } else if (start == Scenario.Start.POPULATED) {
                values = List.of(new Value(0, 1, Value.Size.SMALL), new Value(1, 1, Value.Size.SIDECAR));
                try (RegionFile file = RegionFile.open(Value.FILE, Subject.options(WriteMode.BATCHED, disk))) {
                    for (Value value : List.of(new Value(0, 0, Value.Size.SMALL), values.get(1), values.get(0))) {
                        file.commit(Map.of(Value.CHUNKS.get(value.chunk()), Optional.of(value.payload(false))));
                    }
                }
                leaveOrphan(disk, 0);
            }
        } catch (IOException impossibleWithoutFaults) {
            throw new UncheckedIOException(impossibleWithoutFaults);
        }
        return new World(
                disk.state().durablePart(), values.stream().map(Promise::of).toList(), false);
    }
}
