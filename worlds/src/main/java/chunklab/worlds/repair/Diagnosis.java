package chunklab.worlds.repair;

import chunklab.grid.ChunkPos;
import chunklab.grid.RegionPos;
import chunklab.region.Fault;
import chunklab.region.RegionFile;
import chunklab.store.ChunkDamage;
import chunklab.worlds.survey.RegionSurvey;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** How far the header of a damaged region file can be believed, slot by slot. */
final class Diagnosis {
    /**
     * An entry is wild if no writer could have made it. One mishap may spoil a few, but this many within {@link #NEAR}
     * slots of an entry mean that garbage was written over that part of the header.
     */
    private static final int WILD_ENTRIES_OF_GARBAGE = 8;

    private static final int NEAR = 32;

    /** The header, and every chunk at the largest count. */
    private static final int SECTORS_OF_A_FULL_REGION = 2 + RegionPos.CHUNKS * 255;

    private static final Set<Fault> OF_THE_FILE = EnumSet.of(Fault.CUT_HEADER, Fault.WIPED_HEADER, Fault.ZEROED);

    enum Slot {
        SOUND,
        /** Its entry shows that it had a chunk. */
        DAMAGED,
        /** Its entry lies in garbage, and says nothing. */
        NOISE,
        /** It has no entry, in a header that has lost them all. */
        IN_DOUBT,
        /** It never had a chunk, or that was pruned. */
        EMPTY
    }

    private final RegionSurvey survey;
    private final Map<ChunkPos, RegionFile.Entry> entries;
    private final Map<ChunkPos, ChunkDamage> damage = new HashMap<>();
    private final List<ChunkDamage> ofTheFile = new ArrayList<>();
    private final BitSet wild = new BitSet();

    Diagnosis(RegionSurvey survey, RegionFile file) throws IOException {
        this.survey = survey;
        this.entries = file.entries().stream().collect(Collectors.toMap(RegionFile.Entry::chunk, entry -> entry));
        for (ChunkDamage one : survey.damaged()) {
            if (OF_THE_FILE.contains(one.fault())) {
                ofTheFile.add(one);
            } else {
                damage.put(one.chunk(), one);
            }
        }
        Map<Integer, Long> entriesAt = entries.values().stream()
                .collect(Collectors.groupingBy(RegionFile.Entry::firstSector, Collectors.counting()));
        entries.forEach((chunk, entry) -> {
            boolean absurd = entry.firstSector() > SECTORS_OF_A_FULL_REGION
                    || entriesAt.getOrDefault(entry.firstSector(), 0L) > 1;
            wild.set(slotOf(chunk), has(chunk, Fault.BAD_ENTRY) || (has(chunk, Fault.PAST_END) && absurd));
        });
    }

    Slot of(ChunkPos chunk) {
        if (damage.containsKey(chunk)) {
            return liesInGarbage(chunk) && leadsToNoRecordOfItsOwn(chunk) ? Slot.NOISE : Slot.DAMAGED;
        }
        if (entries.containsKey(chunk)) {
            return Slot.SOUND;
        }
        return !ofTheFile.isEmpty() || (survey.chunks().isEmpty() && wild.cardinality() >= WILD_ENTRIES_OF_GARBAGE)
                ? Slot.IN_DOUBT
                : Slot.EMPTY;
    }

    Optional<ChunkDamage> damageOf(ChunkPos chunk) {
        return Optional.ofNullable(damage.get(chunk));
    }

    boolean has(ChunkPos chunk, Fault... faults) {
        return damageOf(chunk)
                .filter(one -> List.of(faults).contains(one.fault()))
                .isPresent();
    }

    Optional<RegionFile.Entry> entryOf(ChunkPos chunk) {
        return Optional.ofNullable(entries.get(chunk));
    }

    /** Damage to the header as a whole. */
    List<ChunkDamage> ofTheFile() {
        return ofTheFile;
    }

    /** Those whose entries begin at this sector, and are not noise. */
    List<ChunkPos> pointingAt(int sector) {
        return entries.values().stream()
                .filter(entry -> entry.firstSector() == sector && of(entry.chunk()) != Slot.NOISE)
                .map(RegionFile.Entry::chunk)
                .toList();
    }

    /** The sound entries, without their spare sectors: a count that is too large may cover another chunk's record. */
    List<RegionFile.Entry> soundRecords(Set<ChunkPos> except) {
        return survey.chunks().stream()
                .filter(chunk -> of(chunk.chunk()) == Slot.SOUND && !except.contains(chunk.chunk()))
                .map(chunk -> {
                    RegionFile.Entry entry = chunk.entry();
                    long bytes = RegionFile.bytesOnDisk(entry.inSidecar() ? 0 : chunk.storedBytes(), false);
                    int sectors = (int) (bytes / RegionFile.SECTOR_BYTES);
                    return new RegionFile.Entry(entry.chunk(), entry.firstSector(), sectors, 0, entry.inSidecar());
                })
                .toList();
    }

    /** Whether its entry looks real, so that the chunk's last version may have been where that points. */
    boolean mayNameALostVersion(ChunkPos chunk) {
        return of(chunk) == Slot.DAMAGED && !wild.get(slotOf(chunk));
    }

    private boolean liesInGarbage(ChunkPos chunk) {
        int slot = slotOf(chunk);
        return wild.get(Math.max(0, slot - NEAR), slot + NEAR + 1).cardinality() >= WILD_ENTRIES_OF_GARBAGE;
    }

    private static int slotOf(ChunkPos chunk) {
        return chunk.region().slotOf(chunk);
    }

    private boolean leadsToNoRecordOfItsOwn(ChunkPos chunk) {
        return has(
                chunk, Fault.BAD_ENTRY, Fault.PAST_END, Fault.BAD_LENGTH, Fault.UNKNOWN_COMPRESSION, Fault.WRONG_SLOT);
    }
}
