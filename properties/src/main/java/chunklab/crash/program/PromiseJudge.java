package chunklab.crash.program;

import chunklab.Internal;
import chunklab.crash.recording.NoVerdict;
import chunklab.crash.recording.Recording;
import chunklab.reports.records.CrashVerdict.Trigger;
import chunklab.reports.records.CrashedProgram.Crashes;
import chunklab.reports.records.CrashedProgram.Loss;
import java.io.IOException;
import java.util.List;

/** Crashes the recording of a program whose requests and answers are known, and holds it to them. */
@Internal
public final class PromiseJudge {
    /** About how many power cuts are tried in one recording. */
    private static final long TRIES = 8_000;

    /** What one kind of crash can do. */
    public record Exposure(Crashes crashes, List<Loss> losses) {}

    /** The first two may come at any moment. The last is a power cut straight after an answer to a flush. */
    public record Exposures(Exposure kill, Exposure powerCut, Exposure afterFlush) {}

    private PromiseJudge() {}

    /** Throws {@link NoVerdict} if the recording supports none. */
    public static Exposures judge(Recording recording, Acknowledgements answers, long seed) throws IOException {
        List<Region> regions = new ChangedRegions(recording, (phase, done, total) -> {}, note -> {}).find();
        long calls = regions.stream().mapToLong(Region::calls).sum();
        LossBook anyMoment = new LossBook();
        LossBook afterFlush = new LossBook();
        for (Region region : regions) {
            region.decoder.identifyBy(answers.identity);
            Sightings seen = new Sightings(region, () -> {});
            Ledger ledger = new Ledger(region, seen, true, answers);
            KillSearch kills = new KillSearch(region, seen, ledger, anyMoment);
            new CutSearch(region, ledger, kills, anyMoment, seed, TRIES * region.calls() / calls).run(touches -> {});
            anyMoment.tell(region, ledger);
            new FlushSearch(region, ledger, answers, afterFlush, seed).run();
            afterFlush.tell(region, ledger);
        }
        return new Exposures(
                new Exposure(anyMoment.kills.toResult(), anyMoment.lossesUpTo(Trigger.KILL)),
                new Exposure(anyMoment.powerCuts.toResult(), anyMoment.lossesUpTo(Trigger.POWER_CUT)),
                new Exposure(afterFlush.powerCuts.toResult(), afterFlush.lossesUpTo(Trigger.POWER_CUT)));
    }
}
