package chunklab.crash.program;

import chunklab.crash.Outcome;
import chunklab.crash.program.Sightings.Sighting;
import chunklab.crash.recording.Change;
import chunklab.reports.records.CrashVerdict.Trigger;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A kill after each call that changes a region. It leaves what a read sees then, which the sightings already tell. */
final class KillSearch {
    /** For each slot, whether the chunk is broken from each moment on. */
    private final Map<Integer, NavigableMap<Integer, Boolean>> broken = new HashMap<>();

    KillSearch(Region region, Sightings seen, Ledger ledger, LossBook book) {
        BitSet badMoments = new BitSet();
        List<Change> changes = region.history.changes();
        int end = changes.get(changes.size() - 1).origin().number() + 1;
        seen.bySlot.forEach((slot, life) -> {
            if (ledger.judges(slot)) {
                search(slot, life.sightings, ledger, book);
                NavigableMap<Integer, Boolean> own = broken.getOrDefault(slot, new TreeMap<>());
                own.forEach((from, isBroken) -> {
                    Integer to = own.higherKey(from);
                    if (isBroken) {
                        badMoments.set(from, to == null ? end : to);
                    }
                });
            }
        });
        for (Change change : changes) {
            if (!change.isSync()) {
                book.kills.states++;
                book.kills.violations += badMoments.get(change.origin().number()) ? 1 : 0;
            }
        }
    }

    private void search(int slot, List<Sighting> sightings, Ledger ledger, LossBook book) {
        List<Outcome> outcomes = sightings.stream()
                .map(sighting -> ledger.grade(slot, sighting.reading, sighting.moment()))
                .toList();
        NavigableMap<Integer, Boolean> own = new TreeMap<>();
        broken.put(slot, own);
        for (int first = 0, end = 0; first < sightings.size(); first = ++end) {
            while (end < sightings.size() && outcomes.get(end).isViolation()) {
                end++;
            }
            Change culprit = sightings.get(first).cause;
            Change mendedBy = end < sightings.size() ? sightings.get(end).cause : null;
            for (Sighting sighting : sightings.subList(first, end)) {
                Outcome outcome = ledger.grade(slot, sighting.reading, sighting.moment());
                book.offer(new Witness(
                        new Witness.Kind(Trigger.KILL, outcome, LossCause.ofKill(culprit, mendedBy)),
                        slot,
                        sighting.moment(),
                        Stream.of(culprit, sighting.cause).distinct().toList(),
                        List.of(),
                        null,
                        mendedBy));
                own.put(sighting.moment(), true);
            }
            if (mendedBy != null) {
                own.put(mendedBy.origin().number(), false);
            }
        }
    }

    boolean loses(int slot, int moment) {
        Map.Entry<Integer, Boolean> last =
                broken.getOrDefault(slot, new TreeMap<>()).floorEntry(moment);
        return last != null && last.getValue();
    }
}
