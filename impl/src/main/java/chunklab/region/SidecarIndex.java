package chunklab.region;

import chunklab.Internal;
import chunklab.grid.ChunkPos;
import java.util.function.Predicate;

/**
 * Which chunks may have a sidecar, or a temporary file of one. It spares the search for sidecars that no entry names
 * from asking the disk about each slot of each region. A sidecar that an entry names is always read.
 */
@Internal
public interface SidecarIndex extends Predicate<ChunkPos> {
    /** No index at all: any chunk may have one. */
    SidecarIndex NONE = any -> true;
}
