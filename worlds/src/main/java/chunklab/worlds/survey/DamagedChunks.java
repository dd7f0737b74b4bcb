package chunklab.worlds.survey;

import chunklab.Internal;
import chunklab.grid.RegionPos;
import chunklab.region.Fault;
import chunklab.store.ChunkDamage;
import java.nio.file.Path;
import java.util.AbstractCollection;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;

/** The damaged chunks of a world, file by file, in little memory however many they are. */
@Internal
public final class DamagedChunks extends AbstractCollection<DamagedChunk> {
    /** Each entry of a garbage header has a message of its own. */
    private static final int MOST_DETAILS = 100_000;

    private record Alike(
            Fault fault, Optional<Mishap> mishap, Optional<RegionPos> trueRegion, Optional<String> detail) {}

    private final ChunkRows<Alike, DamagedChunk> rows = new ChunkRows<>((file, chunk, alike) ->
            new DamagedChunk(file, chunk, alike.fault, alike.mishap, alike.trueRegion, alike.detail));

    /** All the damage of one file. */
    public void add(Path file, List<ChunkDamage> damaged, Mishaps mishaps) {
        boolean detailed = rows.details() < MOST_DETAILS;
        rows.add(file, damaged, ChunkDamage::chunk, damage -> {
            Optional<Mishap> mishap = mishaps.of(damage.chunk());
            return new Alike(
                    damage.fault(),
                    mishap,
                    mishap.filter(Mishap.RENAMED_REGION::equals).flatMap(renamed -> mishaps.trueRegion()),
                    Optional.of(damage.problem()).filter(detail -> detailed));
        });
    }

    @Override
    public int size() {
        return rows.size();
    }

    @Override
    public Iterator<DamagedChunk> iterator() {
        return rows.iterator();
    }
}
