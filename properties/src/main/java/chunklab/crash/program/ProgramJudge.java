package chunklab.crash.program;

import chunklab.crash.recording.NoVerdict;
import chunklab.crash.recording.Recording;
import chunklab.crash.recording.Recording.Ending;
import chunklab.reports.records.CrashVerdict.Trigger;
import chunklab.reports.records.CrashedProgram;
import chunklab.reports.text.Numbers;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Says what a kill or a power cut at any moment of a recorded run could have done to each chunk. */
public final class ProgramJudge {
    public interface JudgingProgress {
        void show(String phase, long done, long total);
    }

    /** About how many power cuts are tried in a run, unless its length calls for more. A count, so that a seed replays. */
    private static final long TRIES = 60_000;

    private final Recording recording;
    private final Ending ending;
    private final JudgingProgress progress;
    private final LossBook book = new LossBook();
    private final List<String> notes = new ArrayList<>();

    private ProgramJudge(Recording recording, Ending ending, JudgingProgress progress) {
        this.recording = recording;
        this.ending = ending;
        this.progress = progress;
    }

    /** Whether a file may come to be read as a region or a sidecar, so that a recording must note what it holds. */
    public static boolean matters(Path file) {
        return String.valueOf(file.getFileName()).contains(".mc") || ChangedRegions.isInAStore(file);
    }

    /** Tries kills, and power cuts too unless a kill is the {@code worst}. Throws {@link NoVerdict} if there is none. */
    public static CrashedProgram judge(
            Recording recording,
            List<String> command,
            Ending ending,
            Trigger worst,
            long seed,
            JudgingProgress progress)
            throws IOException {
        return new ProgramJudge(recording, ending, progress).judge(command, worst, seed);
    }

    private CrashedProgram judge(List<String> command, Trigger worst, long seed) throws IOException {
        List<Region> regions = new ChangedRegions(recording, progress, notes::add).find();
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
            Stretch bar = new Stretch(progress, done, region.calls(), calls);
            Sightings seen = new Sightings(region, () -> bar.advance(0.4 / region.calls()));
            Ledger ledger = new Ledger(region, seen, ending.succeeded(), null);
            KillSearch kills = new KillSearch(region, seen, ledger, book);
            if (worst != Trigger.KILL) {
                double perTouch = 0.6 / Math.max(1, ledger.touches());
                new CutSearch(region, ledger, kills, book, seed, TRIES * region.calls() / calls)
                        .run(touches -> bar.advance(touches * perTouch));
            }
            book.tell(region, ledger);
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
                book.kills.toResult(),
                worst == Trigger.KILL ? null : book.powerCuts.toResult(),
                notDurable,
                book.lossesUpTo(worst),
                notes);
    }

    private void note(long chunks, String text) {
        if (chunks > 0) {
            notes.add(Numbers.count(chunks, "chunk") + " " + text);
        }
    }

    /** One region's stretch of the progress bar. */
    private static final class Stretch {
        private final JudgingProgress progress;
        private final long start;
        private final long length;
        private final long total;
        private double part;

        Stretch(JudgingProgress progress, long start, long length, long total) {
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
