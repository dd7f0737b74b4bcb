package chunklab.exhibits;

import chunklab.exec.Futures;
import chunklab.grid.ChunkPos;
import chunklab.region.StorageOptions;
import chunklab.region.WriteMode;
import chunklab.reports.records.Exhibit;
import chunklab.reports.records.Exhibit.Box;
import chunklab.reports.records.Exhibit.Frame;
import chunklab.reports.records.Exhibit.Row;
import chunklab.reports.records.Exhibit.Scene;
import chunklab.reports.records.Exhibit.Tone;
import chunklab.reports.text.Numbers;
import chunklab.sim.DiskState;
import chunklab.sim.ManualThreads;
import chunklab.sim.SimulatedDisk;
import chunklab.store.IOWorker;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Stores that arrive while the IO lane is busy. An {@link IOWorker} does not show its line, so each frame finds it out:
 * it gives a new worker the stores so far, lets the lane go, and sees what is written.
 */
final class CoalescingExhibit {
    private static final List<String> STORES = List.of("A1", "B1", "A2", "C1", "A3", "B2");

    private CoalescingExhibit() {}

    static Exhibit make() throws IOException {
        return new Exhibit("The write mode", "IOWorker", List.of(scene(WriteMode.SYNC), scene(WriteMode.BATCHED)));
    }

    private static Scene scene(WriteMode mode) throws IOException {
        List<Frame> frames = new ArrayList<>();
        List<String> line = List.of();
        List<List<String>> commits = List.of();
        for (int count = 1; count <= STORES.size(); count++) {
            int lengthBefore = line.size();
            commits = commits(mode, STORES.subList(0, count));
            line = commits.stream().flatMap(List::stream).toList();
            String effect =
                    line.size() > lengthBefore ? "joins the end of the line." : "takes the place of the older version.";
            frames.add(
                    frame(STORES.get(count - 1) + " is stored while the disk is busy, and " + effect, count, line, 0));
        }
        int written = 0;
        for (List<String> commit : commits) {
            written += commit.size();
            String total = written < line.size()
                    ? ""
                    : " " + STORES.size() + " stores took " + Numbers.count(commits.size(), "commit") + ".";
            frames.add(frame(
                    "One commit writes " + String.join(", ", commit) + "." + total, STORES.size(), line, written));
        }
        return new Scene(mode.name().toLowerCase(Locale.ROOT), frames);
    }

    /** The versions that reach the disk, in order. Those whose stores end on the same state of it shared a commit. */
    private static List<List<String>> commits(WriteMode mode, List<String> stores) throws IOException {
        SimulatedDisk disk = new SimulatedDisk();
        Map<ChunkPos, DiskState> endedOn = new LinkedHashMap<>();
        try (ManualThreads threads = new ManualThreads();
                IOWorker worker = new IOWorker(
                        TinyRegion.FOLDER, StorageOptions.defaults().with(disk).with(mode), threads)) {
            for (String version : stores) {
                ChunkPos chunk = TinyRegion.chunk(version);
                Futures.whenDone(
                        worker.store(chunk, TinyRegion.contents(version, 1)),
                        failure -> endedOn.putIfAbsent(chunk, disk.state()));
            }
            threads.runAll();
        }
        Map<DiskState, List<String>> commits = new LinkedHashMap<>();
        endedOn.forEach((chunk, state) ->
                commits.computeIfAbsent(state, unused -> new ArrayList<>()).add(TinyRegion.read(state, chunk)));
        return List.copyOf(commits.values());
    }

    private static Frame frame(String caption, int stores, List<String> line, int written) {
        return new Frame(
                caption,
                row("Stores so far", STORES.subList(0, stores), Tone.EMPTY),
                row("In line for the disk", line.subList(written, line.size()), Tone.PLAIN),
                row("Written", line.subList(0, written), Tone.GOOD));
    }

    private static Row row(String title, List<String> versions, Tone tone) {
        return new Row(
                title,
                versions.stream()
                        .map(version -> new Box("chunk " + version.charAt(0), version, tone))
                        .toList());
    }
}
