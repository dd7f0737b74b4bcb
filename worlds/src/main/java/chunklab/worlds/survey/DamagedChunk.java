package chunklab.worlds.survey;

import chunklab.grid.ChunkPos;
import chunklab.grid.RegionPos;
import chunklab.region.Fault;
import java.nio.file.Path;
import java.util.Optional;

/**
 * A chunk that the game would not load, or would load as something other than what was written. Damage to a file as a
 * whole is given to its first chunk.
 *
 * @param mishap the cause, if it is one that leaves the data whole
 * @param trueRegion the one that the file holds, if it is {@linkplain Mishap#RENAMED_REGION renamed}
 * @param detail the reader's message. Past 100,000 different ones in a world, none is kept.
 */
public record DamagedChunk(
        Path file,
        ChunkPos chunk,
        Fault fault,
        Optional<Mishap> mishap,
        Optional<RegionPos> trueRegion,
        Optional<String> detail) {}
