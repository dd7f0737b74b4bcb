package chunklab.level;

import chunklab.chunk.ChunkSnapshot;
import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.ListTag;
import chunklab.nbt.NbtException;
import chunklab.nbt.Tag;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The entities of full chunks, as opaque tags. They are loaded while their chunk is accessible. */
final class EntityStore {
    /** A column keeps the version that it was saved with, since nothing here upgrades its entities. */
    record Entities(int dataVersion, List<CompoundTag> list) {}

    final Columns<Entities> columns;

    EntityStore(Context context, GuardedStore store) {
        this.columns = new Columns<>(context, store, new Format());
    }

    void add(ChunkPos chunk, List<CompoundTag> entities) {
        columns.edit(chunk, column -> column.list().addAll(entities));
    }

    private static final class Format implements Columns.Format<Entities> {
        @Override
        public Entities empty() {
            return new Entities(ChunkSnapshot.DATA_VERSION, new ArrayList<>());
        }

        @Override
        public Entities parse(ChunkPos chunk, CompoundTag tag) throws NbtException {
            if (!position(chunk).equals(tag.get("Position"))) {
                throw new NbtException("it does not have this chunk's position");
            }
            return new Entities(
                    tag.getInt("DataVersion").orElse(ChunkSnapshot.DATA_VERSION),
                    new ArrayList<>(tag.getCompounds("Entities")));
        }

        @Override
        public @Nullable CompoundTag toTag(ChunkPos chunk, Entities entities) {
            return entities.list().isEmpty()
                    ? null
                    : new CompoundTag()
                            .putInt("DataVersion", entities.dataVersion())
                            .put("Position", position(chunk))
                            .put("Entities", ListTag.of(entities.list()));
        }

        private static Tag position(ChunkPos chunk) {
            return new Tag.IntArrayTag(new int[] {chunk.x(), chunk.z()});
        }
    }
}
