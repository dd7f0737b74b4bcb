package chunklab.worlds.repair;

import chunklab.grid.ChunkPos;
import chunklab.grid.RegionPos;
import java.util.Optional;
import java.util.Set;

/**
 * One region of one dimension, and what may be done to its three files.
 *
 * @param backup the dimension that has proved to be this one's
 * @param chosen the chunks that the operator takes for lost. If there are any, a drop is of those alone.
 * @param terrainIsMislaid whether its terrain lies under another region's name
 * @param facing the slots that faced finished chunks before anything was written, if that has been looked up
 */
record RegionTask(
        Dimension dimension,
        RegionPos region,
        Optional<Dimension> backup,
        Set<ChunkPos> chosen,
        boolean drop,
        boolean unlisted,
        boolean terrainIsMislaid,
        Optional<Set<ChunkPos>> facing) {
    RegionTask(
            Dimension dimension,
            RegionPos region,
            Optional<Dimension> backup,
            Set<ChunkPos> chosen,
            boolean drop,
            boolean unlisted) {
        this(dimension, region, backup, chosen, drop, unlisted, false, Optional.empty());
    }

    RegionTask knowing(boolean mislaid, Optional<Set<ChunkPos>> facing) {
        return new RegionTask(dimension, region, backup, chosen, drop, unlisted, mislaid, facing);
    }
}
