package chunklab.level;

import chunklab.chunk.BlockState;
import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The model of what a level stores: for each thing that was ever edited, its values since the last flush. */
final class Edits {
    /** One thing that can be edited and read back. */
    interface Slot {
        ChunkPos chunk();

        Object initial();

        Object read(Level level) throws IOException;
    }

    record Block(ChunkPos chunk, int y) implements Slot {
        @Override
        public Object initial() {
            return BlockState.AIR;
        }

        @Override
        public Object read(Level level) throws IOException {
            return level.getChunk(chunk).block(0, y, 0);
        }
    }

    /** Whether there is a point of interest at a block. */
    record Point(ChunkPos chunk, int y) implements Slot {
        @Override
        public Object initial() {
            return false;
        }

        @Override
        public Object read(Level level) throws IOException {
            return level.getPointsOfInterest(chunk).stream()
                    .anyMatch(point -> point.isAt(chunk.x() * 16, y, chunk.z() * 16));
        }
    }

    record Herd(ChunkPos chunk) implements Slot {
        @Override
        public Object initial() {
            return List.of();
        }

        @Override
        public Object read(Level level) throws IOException {
            return level.getEntities(chunk);
        }
    }

    /** Saved data, named after a chunk. */
    record Datum(ChunkPos chunk) implements Slot {
        String id() {
            return "test:" + chunk.x() + "/" + chunk.z();
        }

        @Override
        public Object initial() {
            return Optional.<CompoundTag>empty();
        }

        @Override
        public Object read(Level level) throws IOException {
            return level.savedData().get(id());
        }
    }

    /** The durable value comes first, and the present one last. */
    private final Map<Slot, List<Object>> values = new LinkedHashMap<>();

    /** Chunks that may have been written to since the last flush. */
    private final Set<ChunkPos> touched = new HashSet<>();

    Object valueOf(Slot slot) {
        List<Object> history = values.getOrDefault(slot, List.of(slot.initial()));
        return history.get(history.size() - 1);
    }

    void set(Slot slot, Object value) {
        values.computeIfAbsent(slot, unused -> new ArrayList<>(List.of(slot.initial())))
                .add(value);
        touch(slot.chunk());
    }

    void touch(ChunkPos chunk) {
        touched.add(chunk);
    }

    boolean isTouched(ChunkPos chunk) {
        return touched.contains(chunk);
    }

    void onFlushed() {
        values.values()
                .forEach(history -> history.subList(0, history.size() - 1).clear());
        touched.clear();
    }

    List<Slot> slots() {
        return List.copyOf(values.keySet());
    }

    List<Object> valuesSinceFlush(Slot slot) {
        return List.copyOf(values.get(slot));
    }

    Edits copy() {
        Edits copy = new Edits();
        values.forEach((slot, history) -> copy.values.put(slot, new ArrayList<>(history)));
        copy.touched.addAll(touched);
        return copy;
    }
}
