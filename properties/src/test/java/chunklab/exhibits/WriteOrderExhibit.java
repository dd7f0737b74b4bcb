package chunklab.exhibits;

import chunklab.region.RegionFile;
import chunklab.region.StorageOptions;
import chunklab.region.WriteMode;
import chunklab.reports.records.Exhibit;
import chunklab.reports.records.Exhibit.Box;
import chunklab.reports.records.Exhibit.Frame;
import chunklab.reports.records.Exhibit.Row;
import chunklab.reports.records.Exhibit.Scene;
import chunklab.reports.records.Exhibit.Tone;
import chunklab.sim.DiskOperation;
import chunklab.sim.DiskOperation.Fault;
import chunklab.sim.DiskState;
import chunklab.sim.SimulatedDisk;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The calls that replace A1 by A2, and what a crash after each would leave of the chunk. */
final class WriteOrderExhibit implements SimulatedDisk.Watcher {
    private final List<Box> calls = new ArrayList<>();
    private final List<Frame> frames = new ArrayList<>();

    static Exhibit make() throws IOException {
        List<Scene> scenes = new ArrayList<>();
        for (WriteMode mode : List.of(WriteMode.BATCHED, WriteMode.SYNC, WriteMode.UNSYNCED)) {
            String name = mode.name().toLowerCase(Locale.ROOT);
            scenes.add(new Scene(name + ", a small chunk", new WriteOrderExhibit().play(mode, 1)));
            scenes.add(new Scene(
                    name + ", into a sidecar", new WriteOrderExhibit().play(mode, TinyRegion.SECTORS_OF_A_HUGE_CHUNK)));
        }
        return new Exhibit("The write", "RegionFile on a SimulatedDisk", scenes);
    }

    private List<Frame> play(WriteMode mode, int sectors) throws IOException {
        SimulatedDisk disk = new SimulatedDisk();
        try (RegionFile file = RegionFile.open(
                TinyRegion.FILE, StorageOptions.defaults().with(disk).with(mode))) {
            TinyRegion.write(file, "A1", 1);
            file.flush();
            frame("A1 is safe on the disk, and A2 is about to replace it.", disk.state());
            disk.watchedBy(this);
            TinyRegion.write(file, "A2", sectors);
            if (mode == WriteMode.UNSYNCED) {
                frame(
                        "The write has returned, and the region file is not synced. It stays so until it is flushed or closed.",
                        disk.state());
            }
            // The sync of closing the file is no part of the write.
            disk.watchedBy(operation -> Fault.NONE);
        }
        return frames;
    }

    @Override
    public Fault before(DiskOperation operation) {
        return Fault.NONE;
    }

    @Override
    public void after(DiskOperation operation, Fault fault, DiskState state, boolean midway) {
        if (operation.kind().changesTheDisk() && !midway) {
            String words = words(operation);
            calls.add(new Box("call " + (calls.size() + 1), words, Tone.PLAIN));
            frame("The last call was to " + words + ".", state);
        }
    }

    private static String words(DiskOperation operation) {
        boolean region = operation.path().equals(TinyRegion.FILE);
        String file = region ? "the region file" : "the temporary file";
        String part = !region ? file : operation.position() == 0 ? "the header" : "a free sector";
        return switch (operation.kind()) {
            case WRITE -> "write " + part;
            case WRITE_DSYNC -> "write and sync " + part;
            case SYNC -> "sync " + file;
            case CREATE -> "create a temporary file";
            case RENAME -> "rename the temporary file to the sidecar";
            case SYNC_DIRECTORY -> "sync the folder";
            case OPEN, READ, DELETE, CREATE_DIRECTORY ->
                operation.kind() + " " + operation.path().getFileName();
        };
    }

    private void frame(String caption, DiskState state) {
        frames.add(new Frame(
                caption,
                outcomes("After a kill now, the chunk is", List.of(state)),
                outcomes("After a power cut now, it is one of", state.afterPowerCuts()),
                new Row("Calls so far", List.copyOf(calls))));
    }

    private static Row outcomes(String title, List<DiskState> states) {
        return new Row(
                title,
                states.stream()
                        .map(state -> TinyRegion.read(state, TinyRegion.chunk('A')))
                        .distinct()
                        .sorted()
                        .map(found -> switch (found) {
                            case "A1" -> new Box("old", found, Tone.GOOD);
                            case "A2" -> new Box("new", found, Tone.GOOD);
                            default -> new Box("lost", found, Tone.BAD);
                        })
                        .toList());
    }
}
