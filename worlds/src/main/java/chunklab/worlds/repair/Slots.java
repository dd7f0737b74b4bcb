package chunklab.worlds.repair;

import static chunklab.worlds.survey.LostLocations.SLOTS_OF_A_BLOCK;

import chunklab.grid.ChunkPos;
import chunklab.grid.RegionPos;
import chunklab.region.Fault;
import chunklab.region.RegionHeader;
import chunklab.worlds.survey.Gaps;
import java.io.IOException;
import java.util.Arrays;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The {@link Slot} of each chunk of one region file. An empty slot is absent only under a header that can be believed. */
final class Slots {
    /** Fewer may be entries that have changed places, under a header that is otherwise right. */
    private static final int FEWEST_ASTRAY = 4;

    private final RegionEvidence region;
    private final RegionBytes bytes;
    private final Slot[] slots = new Slot[RegionPos.CHUNKS];
    private boolean foreign;

    /** Whether the header does not fit the records below it: it has shifted, or is from another file. */
    private boolean misfit;

    private boolean headerIsLost;

    Slots(RegionEvidence region, HeaderVerdict verdict) throws IOException {
        this.region = region;
        this.bytes = region.bytes();
        if (region.isPlain() && verdict == HeaderVerdict.STANDS) {
            Arrays.fill(slots, Slot.ABSENT);
            region.sound().keySet().forEach(chunk -> put(chunk, Slot.SOUND));
            return;
        }
        Arrays.setAll(slots, slot -> byItsEntry(region.pos().chunkAt(slot)));
        boolean noEntries = bytes.disk().exists(bytes.path()) && !region.isUnreadable() && bytes.leadsNowhere();
        this.foreign = verdict == HeaderVerdict.FOREIGN || ((noEntries || isDamaged()) && holdsAnotherRegion());
        this.misfit = isDamaged() && ((!any(Slot.SOUND) && hasShifted()) || leadsAstray());
        this.headerIsLost = verdict == HeaderVerdict.DOUBTED
                || (noEntries && isWiped())
                || foreign
                || misfit
                || (bytes.size() > 0 && bytes.size() < RegionHeader.BYTES)
                || (region.garbage().exists() && !any(Slot.SOUND));
        Set<ChunkPos> zeroed = region.isTerrain() && !headerIsLost ? inZeroedBlocks() : Set.of();
        for (ChunkPos chunk : ChunkSet.all(region.pos())) {
            if (isUnknown(chunk, zeroed)) {
                put(chunk, Slot.UNKNOWN);
            }
        }
        for (ChunkPos chunk : ChunkSet.where(region.pos(), this::isInWrongSlot)) {
            putBackIfStray(chunk);
        }
    }

    Slot of(ChunkPos chunk) {
        return slots[region.pos().slotOf(chunk)];
    }

    boolean anyInDoubt() {
        return any(Slot.UNKNOWN) || any(Slot.LOST);
    }

    /** Whether the file is another region's, or another store's, under this one's name. */
    boolean isForeign() {
        return foreign;
    }

    /** Whether a timestamp shows that the slot had terrain. Those of another file, or of other slots, do not. */
    boolean timestampsTell() {
        return region.isTerrain() && !foreign && !misfit && bytes.hasNoGarbageForTimestamps();
    }

    boolean isInWrongSlot(ChunkPos chunk) {
        return region.faultOf(chunk).equals(Optional.of(Fault.WRONG_SLOT));
    }

    /** Whether the slot's entry looks real and leads to what is left of a record, which was then its last version. */
    boolean lastVersionIsDestroyed(ChunkPos chunk) {
        return of(chunk) == Slot.LOST
                && region.hasBelievedEntry(chunk)
                && !region.garbage().isWild(chunk)
                && (bytes.wasSaved(chunk) || RegionHeader.offset(bytes.locationOf(chunk)) < bytes.size());
    }

    private void put(ChunkPos chunk, Slot slot) {
        slots[region.pos().slotOf(chunk)] = slot;
    }

    private boolean any(Slot slot) {
        return Arrays.asList(slots).contains(slot);
    }

    private Slot byItsEntry(ChunkPos chunk) {
        if (bytes.locationOf(chunk) == 0 && bytes.timestampOf(chunk) == 0) {
            return Slot.ABSENT;
        } else if (region.sound().containsKey(chunk)
                || region.faultOf(chunk).filter(Fault::mayBeSound).isPresent()) {
            return Slot.SOUND;
        } else if (bytes.locationOf(chunk) != 0) {
            return region.hasBelievedEntry(chunk) ? Slot.LOST : Slot.UNKNOWN;
        } else if (bytes.isMarked(chunk)) {
            return bytes.timestampOf(chunk) == Gaps.LOST ? Slot.LOST : Slot.UNKNOWN;
        }
        return Slot.ABSENT;
    }

    private boolean isUnknown(ChunkPos chunk, Set<ChunkPos> zeroed) {
        if (foreign || misfit) {
            return of(chunk) != Slot.SOUND;
        }
        return of(chunk) == Slot.ABSENT
                && bytes.timestampOf(chunk) != RegionHeader.DELETED
                && (headerIsLost || zeroed.contains(chunk) || region.garbage().surrounds(chunk));
    }

    /** A pruner zeroes entries of terrain too, but not many that fill whole blocks, with none beside them. */
    private Set<ChunkPos> inZeroedBlocks() throws IOException {
        RegionPos pos = region.pos();
        Set<ChunkPos> emptied = ChunkSet.where(pos, chunk -> of(chunk) == Slot.ABSENT && bytes.wasSaved(chunk));
        if (emptied.size() < Gaps.FEWEST_OF_LOST_LOCATIONS) {
            return Set.of();
        }
        Set<Integer> blocks = emptied.stream()
                .map(chunk -> pos.slotOf(chunk) / SLOTS_OF_A_BLOCK)
                .collect(Collectors.toSet());
        Set<ChunkPos> zeroed = ChunkSet.where(pos, chunk -> blocks.contains(pos.slotOf(chunk) / SLOTS_OF_A_BLOCK));
        boolean lost = zeroed.stream().allMatch(chunk -> bytes.locationOf(chunk) == 0)
                && region.leftovers().chunks() >= Gaps.FEWEST_OF_LOST_LOCATIONS;
        return lost ? zeroed : Set.of();
    }

    private boolean isDamaged() {
        return anyInDoubt()
                && ChunkSet.all(region.pos()).stream()
                        .anyMatch(chunk -> of(chunk).isInDoubt() && bytes.locationOf(chunk) != 0);
    }

    /** For a header that has no real entry. Deleting every chunk leaves that too, but with the timestamps. */
    private boolean isWiped() throws IOException {
        if (!bytes.header().hasTimestamps() || !bytes.hasNoGarbageForTimestamps() || region.hasDamagedHeader()) {
            return true;
        } else if (bytes.size() <= RegionHeader.BYTES) {
            return false;
        }
        int saved = 0;
        for (ChunkPos chunk :
                ChunkSet.where(region.pos(), chunk -> of(chunk) == Slot.ABSENT && bytes.wasSaved(chunk))) {
            saved += region.isTerrain() || !region.leftovers().of(chunk).isEmpty() ? 1 : 0;
        }
        return saved >= (region.isTerrain() ? 1 : Gaps.FEWEST_OF_LOST_LOCATIONS);
    }

    /** Bytes that were lost or added before the header move the records off their sectors, and the entries off their slots. */
    private boolean hasShifted() throws IOException {
        Leftovers leftovers = region.leftovers();
        boolean slipped = false;
        for (ChunkPos chunk : ChunkSet.all(region.pos())) {
            for (Copy copy : leftovers.of(chunk)) {
                if (region.entriesAt(copy.extent().firstSector()).contains(chunk)) {
                    return false;
                }
                slipped |= of(chunk) == Slot.ABSENT && copy.extent().offset() % RegionHeader.SECTOR_BYTES != 0;
            }
        }
        return slipped;
    }

    /**
     * Another file's header has more entries that lead into other chunks' whole records than to their own. One with
     * few entries shows itself by the many records that it leaves out.
     */
    private boolean leadsAstray() throws IOException {
        Leftovers leftovers = region.leftovers();
        Set<ChunkPos> astray = ChunkSet.where(region.pos(), chunk -> {
            int sector = RegionHeader.firstSector(bytes.locationOf(chunk));
            return of(chunk) == Slot.LOST
                    && sector >= RegionHeader.SECTORS
                    && sector < bytes.sectors()
                    && !leftovers.notRecords().get(sector)
                    && (isInWrongSlot(chunk)
                            || leftovers.at(bytes.locationOf(chunk)).isEmpty());
        });
        Set<ChunkPos> hidden = ChunkSet.where(
                region.pos(),
                chunk -> of(chunk) == Slot.ABSENT && !leftovers.of(chunk).isEmpty());
        return astray.size() > region.sound().size()
                && (astray.size() >= FEWEST_ASTRAY || hidden.size() >= Gaps.FEWEST_OF_LOST_LOCATIONS);
    }

    private boolean holdsAnotherRegion() throws IOException {
        Leftovers leftovers = region.leftovers();
        return leftovers.foreign().size() > leftovers.chunks() + region.sound().size();
    }

    /**
     * An entry may have changed places with an empty slot. The timestamps show it: the chunk that it leads to was
     * saved, and its own slot never was.
     */
    private void putBackIfStray(ChunkPos slot) throws IOException {
        region.leftovers()
                .at(bytes.locationOf(slot))
                .flatMap(copy -> copy.says().chunk())
                .filter(owner -> owner.region().equals(region.pos())
                        && of(owner) == Slot.ABSENT
                        && bytes.wasSaved(owner)
                        && !bytes.wasSaved(slot))
                .ifPresent(owner -> {
                    put(owner, Slot.LOST);
                    put(slot, Slot.UNKNOWN);
                });
    }
}
