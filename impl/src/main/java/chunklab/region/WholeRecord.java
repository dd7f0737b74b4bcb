package chunklab.region;

import chunklab.Internal;
import chunklab.grid.ChunkPos;
import java.util.Optional;

/**
 * A record that decodes to whole NBT, whether or not an entry lists it.
 *
 * @param chunk the one that it says it is, if it says
 * @param lastUpdate the game tick at which it was saved. Only terrain has one; the others have 0.
 * @param dataVersion 0 if it names none
 * @param firstSector 0 for a sidecar
 * @param sectors 0 for a sidecar; 1 if its length is lost
 * @param framed whether the length and the compression id before its stream are right
 */
@Internal
public record WholeRecord(
        Optional<ChunkPos> chunk,
        boolean terrain,
        long lastUpdate,
        int dataVersion,
        Compression compression,
        int firstSector,
        int sectors,
        boolean framed) {
    public boolean inSidecar() {
        return firstSector == 0;
    }
}
