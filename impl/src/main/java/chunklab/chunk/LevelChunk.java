package chunklab.chunk;

import chunklab.Internal;
import chunklab.nbt.CompoundTag;
import java.util.List;

/** A finished chunk. It belongs to the server thread. */
@Internal
public final class LevelChunk extends ChunkAccess {
    private Runnable unsavedListener = () -> {};

    LevelChunk(ChunkContents contents) {
        super(contents);
    }

    public ProtoChunk imposter() {
        return new ImposterProtoChunk(this);
    }

    /** Called each time the chunk goes from saved to unsaved, and at once if it is unsaved now. */
    public void setUnsavedListener(Runnable listener) {
        unsavedListener = listener;
        if (isUnsaved()) {
            listener.run();
        }
    }

    @Override
    public void markUnsaved() {
        if (!isUnsaved()) {
            super.markUnsaved();
            unsavedListener.run();
        }
    }

    /** Returns the block that was there. Light is not updated: the chunk is lit again when it is next loaded. */
    public BlockState setBlock(int x, int y, int z, BlockState state) {
        BlockState old = block(x, y, z);
        if (!contents.sections.contains(y) || !old.equals(state)) {
            contents.sections.doubtHeightmapsAt(x, y, z);
            contents.setBlock(x, y, z, state);
            spoilLight();
            markUnsaved();
        }
        return old;
    }

    /** The entities that generation or an old save left in the chunk, which belong in the entity store. */
    public List<CompoundTag> entities() {
        return contents.entities;
    }

    /** Returns {@link #entities}, and removes them from the chunk. */
    public List<CompoundTag> takeEntities() {
        List<CompoundTag> entities = contents.entities;
        if (!entities.isEmpty()) {
            contents.entities = List.of();
            markUnsaved();
        }
        return entities;
    }
}
