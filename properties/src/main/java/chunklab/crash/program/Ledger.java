package chunklab.crash.program;

import chunklab.crash.Outcome;
import chunklab.crash.Owed;
import chunklab.crash.PlainReader.Found;
import chunklab.crash.PlainReader.Reading;
import chunklab.crash.program.Sightings.Life;
import chunklab.crash.program.Sightings.Sighting;
import chunklab.crash.recording.Change;
import chunklab.grid.ChunkPos;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What each chunk of a region may read as after a crash: as it did at the start, as a version that the program wrote whole,
 * or as absent once the program has deleted it. Nothing in a recording says what the program meant, so this is inferred
 * from what the chunk was seen to read as. What the program leaves when it ends well, it meant.
 * A cleared entry is a deletion, and so is a file that is removed for good; a region that vanishes and comes back was lost
 * in between. A chunk that was absent or unreadable at the start has nothing to lose.
 *
 * <p>Where its {@link Acknowledgements} are known they decide instead, and what is inferred only names the versions.
 */
final class Ledger {
    static final int NEVER = Integer.MAX_VALUE;

    private final Region region;
    private final Sightings seen;
    private final boolean endedWell;
    private final @Nullable Acknowledgements answers;

    /** Each chunk's versions, numbered from 1 in the order of their writing; 0 is the one at the start. */
    private final Map<Integer, Map<Version, Integer>> versions = new HashMap<>();

    private final Set<Version> everyVersion = new HashSet<>();
    private final Map<Integer, Integer> deletions = new HashMap<>();

    /** Chunks that were taken to be deleted, and were written again later. */
    int returned;

    /** Chunks that were taken to be deleted, and stayed away. */
    int gone;

    Ledger(Region region, Sightings seen, boolean endedWell, @Nullable Acknowledgements answers) {
        this.answers = answers;
        this.region = region;
        this.seen = seen;
        this.endedWell = endedWell;
        seen.bySlot.forEach((slot, life) -> {
            Map<Version, Integer> own = new LinkedHashMap<>();
            Stream.ofNullable(life.atStart.value()).forEach(version -> own.put(version, 0));
            int written = 0;
            for (Sighting sighting : life.sightings) {
                Version version = sighting.reading.value();
                if (version != null && !own.containsKey(version) && isWrittenWhole(slot, life, sighting, version)) {
                    own.put(version, ++written);
                }
            }
            versions.put(slot, own);
            everyVersion.addAll(own.keySet());
            deletions.put(slot, firstDeletion(life.sightings));
        });
    }

    private boolean isWrittenWhole(int slot, Life life, Sighting sighting, Version version) {
        List<Integer> readers = seen.readers.getOrDefault(sighting.copy, List.of());
        if (endedWell && version.equals(life.last().value()) && !endsShared(slot, life)) {
            return true;
        } else if (sighting.relic || sighting.halfWritten) {
            return false;
        } else if (version.belongsElsewhereThan(region.chunkAt(slot)) && keepsItsPosition(slot, life)) {
            return false;
        }
        // Of the chunks that have read from one copy: the one that it names, or that keeps it, or that had it first.
        return slot
                == Stream.of(
                                readers.stream()
                                        .filter(reader -> region.chunkAt(reader).equals(version.position())),
                                readers.stream()
                                        .filter(reader -> version.equals(
                                                lifeOf(reader).last().value())),
                                readers.stream())
                        .flatMap(candidates -> candidates)
                        .findFirst()
                        .orElse(slot);
    }

    private boolean endsShared(int slot, Life life) {
        return seen.readers.getOrDefault(life.lastCopy, List.of()).stream()
                .anyMatch(other -> other != slot && lifeOf(other).lastCopy.equals(life.lastCopy));
    }

    /** A benchmark may put any chunk in any slot, and then what a chunk says of its position means nothing. */
    private boolean keepsItsPosition(int slot, Life life) {
        Version last = life.last().value();
        return last != null && region.chunkAt(slot).equals(last.position());
    }

    /** A chunk that vanishes with its whole region and comes back was not deleted: the file was being rewritten. */
    private int firstDeletion(List<Sighting> sightings) {
        for (int index = 0; index < sightings.size(); index++) {
            Sighting sighting = sightings.get(index);
            boolean comesBack = index < sightings.size() - 1;
            boolean cutShort = !endedWell && sighting.cause instanceof Change.Resize;
            if (sighting.reading.found() == Found.NOTHING && !(sighting.wiped && (comesBack || cutShort))) {
                returned += comesBack ? 1 : 0;
                gone += comesBack ? 0 : 1;
                return sighting.moment();
            }
        }
        return NEVER;
    }

    Life lifeOf(int slot) {
        return Objects.requireNonNull(seen.bySlot.get(slot));
    }

    /** A chunk that could not be read at the start has nothing to lose. */
    boolean judges(int slot) {
        Life life = seen.bySlot.get(slot);
        return life != null && (life.atStart.found() == Found.VALUE || life.atStart.found() == Found.NOTHING);
    }

    /** How often, in all, a call touched a chunk. */
    long touches() {
        return seen.bySlot.values().stream().mapToLong(life -> life.touches).sum();
    }

    List<Integer> judgedSlots() {
        return seen.bySlot.keySet().stream().filter(this::judges).toList();
    }

    /** Those of the slots at risk whose debts change with the call {@code now}, which follows the call {@code before}. */
    BitSet dueBefore(int before, int now, BitSet atRisk, BitSet touched) {
        if (answers != null) {
            return answers.answeredBefore(before) == answers.answeredBefore(now)
                    ? new BitSet()
                    : (BitSet) atRisk.clone();
        }
        return touched.stream()
                .filter(slot -> atRisk.get(slot) && deletionOf(slot) == now)
                .collect(BitSet::new, BitSet::set, BitSet::or);
    }

    private int deletionOf(int slot) {
        return deletions.getOrDefault(slot, NEVER);
    }

    /** Such as "version 2", or "version 2 of (3, 1)" if it is not this slot's own. */
    String nameOf(Version version, int ownSlot) {
        return Stream.concat(Stream.of(ownSlot), seen.bySlot.keySet().stream())
                .flatMap(slot -> Stream.ofNullable(
                                versions.getOrDefault(slot, Map.of()).get(version))
                        .map(number -> (number == 0 ? "the original" : "version " + number)
                                + (slot == ownSlot ? "" : " of " + region.chunkAt(slot))))
                .findFirst()
                .orElse(
                        !region.decoder.hadChecksum(version)
                                ? "a mixture"
                                : "a stray copy" + (version.position() == null ? "" : " of " + version.position()));
    }

    /** The verdict on a chunk that reads so after a crash that follows the call of this number. */
    Outcome grade(int slot, Reading<Version> reading, int moment) {
        if (answers != null) {
            return answers.grade(
                    region.chunkAt(slot), lifeOf(slot).atStart, reading, answers.answeredBefore(moment), true);
        }
        Outcome outcome = new Debt(slot, moment).grade(reading);
        Version version = reading.value();
        if (version == null
                || (outcome != Outcome.ROLLED_BACK && outcome != Outcome.RESURRECTED)
                || wasThereAtStart(slot, reading, version)) {
            return outcome;
        }
        // The program wrote these bytes, though no read ever found them under this entry.
        return region.decoder.hadChecksum(version) ? Outcome.NEW : Outcome.TORN;
    }

    private boolean wasThereAtStart(int slot, Reading<Version> reading, Version version) {
        if (reading.inSidecar()) {
            return seen.atStart.contentsOf(region.sidecarOf(slot)).stream()
                    .flatMap(file -> IntStream.rangeClosed(1, 4).mapToObj(id -> region.decoder.sidecar(id, file)))
                    .anyMatch(version::equals);
        }
        int entry = reading.firstSector() << 8 | Math.min(255, reading.sectors());
        return version.equals(
                region.reader.follow(seen.atStart, region.chunkAt(slot), entry).value());
    }

    private final class Debt implements Owed<Version> {
        private final int slot;
        private final int moment;

        Debt(int slot, int moment) {
            this.slot = slot;
            this.moment = moment;
        }

        @Override
        public boolean wasAbsent() {
            return lifeOf(slot).atStart.found() == Found.NOTHING;
        }

        @Override
        public boolean wasDeleted() {
            return moment >= deletionOf(slot);
        }

        @Override
        public boolean isOld(Version version) {
            return version.equals(lifeOf(slot).atStart.value());
        }

        @Override
        public boolean isNew(Version version) {
            return versions.getOrDefault(slot, Map.of()).containsKey(version);
        }

        @Override
        public boolean isAnotherChunk(Version version) {
            ChunkPos chunk = region.chunkAt(slot);
            return version.belongsElsewhereThan(chunk) || everyVersion.contains(version);
        }
    }
}
