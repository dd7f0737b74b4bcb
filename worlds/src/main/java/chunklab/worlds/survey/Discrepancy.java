package chunklab.worlds.survey;

import chunklab.grid.ChunkPos;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * Something in a world that does not add up, though every chunk in it may load.
 *
 * @param file a region file; for {@link Kind#TWO_FOLDERS} a store
 * @param other the terrain's file, or the second store
 * @param examples the first few of the chunks, if they are known
 */
public record Discrepancy(Kind kind, Path file, Optional<Path> other, int chunks, List<ChunkPos> examples) {
    private static final int MOST_EXAMPLES = 8;

    /** The gravest first. Later releases may add to these. */
    public enum Kind {
        /** A dimension has terrain in two folders, of which a server uses one. */
        TWO_FOLDERS,
        /** A repair found that these chunks had been here, and could not bring them back. */
        GONE,
        /** The same, with their number estimated from sectors that are not accounted for, or from holes. */
        GONE_BY_ESTIMATE,
        /** A file of terrain is empty, and finished chunks of other files face these slots. */
        EMPTIED,
        /** Whole terrain records have empty slots: they were pruned, or a part of the header is lost. */
        UNLISTED_TERRAIN,
        /** Whole records of entities or points of interest lie below a header, or a block of it, that lists none. */
        LOST_LOCATIONS,
        /** Entities or points of interest have no terrain, and would turn up in what is generated there. */
        WITHOUT_TERRAIN,
        /** The points in these slots all lie in another chunk. */
        POINTS_IN_WRONG_SLOT,
        /** A file of entities or points of interest holds another store's records. */
        WRONG_STORE
    }

    /** Empty if there are no such chunks. */
    static Optional<Discrepancy> of(Kind kind, Path file, Optional<Path> other, List<ChunkPos> chunks) {
        List<ChunkPos> examples = chunks.stream().limit(MOST_EXAMPLES).toList();
        return Optional.of(new Discrepancy(kind, file, other, chunks.size(), examples))
                .filter(found -> found.chunks > 0);
    }
}
