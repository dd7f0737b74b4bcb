package chunklab.conform;

import chunklab.grid.ChunkPos;
import chunklab.reports.text.Numbers;
import java.util.Arrays;

/** One version of a chunk that the kit made. No two have the same NBT, so a reading tells which one it is. */
final class MadeChunk {
    final ChunkPos pos;
    final int version;

    /** Uncompressed. */
    final byte[] nbt;

    MadeChunk(ChunkPos pos, int version, byte[] nbt) {
        this.pos = pos;
        this.version = version;
        this.nbt = nbt;
    }

    /** The same NBT, for another slot. */
    MadeChunk movedTo(ChunkPos slot) {
        return new MadeChunk(slot, version, nbt);
    }

    boolean matches(byte[] other) {
        return Arrays.equals(nbt, other) || TreeDifference.between(nbt, other).isEmpty();
    }

    String withSize() {
        return this + " (" + Numbers.count(nbt.length, "byte") + " of NBT)";
    }

    @Override
    public String toString() {
        return "version " + version;
    }
}
