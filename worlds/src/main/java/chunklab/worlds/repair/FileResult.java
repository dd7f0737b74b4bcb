package chunklab.worlds.repair;

import chunklab.store.ChunkDamage;
import chunklab.worlds.survey.Mishaps;
import java.io.IOException;
import java.util.List;

/** A region file's outcome, with the particulars of its damage, which the report then keeps in less room. */
record FileResult(RegionOutcome outcome, List<ChunkDamage> damaged, Mishaps mishaps, int newestTerrain) {
    FileResult failedWith(IOException failure) {
        return new FileResult(outcome.failedWith(failure), damaged, mishaps, newestTerrain);
    }
}
