package chunklab.chunk;

import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.pyramid.ChunkStatus;
import chunklab.pyramid.HeightmapKind;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Predicate;

/** A chunk, to read. Coordinates are the world's, in blocks; x and z are taken modulo 16. */
public interface ChunkView {
    ChunkPos pos();

    /** The last step whose work the chunk holds, whether it was done here or read from disk. */
    ChunkStatus status();

    int minY();

    /** In blocks. */
    int height();

    /** Air above and below the world. */
    BlockState block(int x, int y, int z);

    /** False only if the 16 layers of the section around {@code y} hold no such block. Looks at the palette alone. */
    boolean mayContain(int y, Predicate<BlockState> wanted);

    String biome(int x, int y, int z);

    /** The y just above the column's top block of this kind. */
    int heightAt(HeightmapKind kind, int x, int z);

    /** From 0 to 15; empty where the section has no array of this kind. */
    OptionalInt light(LightKind kind, int x, int y, int z);

    /** The structures that begin in this chunk, by id. The tags must not be changed. */
    Map<String, CompoundTag> structureStarts();

    /** By structure id, the chunks whose starts reach into this one. */
    Map<String, List<ChunkPos>> structureReferences();
}
