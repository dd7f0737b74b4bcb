package chunklab.store;

import chunklab.grid.ChunkPos;
import chunklab.region.Fault;

/** Why one chunk does not load. Damage to its file as a whole is given to the region's first chunk. */
public record ChunkDamage(ChunkPos chunk, Fault fault, String problem) {}
