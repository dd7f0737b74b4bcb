package chunklab.crash.program;

import chunklab.crash.recording.NoVerdict;
import chunklab.crash.recording.PathHistory;
import chunklab.crash.recording.Recording;
import chunklab.grid.RegionPos;
import chunklab.reports.text.Numbers;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Finds the regions that a recorded run changed, and checks the recording against what is really in them. */
record ChangedRegions(Recording recording, ProgramJudge.JudgingProgress progress, Consumer<String> notes) {
    private static final Set<String> STORES = Set.of("region", "entities", "poi");

    static boolean isInAStore(Path file) {
        return file.getNameCount() < 2
                || STORES.contains(file.getName(file.getNameCount() - 2).toString());
    }

    /** Every region is checked, even one that no call changed: that is how a write through mmap shows. */
    List<Region> find() throws IOException {
        Map<Path, Path> files = recording.files();
        for (Map.Entry<Path, Path> file : files.entrySet()) {
            // A region's history has only the sidecars that were there at the start, or that a recorded call made.
            if (file.getKey().toString().endsWith(".mcc") && !recording.hadAtStart(file.getKey())) {
                PathHistory history = recording.historyOf(file.getKey(), name -> false);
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
            notes.accept(
                    "Not judged, as the game does not read their folders: " + Numbers.count(others.size(), "new file")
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
}
