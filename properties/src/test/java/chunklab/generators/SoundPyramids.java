package chunklab.generators;

import chunklab.pyramid.ChunkPyramid;
import chunklab.pyramid.ChunkStatus;
import chunklab.pyramid.Pyramids;
import chunklab.pyramid.Venue;
import java.util.List;
import java.util.StringJoiner;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;

/**
 * Random pyramids that any correct scheduler can run: any of the statuses, with any radii. A step waits for its
 * neighbours as far out as it writes, and as far out as they may still write to it. One that writes to its neighbours runs
 * on the worldgen lane. They shrink to EMPTY and FULL alone.
 */
public final class SoundPyramids {
    private static final List<ChunkStatus> STATUSES =
            Pyramids.V1_21.generation().statuses();

    /** Keeps a run about as long as one on the game's pyramid. */
    private static final int MOST_RINGS = 7;

    private record Row(boolean present, boolean pooled, int waits, int writes, int seesStructures) {}

    private SoundPyramids() {}

    public static Arbitrary<Pyramids> any() {
        return Combinators.combine(
                        Arbitraries.of(false, true, true),
                        Arbitraries.of(false, true),
                        Arbitraries.of(0, 0, 0, 0, 1, 1, 2),
                        Arbitraries.of(-1, 0, 0, 1, 2),
                        Arbitraries.of(0, 0, 0, 1, 3))
                .as(Row::new)
                .list()
                .ofSize(STATUSES.size() - 1)
                .withoutEdgeCases()
                .map(SoundPyramids::build)
                .filter(pyramids -> pyramids.generation().radius() <= MOST_RINGS);
    }

    private static Pyramids build(List<Row> rows) {
        ChunkPyramid.Builder builder = ChunkPyramid.builder();
        StringJoiner name = new StringJoiner(", ", "[", "]");
        ChunkStatus parent = ChunkStatus.EMPTY;
        int stillWritten = 0;
        for (int index = 0; index < rows.size(); index++) {
            Row row = rows.get(index);
            ChunkStatus status = STATUSES.get(index + 1);
            if (!row.present() && status != ChunkStatus.FULL) {
                continue;
            }
            boolean hasBlocks = status.isOrAfter(ChunkStatus.NOISE) && ChunkStatus.FEATURES.isOrAfter(status);
            int writes = hasBlocks ? row.writes() : -1;
            // As in the game, INITIALIZE_LIGHT may leave the wait to the step after it.
            int waits = status == ChunkStatus.INITIALIZE_LIGHT
                    ? row.waits()
                    : Math.max(row.waits(), Math.max(writes, stillWritten));
            Venue venue = venueOf(status, row.pooled() && writes <= 0);
            builder.step(status, venue).requires(parent, waits);
            String words = status + " on " + venue + " waits " + waits;
            if (writes >= 0) {
                builder.writes(writes);
                words += " writes " + writes;
            }
            if (rows.get(0).present() && rows.get(0).waits() == 0 && index > 0 && row.seesStructures() > 0) {
                builder.requires(ChunkStatus.STRUCTURE_STARTS, row.seesStructures());
                words += " sees structures " + row.seesStructures();
            }
            name.add(words);
            stillWritten = Math.max(0, Math.max(writes, stillWritten - waits));
            parent = status;
        }
        return Pyramids.of(name.toString(), builder.build());
    }

    private static Venue venueOf(ChunkStatus status, boolean pooled) {
        return switch (status) {
            case FULL -> Venue.SERVER_THREAD;
            case INITIALIZE_LIGHT, LIGHT -> Venue.LIGHT_LANE;
            default -> pooled ? Venue.POOL : Venue.WORLDGEN_LANE;
        };
    }
}
