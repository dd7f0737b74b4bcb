package chunklab.cli.inspect;

import chunklab.reports.records.Survey;
import chunklab.worlds.survey.ChunkSummary;
import java.util.ArrayList;
import java.util.List;

/** Terrain by how long players have been near it, which the game counts in a chunk's {@code InhabitedTime}. */
final class Visits {
    static final int TICKS_PER_SECOND = 20;

    private record Band(String name, long belowTicks) {}

    private static final List<Band> BANDS = List.of(
            new Band("never", 1),
            new Band("under 10 s", 10 * TICKS_PER_SECOND),
            new Band("10 s to 1 min", 60 * TICKS_PER_SECOND),
            new Band("1 to 10 min", 600 * TICKS_PER_SECOND),
            new Band("10 min to 1 h", 3600 * TICKS_PER_SECOND));
    private static final int LONGER = BANDS.size();
    private static final int NOT_RECORDED = LONGER + 1;

    private final long[] chunks = new long[NOT_RECORDED + 1];
    private final long[] bytes = new long[NOT_RECORDED + 1];

    void add(ChunkSummary chunk, long bytesOnDisk) {
        int band = chunk.inhabitedTicks().isEmpty()
                ? NOT_RECORDED
                : (int) BANDS.stream()
                        .filter(one -> one.belowTicks <= chunk.inhabitedTicks().getAsLong())
                        .count();
        chunks[band]++;
        bytes[band] += bytesOnDisk;
    }

    List<Survey.Share> shares() {
        List<Survey.Share> shares = new ArrayList<>();
        for (int band = 0; band <= NOT_RECORDED; band++) {
            String name = band < LONGER ? BANDS.get(band).name : band == LONGER ? "1 h or more" : "not recorded";
            shares.add(new Survey.Share(name, chunks[band], bytes[band]));
        }
        return shares;
    }
}
