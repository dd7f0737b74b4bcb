package chunklab.conform;

import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.Nbt;
import chunklab.nbt.Tag;
import java.util.Random;
import java.util.function.BiConsumer;

/**
 * Makes the chunks of one check, by its seed. Most hold only the plainest tags, so that a fault in NBT shows in its own
 * check alone, and noise, so that their size is much the same in any compression.
 */
final class ChunkMaker {
    private static final int DATA_VERSION = 4903;

    final Random random;
    private int versions;

    ChunkMaker(long seed) {
        this.random = new Random(seed);
    }

    MadeChunk small(int x, int z) {
        return inSectors(new ChunkPos(x, z), 1);
    }

    MadeChunk inSectors(int x, int z, int sectors) {
        return inSectors(new ChunkPos(x, z), sectors);
    }

    /** Well inside its last sector. From 256 on, it needs a sidecar. */
    MadeChunk inSectors(ChunkPos pos, int sectors) {
        return withNoise(pos, (sectors - 1) * GameReader.SECTOR + 600 + random.nextInt(1800));
    }

    MadeChunk withNoise(ChunkPos pos, int bytes) {
        return with(pos, (root, unused) -> root.put("noise", new Tag.ByteArrayTag(noise(bytes))));
    }

    /** One whose payload takes exactly so many bytes, compressed as the game does. */
    MadeChunk storedIn(ChunkPos pos, int payloadBytes) {
        for (int noise = payloadBytes; ; ) {
            MadeChunk chunk = withNoise(pos, noise);
            int over = GameCodec.ZLIB.compress(chunk.nbt).length - payloadBytes;
            if (over == 0) {
                return chunk;
            }
            noise -= over;
        }
    }

    MadeChunk with(ChunkPos pos, BiConsumer<CompoundTag, Random> contents) {
        CompoundTag root = new CompoundTag()
                .putInt("DataVersion", DATA_VERSION)
                .putInt("xPos", pos.x())
                .putInt("zPos", pos.z())
                .putString("Status", "minecraft:full")
                .put("LastUpdate", new Tag.LongTag(++versions));
        contents.accept(root, random);
        return new MadeChunk(pos, versions, Nbt.write(root));
    }

    /** For NBT that was made by changing another chunk's bytes. */
    MadeChunk exactly(ChunkPos pos, byte[] nbt) {
        return new MadeChunk(pos, ++versions, nbt);
    }

    byte[] noise(int bytes) {
        byte[] noise = new byte[bytes];
        random.nextBytes(noise);
        return noise;
    }
}
