package chunklab.chunk;

import chunklab.grid.ChunkPos;
import java.util.List;

/** A section has one array of each kind: 2,048 bytes, four bits for each block, the low ones first. */
public enum LightKind {
    BLOCK("BlockLight"),
    SKY("SkyLight");

    public static final int BYTES = 2048;

    final String key;

    LightKind(String key) {
        this.key = key;
    }

    /** The chunks whose light a block can affect, its own among them. Light loses a level with each block, from 15. */
    public static List<ChunkPos> chunksInReach(int x, int z) {
        return ChunkPos.ofBlock(x, z).square(1).stream()
                .filter(chunk -> blocksTo(chunk.x(), x) + blocksTo(chunk.z(), z) < 15)
                .toList();
    }

    /** Along one axis, from a block to the nearest one of a chunk. */
    private static int blocksTo(int chunk, int block) {
        return Math.max(0, Math.max(chunk * 16 - block, block - (chunk * 16 + 15)));
    }
}
