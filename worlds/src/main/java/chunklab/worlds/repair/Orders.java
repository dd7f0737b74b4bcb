package chunklab.worlds.repair;

import chunklab.grid.ChunkPos;
import java.util.Set;

/**
 * What is asked of one region file, beyond bringing back what can be.
 *
 * @param drop whether to give up what cannot be
 * @param unlisted whether to list whole records whose slots are merely empty
 * @param rollBack chunks that get the backup's version whatever their state
 * @param remove chunks that go whatever their state
 * @param pruned chunks whose terrain has been removed since the backup, which therefore gives them nothing else
 * @param witnessed chunks whose entities or points of interest show that they had terrain
 * @param holes chunks whose neighbours suggest it
 */
record Orders(
        boolean drop,
        boolean unlisted,
        Set<ChunkPos> rollBack,
        Set<ChunkPos> remove,
        Set<ChunkPos> pruned,
        Set<ChunkPos> witnessed,
        Set<ChunkPos> holes) {}
