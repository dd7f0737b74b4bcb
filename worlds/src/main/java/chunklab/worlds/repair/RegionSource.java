package chunklab.worlds.repair;

import chunklab.grid.ChunkPos;
import chunklab.region.Compression;
import chunklab.region.RecordedPosition;
import chunklab.region.RegionHeader;
import chunklab.store.StoreFolder;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One region file as a source of chunks: what it has for each slot, be it the world's file or the backup's. */
record RegionSource(RegionEvidence evidence, Slots slots) {
    static RegionSource of(RegionEvidence evidence, HeaderVerdict verdict) throws IOException {
        return new RegionSource(evidence, new Slots(evidence, verdict));
    }

    /** The version that the slot has, or else the newest that is left of it. An absent chunk has none. */
    Optional<Copy> best(ChunkPos chunk) throws IOException {
        return slots.of(chunk).isInDoubt()
                ? leftoversOf(chunk).stream().max(Candidate.BY_AGE).map(Candidate::copy)
                : evidence.listed(chunk)
                        .filter(copy -> copy.belongsIn(evidence.judge().store()));
    }

    /** As a backup offers it. Under a damaged header, nothing says when it was saved. */
    Optional<Candidate> offer(ChunkPos chunk) throws IOException {
        RegionBytes bytes = evidence.bytes();
        int savedAt = slots.of(chunk) == Slot.SOUND && bytes.wasSaved(chunk) ? bytes.timestampOf(chunk) : 0;
        return best(chunk)
                .filter(copy -> copy.fault().isEmpty())
                .map(copy -> new Candidate(copy, Source.BACKUP, savedAt, copy.digest(), Candidate.Standing.NONE));
    }

    boolean offersAny() throws IOException {
        for (ChunkPos chunk : ChunkSet.all(evidence.pos())) {
            if (offer(chunk).isPresent()) {
                return true;
            }
        }
        return false;
    }

    /**
     * Whether the slot was certainly empty. A file of no bytes is what the game leaves where it saved nothing. A folder
     * of entities that is missing may only not have been copied, whereas the game finds points of interest again.
     */
    boolean neverHad(ChunkPos chunk) {
        RegionBytes bytes = evidence.bytes();
        boolean copied = evidence.judge().store().kind() != StoreFolder.Kind.ENTITIES
                || bytes.disk().exists(bytes.path().resolveSibling(""));
        return copied
                && !evidence.isUnreadable()
                && (slots.of(chunk) == Slot.ABSENT || evidence.survey().fileBytes() == 0 || isBareHeader());
    }

    private boolean isBareHeader() {
        return evidence.bytes().size() == RegionHeader.BYTES && evidence.bytes().listsNothing();
    }

    /** Unless the file shows that the winner is the very version that was lost. The game deletes all but terrain. */
    boolean mayBeOlder(ChunkPos chunk, Candidate winner) throws IOException {
        RecordedPosition says = winner.copy().says();
        boolean rivalled = evidence.leftovers().of(chunk).stream()
                .anyMatch(other -> other.digest() != winner.origin()
                        && other.says().lastUpdate() >= says.lastUpdate()
                        && other.says().dataVersion() >= says.dataVersion());
        return !winner.isCertain()
                && (winner.from() == Source.BACKUP
                        || !says.terrain()
                        || rivalled
                        || slots.of(chunk) == Slot.SOUND
                        || slots.lastVersionIsDestroyed(chunk)
                        || evidence.leftovers().debris().signs() > 0);
    }

    /** Whether the slot's entry leads to another chunk, which the game loads there, and which has no slot of its own. */
    boolean holdsTheOnlyCopyOfAnother(ChunkPos slot) throws IOException {
        RegionBytes bytes = evidence.bytes();
        ChunkPos owner = evidence.leftovers()
                .at(bytes.locationOf(slot))
                .filter(copy -> slots.isInWrongSlot(slot)
                        && copy.belongsIn(evidence.judge().store()))
                .flatMap(copy -> copy.says().chunk())
                .orElse(null);
        if (owner == null || owner.region().equals(evidence.pos())) {
            return owner != null && slots.of(owner) == Slot.ABSENT;
        }
        Path home = bytes.path().resolveSibling(owner.region().fileName());
        try (RegionBytes other = bytes.disk().exists(home) ? RegionBytes.open(home, bytes.disk()) : null) {
            return other == null || other.locationOf(owner) == 0;
        }
    }

    /**
     * Whether its empty slot may be a lost location. Deleting a file's last record leaves the same bytes as zeros over
     * its locations do, but only a player removes a bed or a cow.
     */
    boolean mayHaveLostItsLocation(ChunkPos chunk) throws IOException {
        RegionBytes bytes = evidence.bytes();
        if (!evidence.lostLocations().contains(chunk) || slots.of(chunk) != Slot.ABSENT || !bytes.wasSaved(chunk)) {
            return false;
        }
        for (Copy copy : evidence.leftovers().of(chunk)) {
            if (evidence.judge().store().kind() == StoreFolder.Kind.POI
                    || SavedEntities.in(copy).stream().anyMatch(SavedEntities::lasts)) {
                return true;
            }
        }
        return false;
    }

    /** Whether the slot has a chunk, or something shows that it had. */
    boolean hasOrHad(ChunkPos chunk) throws IOException {
        return slots.of(chunk) == Slot.UNKNOWN
                ? !evidence.leftovers().of(chunk).isEmpty()
                : slots.of(chunk) != Slot.ABSENT;
    }

    /** The chunk's usable records that no sound entry lists. */
    List<Candidate> leftoversOf(ChunkPos chunk) throws IOException {
        List<Candidate> candidates = new ArrayList<>();
        List<Copy> copies = evidence.leftovers().of(chunk);
        int savedAt = latestSaveOfALeftover(chunk);
        for (Copy copy : copies.stream().filter(Copy::isUsable).toList()) {
            candidates.add(
                    isListed(chunk, copy)
                            ? Candidate.own(copy, Candidate.LATEST, copy.digest(), Candidate.Standing.LISTED)
                            : Candidate.own(copy, savedAt, copy.digest(), Candidate.Standing.NONE));
        }
        return candidates;
    }

    /** If the entry leads to the ruin of the last version, the others were saved before the slot's timestamp. */
    private int latestSaveOfALeftover(ChunkPos chunk) {
        RegionBytes bytes = evidence.bytes();
        return slots.lastVersionIsDestroyed(chunk) && bytes.wasSaved(chunk)
                ? bytes.timestampOf(chunk) - 1
                : Candidate.LATEST;
    }

    /** By the chunk's own entry, or by one that has changed places with it. */
    private boolean isListed(ChunkPos chunk, Copy copy) throws IOException {
        RegionBytes bytes = evidence.bytes();
        ByteBuffer start = ByteBuffer.wrap(
                bytes.file().readUpTo(RegionHeader.offset(bytes.locationOf(chunk)), RegionHeader.RECORD_HEADER_BYTES));
        Optional<Compression> stub = Stream.of(Compression.values())
                .filter(one -> evidence.hasBelievedEntry(chunk)
                        && start.equals(ByteBuffer.wrap(RegionHeader.stub(one), 0, RegionHeader.RECORD_HEADER_BYTES)))
                .findFirst();
        // A stub may have been written over the start of an old record.
        if (copy.inSidecar() || stub.isPresent()) {
            return copy.inSidecar() && stub.equals(Optional.of(copy.extent().compression()));
        }
        List<ChunkPos> leading = evidence.entriesAt(copy.extent().firstSector());
        boolean stray = slots.of(chunk) == Slot.LOST && bytes.locationOf(chunk) == 0 && bytes.wasSaved(chunk);
        return leading.contains(chunk) || (!leading.isEmpty() && (stray || slots.isInWrongSlot(chunk)));
    }
}
