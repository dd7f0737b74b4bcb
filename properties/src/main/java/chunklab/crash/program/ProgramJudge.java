package chunklab.crash.program;

import chunklab.crash.recording.History;
import chunklab.crash.recording.NoVerdict;
import chunklab.crash.recording.Recording;
import chunklab.crash.recording.Recording.Ending;
import chunklab.grid.RegionPos;
import chunklab.reports.records.CrashedProgram;
import chunklab.reports.text.Numbers;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Says what a kill or a power cut at any moment of a recorded run could have done to each chunk. */
public final class ProgramJudge {
    public interface Progress {
        void show(String phase, long done, long total);
    }

    /** About how many power cuts are tried in a run, unless its length calls for more. A count, so that a seed replays. */
    private static final long TRIES = 60_000;

    private static final Set<String> STORES = Set.of("region", "entities", "poi");

    private final Recording recording;
    private final Ending ending;
    private final Progress progress;
    private final Tally tally = new Tally();
    private final List<String> notes = new ArrayList<>();

    private ProgramJudge(Recording recording, Ending ending, Progress progress) {
        this.recording = recording;
        this.ending = ending;
        this.progress = progress;
    }

    /** Whether a file may come to be read as a region or a sidecar, so that a recording must note what it holds. */
    public static boolean matters(Path file) {
        return String.valueOf(file.getFileName()).contains(".mc") || isInAStore(file);
    }

    private static boolean isInAStore(Path file) {
        return file.getNameCount() < 2
                || STORES.contains(file.getName(file.getNameCount() - 2).toString());
    }

    /** Throws {@link NoVerdict} if the recording supports none. */
    public static CrashedProgram judge(
            Recording recording, List<String> command, Ending ending, long seed, Progress progress) throws IOException {
        return new ProgramJudge(recording, ending, progress).judge(command, seed);
    }

    private CrashedProgram judge(List<String> command, long seed) throws IOException {
        List<Region> regions = changedRegions();
        long calls = regions.stream().mapToLong(Region::calls).sum();
        long done = 0;
        long chunks = 0;
        long notDurable = 0;
        long unreadable = 0;
        long returned = 0;
        long gone = 0;
        int count = regions.size();
        while (!regions.isEmpty()) {
            // Taken off the list, so that what was learnt of one region does not weigh on the next.
            Region region = regions.remove(0);
            Bar bar = new Bar(progress, done, region.calls(), calls);
            Sightings seen = new Sightings(region, () -> bar.advance(0.4 / region.calls()));
            Ledger ledger = new Ledger(region, seen, ending.succeeded());
            KillSearch kills = new KillSearch(region, seen, ledger, tally);
            double perTouch = 0.6 / Math.max(1, ledger.touches());
            new CutSearch(region, ledger, kills, tally, seed, TRIES * region.calls() / calls)
                    .run(touches -> bar.advance(touches * perTouch));
            tally.tell(region, ledger);
            done += region.calls();
            chunks += seen.bySlot.size();
            notDurable += seen.notDurable;
            unreadable += seen.bySlot.keySet().stream()
                    .filter(slot -> !ledger.judges(slot))
                    .count();
            returned += ledger.returned;
            gone += ledger.gone;
        }
        note(unreadable, "could not be read before the run, and had nothing to lose.");
        note(gone, "went and never came back. That was taken for a deletion: check that the program meant it.");
        note(returned, "went from the header and came back later. That was taken for a deletion, and not for a loss.");
        if (recording.askedForIoUring()) {
            notes.add("The program asked for io_uring, which cannot be recorded, and was told that there is none.");
        }
        return new CrashedProgram(
                command,
                ending.exitCode(),
                ending.interrupted(),
                seed,
                count,
                chunks,
                tally.kills.toResult(),
                tally.powerCuts.toResult(),
                notDurable,
                tally.losses(),
                notes);
    }

    private void note(long chunks, String text) {
        if (chunks > 0) {
            notes.add(Numbers.count(chunks, "chunk") + " " + text);
        }
    }

    /** Every region is checked, even one that no call changed: that is how a write through mmap shows. */
    private List<Region> changedRegions() throws IOException {
        Map<Path, Path> files = recording.files();
        for (Map.Entry<Path, Path> file : files.entrySet()) {
            // A region's history has only the sidecars that were there at the start, or that a recorded call made.
            if (file.getKey().toString().endsWith(".mcc") && !recording.hadAtStart(file.getKey())) {
                History history = recording.historyOf(file.getKey(), name -> false);
                if (!history.isChanged()) {
                    history.check(file.getValue());
                }
            }
        }
        files.keySet()
                .removeIf(file ->
                        RegionPos.ofFileName(String.valueOf(file.getFileName())).isEmpty());
        // A new file outside the folders that the game reads is a backup or a leftover, unless there is nothing else.
        Map<Boolean, List<Map.Entry<Path, Path>>> byUse = files.entrySet().stream()
                .collect(Collectors.partitioningBy(
                        file -> recording.hadAtStart(file.getKey()) || isInAStore(file.getValue())));
        List<Region> changed = changedAmong(byUse.getOrDefault(true, List.of()));
        List<Map.Entry<Path, Path>> others = byUse.getOrDefault(false, List.of());
        if (changed.isEmpty()) {
            changed = changedAmong(others);
        } else if (!others.isEmpty()) {
            notes.add("Not judged, as the game does not read their folders: " + Numbers.count(others.size(), "new file")
                    + ", such as " + others.get(0).getValue() + ".");
        }
        if (changed.isEmpty()) {
            throw new NoVerdict("the command wrote no region file in " + recording.world()
                    + (recording.askedForIoUring() ? "; it asked for io_uring, which cannot be recorded" : ""));
        }
        return changed;
    }

    private List<Region> changedAmong(List<Map.Entry<Path, Path>> files) throws IOException {
        List<Region> changed = new ArrayList<>();
        for (int index = 0; index < files.size(); index++) {
            progress.show("Checking the recording against the world", index, files.size());
            Region region = new Region(
                    recording, files.get(index).getKey(), files.get(index).getValue());
            region.history.check(region.shownAs);
            if (region.history.isChanged()) {
                changed.add(region);
            }
        }
        return changed;
    }

    /** One region's stretch of the progress bar. */
    private static final class Bar {
        private final Progress progress;
        private final long start;
        private final long length;
        private final long total;
        private double part;

        Bar(Progress progress, long start, long length, long total) {
            this.progress = progress;
            this.start = start;
            this.length = length;
            this.total = total;
        }

        void advance(double more) {
            part = Math.min(1, part + more);
            progress.show("Crashing the recording", Math.round(100 * (start + part * length)), 100 * total);
        }
    }
}
