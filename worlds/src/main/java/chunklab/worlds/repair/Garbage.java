package chunklab.worlds.repair;

import chunklab.grid.ChunkPos;
import chunklab.grid.RegionPos;
import chunklab.region.RegionHeader;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/** Finds the parts of a header over which something else was written. An entry there says nothing, not even "absent". */
final class Garbage {
    /** One mishap may spoil a few entries, but this many wild ones within {@link #NEAR} slots are garbage. */
    private static final int FEWEST_WILD = 8;

    private static final int NEAR = 32;

    /** The header, and every chunk at the largest count. */
    private static final int SECTORS_OF_A_FULL_REGION =
            RegionHeader.SECTORS + RegionPos.CHUNKS * RegionHeader.MAX_SECTOR_COUNT;

    private final BitSet wild = new BitSet();
    private final int fewest;

    Garbage(RegionBytes bytes) {
        Map<Integer, Integer> entriesAt = new HashMap<>();
        RegionHeader header = bytes.header();
        for (int slot = header.nextPresent(0); slot >= 0; slot = header.nextPresent(slot + 1)) {
            entriesAt.merge(RegionHeader.firstSector(header.locationAt(slot)), 1, Integer::sum);
        }
        for (int slot = header.nextPresent(0); slot >= 0; slot = header.nextPresent(slot + 1)) {
            int location = header.locationAt(slot);
            int first = RegionHeader.firstSector(location);
            boolean absurd = first > SECTORS_OF_A_FULL_REGION || entriesAt.getOrDefault(first, 0) > 1;
            boolean malformed = first < RegionHeader.SECTORS || RegionHeader.sectorCount(location) == 0;
            wild.set(slot, malformed || (first >= bytes.sectors() && absurd));
        }
        // A few bytes in place of a file have no room for that many.
        boolean allWild = !wild.isEmpty() && wild.cardinality() == (bytes.size() + Integer.BYTES - 1) / Integer.BYTES;
        this.fewest = allWild ? Math.min(FEWEST_WILD, wild.cardinality()) : FEWEST_WILD;
    }

    /** Whether no writer could have made the slot's entry. */
    boolean isWild(ChunkPos chunk) {
        return wild.get(chunk.region().slotOf(chunk));
    }

    boolean isNear(ChunkPos chunk) {
        int slot = chunk.region().slotOf(chunk);
        return exists() && wild.get(Math.max(0, slot - NEAR), slot + NEAR + 1).cardinality() >= fewest;
    }

    /** Garbage has runs of zeros too. */
    boolean surrounds(ChunkPos chunk) {
        int slot = chunk.region().slotOf(chunk);
        return wild.previousSetBit(slot) >= 0 && wild.nextSetBit(slot) >= 0 && isNear(chunk);
    }

    boolean exists() {
        return wild.cardinality() >= fewest;
    }
}
