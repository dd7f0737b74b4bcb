package chunklab.worlds.survey;

import chunklab.Internal;
import chunklab.grid.ChunkPos;
import chunklab.region.RegionHeader;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Tells entities and points of interest that have lost their entries from those that were deleted. The game deletes a
 * chunk's entities when the last one goes, so an unlisted record is ordinary. That it should have deleted all of a
 * file's, or many in a block of the header and left none there, is not.
 */
@Internal
public final class LostLocations {
    /** The entries in the 512 bytes that a disk writes, or loses, at once. */
    public static final int SLOTS_OF_A_BLOCK = 512 / Integer.BYTES;

    private LostLocations() {}

    public static List<ChunkPos> in(RegionSurvey region, RegionHeader header) {
        Map<Integer, List<ChunkPos>> byBlock = region.unlisted().stream()
                .filter(chunk -> {
                    int timestamp = header.timestampAt(chunk.region().slotOf(chunk));
                    return timestamp != RegionHeader.DELETED && !Gaps.isMark(timestamp);
                })
                .collect(Collectors.groupingBy(chunk -> chunk.region().slotOf(chunk) / SLOTS_OF_A_BLOCK));
        boolean listsNone = header.nextPresent(0) < 0;
        return byBlock.entrySet().stream()
                .filter(block -> listsNone
                        || (block.getValue().size() >= Gaps.FEWEST_OF_LOST_LOCATIONS
                                && listsNone(header, block.getKey())))
                .flatMap(block -> block.getValue().stream())
                .toList();
    }

    private static boolean listsNone(RegionHeader header, int block) {
        int next = header.nextPresent(block * SLOTS_OF_A_BLOCK);
        return next < 0 || next / SLOTS_OF_A_BLOCK > block;
    }
}
