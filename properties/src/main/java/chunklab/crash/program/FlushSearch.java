package chunklab.crash.program;

import chunklab.crash.Outcome;
import chunklab.crash.recording.Change;
import chunklab.reports.records.CrashVerdict.Trigger;
import chunklab.sim.PowerCut;
import chunklab.sim.PowerCuts;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;

/** A power cut straight after each answer to a flush. A program that has synced everything leaves one state to try. */
final class FlushSearch {
    private static final int MOST_TRIES = 32;
    private static final int SAMPLES = 8;

    private final Region region;
    private final Ledger ledger;
    private final Acknowledgements answers;
    private final LossBook book;
    private final Random random;
    private final List<Change> played = new ArrayList<>();

    FlushSearch(Region region, Ledger ledger, Acknowledgements answers, LossBook book, long seed) {
        this.answers = answers;
        this.region = region;
        this.ledger = ledger;
        this.book = book;
        this.random = new Random(seed);
    }

    void run() throws IOException {
        RegionPlayback playback = new RegionPlayback(region);
        Deque<Change> toPlay = new ArrayDeque<>(region.history.changes());
        for (int flush : answers.flushes()) {
            while (!toPlay.isEmpty() && toPlay.element().origin().number() < answers.momentOf(flush)) {
                playback.apply(toPlay.element());
                played.add(toPlay.remove());
            }
            PowerCuts cuts = playback.disk.powerCuts();
            for (int slot : ledger.judgedSlots()) {
                Consumer<PowerCut> judge = cut -> judge(slot, cut, flush + 1, answers.momentOf(flush) - 1);
                if (!cuts.exhaust(MOST_TRIES, judge)) {
                    book.powerCuts.sampled++;
                    for (int sample = 0; sample < SAMPLES; sample++) {
                        judge.accept(cuts.sample(random));
                    }
                }
            }
        }
    }

    private void judge(int slot, PowerCut cut, int answered, int moment) {
        Outcome outcome = answers.grade(
                region.chunkAt(slot), ledger.lifeOf(slot).atStart, region.readAfter(cut, slot), answered, false);
        book.powerCuts.states++;
        if (outcome.isViolation()) {
            book.powerCuts.violations++;
            List<Change> missed = among(cut.missed(moment));
            LossCause cause = missed.stream().allMatch(Change.Name.class::isInstance)
                    ? LossCause.FOLDER_UNFLUSHED
                    : LossCause.FILE_UNFLUSHED;
            book.offer(new Witness(
                    new Witness.Kind(Trigger.POWER_CUT, outcome, cause),
                    slot,
                    moment,
                    among(cut.landed()),
                    missed,
                    cut,
                    null));
        }
    }

    private List<Change> among(Set<Integer> numbers) {
        return played.stream()
                .filter(change -> numbers.contains(change.origin().number()))
                .toList();
    }
}
