package chunklab.worlds.survey;

import chunklab.grid.ChunkPos;
import chunklab.region.Fault;
import chunklab.store.StoreFolder;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * One chunk with its entities and points of interest. A damaged record is counted too, if its NBT is whole.
 *
 * @param terrain empty if it is absent or damaged
 * @param faults of each store in which it is damaged
 * @param uncounted the stores whose record is left out of the census
 */
public record ChunkInArea(
        ChunkPos chunk,
        Optional<ChunkSummary> terrain,
        Map<StoreFolder.Kind, Fault> faults,
        Set<StoreFolder.Kind> uncounted,
        Census census) {
    long things() {
        return Census.total(census.entities()) + Census.total(census.blockEntities());
    }
}
