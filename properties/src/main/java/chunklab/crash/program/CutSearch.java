package chunklab.crash.program;

import chunklab.crash.Outcome;
import chunklab.crash.PlainReader.Reading;
import chunklab.crash.program.RegionPlayback.Span;
import chunklab.crash.recording.Change;
import chunklab.grid.RegionPos;
import chunklab.reports.records.CrashVerdict.Trigger;
import chunklab.sim.Fingerprint;
import chunklab.sim.PowerCut;
import chunklab.sim.PowerCuts;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.io.IOException;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.SortedSet;
import java.util.function.Consumer;
import java.util.function.IntConsumer;

/**
 * A power cut at every moment of a region's history.
 *
 * <p>Between two syncs, each call only adds to what a cut can leave. So it is enough to cut just before each sync and at
 * the end, and to read only the chunks that a call since the last such search could have harmed. A chunk's states are
 * all tried if they are few, as they are wherever the program has synced with care. Otherwise they are sampled.
 */
final class CutSearch {
    private static final int LEAST_TRIES_PER_TOUCH = 3;
    private static final int MOST_TRIES_PER_TOUCH = 256;
    private static final int MOST_SAMPLES_PER_TOUCH = 24;
    private static final int USUAL_CHUNK_BYTES = 16 << 10;

    /**
     * In a long run each chunk gets only a few tries, which could miss the one lapse of a careful program. So the first few
     * searches that run out of tries are given many more.
     */
    private static final int CLOSER_LOOKS = 16;

    private static final int TRIES_IN_A_CLOSER_LOOK = 2048;
    private static final int SAMPLES_IN_A_CLOSER_LOOK = 256;

    /** Under the highest count an entry may name any number of sectors. This many are followed. */
    private static final int MOST_SECTORS = 4096;

    private final Region region;
    private final Ledger ledger;
    private final KillSearch kills;
    private final LossBook book;
    private final Random random;
    private final long triesPerTouch;
    private final RegionPlayback playback;
    private final Map<Integer, Change> byNumber = new HashMap<>();
    private final LongSet judged = new LongOpenHashSet();

    /** The slots whose entries have ever named each sector. An old entry may be the one that survives. */
    private final Map<Integer, BitSet> namers = new HashMap<>();

    /** The files that the region or a sidecar has ever been. An old name may survive too. */
    private final BitSet everNamed = new BitSet();

    private final BitSet atRisk = new BitSet();
    private final int[] touches = new int[RegionPos.CHUNKS];
    private int lastSync;

    /** @param tries about how many states of a chunk to try, in all */
    CutSearch(Region region, Ledger ledger, KillSearch kills, LossBook book, long seed, long tries) throws IOException {
        this.region = region;
        this.ledger = ledger;
        this.kills = kills;
        this.book = book;
        this.random = new Random(Fingerprint.mix(seed, region.shownAs.toString().hashCode()));
        this.triesPerTouch = Math.min(MOST_TRIES_PER_TOUCH, tries / (1 + ledger.touches()));
        this.playback = new RegionPlayback(region);
    }

    /** {@code onProgress} hears of each touch of a chunk that has been dealt with. */
    void run(IntConsumer onProgress) throws IOException {
        BitSet all = new BitSet();
        all.set(0, RegionPos.CHUNKS);
        remember(all);
        int moment = 0;
        for (Change change : region.history.changes()) {
            int inode = playback.inodeOf(change);
            if (change.isSync() && (inode < 0 || everNamed.get(inode))) {
                search(atRisk, playback.disk.powerCuts(), moment, onProgress);
                lastSync = change.origin().number();
            }
            PowerCuts before = playback.disk.powerCuts();
            BitSet touched = playback.apply(change);
            int now = change.origin().number();
            // From a deletion on, say, the chunk may be absent. Until then it may not.
            search(ledger.dueBefore(moment, now, atRisk, touched), before, moment, onProgress);
            moment = now;
            byNumber.put(now, change);
            if (!change.isSync()) {
                endanger(change, inode, touched, all);
            }
        }
        search(atRisk, playback.disk.powerCuts(), moment, onProgress);
    }

    private void endanger(Change change, int inode, BitSet touched, BitSet all) {
        atRisk.or(touched);
        touched.stream().forEach(slot -> touches[slot]++);
        remember(touched);
        Span sectors = playback.changedSectors;
        for (int sector = sectors.first(); sector < sectors.end(); sector++) {
            atRisk.or(namers.getOrDefault(sector, touched));
        }
        boolean formerFile = inode >= 0 && everNamed.get(inode) && inode != playback.file && touched.isEmpty();
        if (formerFile || (change instanceof Change.Name name && !region.sidecars.containsKey(name.name()))) {
            atRisk.or(all);
        }
    }

    private void remember(BitSet slots) {
        if (playback.file >= 0) {
            everNamed.set(playback.file);
        }
        slots.stream().forEach(slot -> {
            Span span = Span.of(playback.entries[slot]);
            for (int sector = span.first(); sector < Math.min(span.end(), span.first() + MOST_SECTORS); sector++) {
                namers.computeIfAbsent(sector, unused -> new BitSet()).set(slot);
            }
            if (playback.sidecarOf(slot) >= 0) {
                everNamed.set(playback.sidecarOf(slot));
            }
        });
    }

    private void search(BitSet slots, PowerCuts cuts, int moment, IntConsumer onProgress) {
        for (int slot : slots.stream().toArray()) {
            if (ledger.judges(slot)) {
                search(slot, cuts, moment);
            }
            onProgress.accept(touches[slot]);
            touches[slot] = 0;
            atRisk.clear(slot);
        }
    }

    private void search(int slot, PowerCuts cuts, int moment) {
        Consumer<PowerCut> judge = cut -> judge(slot, cut, moment);
        long tries = triesFor(slot, triesPerTouch);
        if (cuts.exhaust(tries, judge)) {
            return;
        }
        long samples = triesFor(slot, Math.min(MOST_SAMPLES_PER_TOUCH, triesPerTouch));
        if (book.closerLooks++ < CLOSER_LOOKS) {
            if (cuts.exhaust(forSize(slot, TRIES_IN_A_CLOSER_LOOK), judge)) {
                return;
            }
            samples = Math.max(samples, forSize(slot, SAMPLES_IN_A_CLOSER_LOOK));
        }
        book.powerCuts.sampled++;
        judge.accept(cuts.mildest());
        for (long sample = 0; sample < samples; sample++) {
            judge.accept(cuts.sample(random));
        }
    }

    private long triesFor(int slot, long perTouch) {
        return (1L + touches[slot]) * Math.max(LEAST_TRIES_PER_TOUCH, forSize(slot, perTouch));
    }

    /** A larger chunk takes longer to read, and so gets fewer tries. */
    private long forSize(int slot, long tries) {
        return tries / (1 + ledger.lifeOf(slot).mostBytes / USUAL_CHUNK_BYTES);
    }

    private void judge(int slot, PowerCut cut, int searchedAt) {
        Reading<Version> reading = region.readAfter(cut, slot);
        SortedSet<Integer> landed = cut.landed();
        // The earliest moment at which a cut could have left this.
        int moment = Math.max(lastSync, landed.isEmpty() ? 0 : landed.last());
        Outcome outcome = ledger.grade(slot, reading, searchedAt);
        if (judged.add(Fingerprint.mix(Fingerprint.mix(slot, outcome.isViolation() ? 1 : 0), cut.fingerprint()))) {
            book.powerCuts.states++;
            book.powerCuts.violations += outcome.isViolation() ? 1 : 0;
        }
        // Where a mere kill loses the chunk, or this call was to mend that, the kill's story is the one to tell.
        if (outcome.isViolation() && !kills.loses(slot, moment) && !kills.loses(slot, moment - 1)) {
            List<Change> kept = changes(landed);
            List<Change> missed = changes(cut.missed(moment));
            Witness.Kind kind = new Witness.Kind(Trigger.POWER_CUT, outcome, LossCause.ofPowerCut(kept, missed));
            book.offer(new Witness(kind, slot, moment, kept, missed, cut, null));
        }
    }

    private List<Change> changes(Collection<Integer> numbers) {
        return numbers.stream()
                .map(number -> Objects.requireNonNull(byNumber.get(number)))
                .toList();
    }
}
