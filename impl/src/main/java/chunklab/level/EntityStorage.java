package chunklab.level;

import chunklab.exec.ServerLoop;
import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.ListTag;
import chunklab.nbt.Tag;
import chunklab.region.RecordedPosition;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The entities of full chunks, as opaque tags. They are loaded while their chunk is accessible, and parsed on the server thread. */
final class EntityStorage extends ColumnStorage<List<CompoundTag>> {
    EntityStorage(GuardedReader reader, ServerLoop server) {
        super(reader, server, server);
    }

    @Override
    List<CompoundTag> empty() {
        return new ArrayList<>();
    }

    @Override
    List<CompoundTag> parse(ChunkPos chunk, CompoundTag tag) throws IOException {
        RecordedPosition.checkIs(chunk, tag);
        return new ArrayList<>(tag.getCompounds("Entities"));
    }

    @Override
    boolean encode(ChunkPos chunk, List<CompoundTag> entities, CompoundTag into) {
        into.put("Position", new Tag.IntArrayTag(new int[] {chunk.x(), chunk.z()}));
        into.put("Entities", ListTag.of(entities));
        return !entities.isEmpty();
    }
}
