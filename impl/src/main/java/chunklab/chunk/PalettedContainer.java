package chunklab.chunk;

import chunklab.exec.Futures;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.ListTag;
import chunklab.nbt.Tag;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * The blocks or the biomes of one section: a palette, and an index into it for each cell.
 *
 * <p>The light lane reads a chunk while the worldgen lane decorates it. So a palette never changes: a new value gets a
 * new palette and a copy of the indices, and no reader can meet an index that its palette lacks.
 */
final class PalettedContainer<T> {
    enum Shape {
        BLOCKS(16 * 16 * 16, 4),
        BIOMES(4 * 4 * 4, 1);

        final int cells;
        private final int minBits;

        Shape(int cells, int minBits) {
            this.cells = cells;
            this.minBits = minBits;
        }

        int bitsFor(int paletteSize) {
            return paletteSize == 1 ? 0 : Math.max(minBits, PackedInts.bitsFor(paletteSize));
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** The palette is an array, since every read and write of a block goes through it. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Data<T>(T[] palette, PackedInts indices) {
        @SuppressWarnings("unchecked")
        Data(List<T> palette, PackedInts indices) {
            this((T[]) palette.toArray(), indices);
        }
    }

    private final Shape shape;
    private volatile Data<T> data;

    PalettedContainer(Shape shape, T everywhere) {
        this(shape, new Data<>(List.of(everywhere), new PackedInts(0, shape.cells)));
    }

    private PalettedContainer(Shape shape, Data<T> data) {
        this.shape = shape;
        this.data = data;
    }

    T get(int cell) {
        Data<T> now = data;
        return now.palette()[now.indices().get(cell)];
    }

    void set(int cell, T value) {
        Data<T> now = data;
        int index = indexOf(now.palette(), value);
        if (index < 0) {
            // Values that were overwritten stay in the palette, so drop them before it outgrows the section.
            Data<T> base = now.palette().length >= shape.cells ? compacted() : now;
            index = base.palette().length;
            now = grown(base, value);
            data = now;
        }
        now.indices().set(cell, index);
    }

    /** False only if no cell matches. */
    boolean mayContain(Predicate<T> wanted) {
        for (T value : data.palette()) {
            if (wanted.test(value)) {
                return true;
            }
        }
        return false;
    }

    PalettedContainer<T> copy() {
        Data<T> now = data;
        return new PalettedContainer<>(
                shape, new Data<>(now.palette(), now.indices().copy()));
    }

    CompoundTag toTag(Function<T, Tag> encoder) {
        Data<T> compact = compacted();
        CompoundTag tag = new CompoundTag()
                .put(
                        "palette",
                        ListTag.of(Arrays.stream(compact.palette()).map(encoder).toList()));
        return compact.palette().length == 1 ? tag : tag.put("data", new Tag.LongArrayTag(compact.indices().words));
    }

    /** Of a tag that keeps the {@link LoadRules}. */
    static <T> PalettedContainer<T> of(Shape shape, CompoundTag tag, Futures.IOFunction<Tag, T> decoder)
            throws IOException {
        List<T> palette = new ArrayList<>();
        for (Tag entry : paletteOf(tag)) {
            palette.add(decoder.apply(entry));
        }
        return new PalettedContainer<>(shape, new Data<>(palette, indicesOf(shape, tag)));
    }

    static List<Tag> paletteOf(CompoundTag tag) {
        return tag.get("palette") instanceof ListTag list ? list.elements() : List.of();
    }

    /** A palette of one entry needs none, and the game ignores any that it has. */
    static PackedInts indicesOf(Shape shape, CompoundTag tag) {
        int bits = shape.bitsFor(paletteOf(tag).size());
        return new PackedInts(
                bits, bits > 0 && tag.get("data") instanceof Tag.LongArrayTag data ? data.value() : new long[0]);
    }

    /** Generators use the same few objects over and over, so identity nearly always settles it. */
    private static <T> int indexOf(T[] palette, T value) {
        for (int index = 0; index < palette.length; index++) {
            if (palette[index] == value) {
                return index;
            }
        }
        return Arrays.asList(palette).indexOf(value);
    }

    private Data<T> grown(Data<T> old, T value) {
        T[] palette = Arrays.copyOf(old.palette(), old.palette().length + 1);
        palette[palette.length - 1] = value;
        int bits = shape.bitsFor(palette.length);
        if (bits == old.indices().bits) {
            return new Data<>(palette, old.indices().copy());
        }
        PackedInts wider = new PackedInts(bits, shape.cells);
        for (int cell = 0; old.indices().bits > 0 && cell < shape.cells; cell++) {
            wider.set(cell, old.indices().get(cell));
        }
        return new Data<>(palette, wider);
    }

    /** Only the values in use, in order of first use, so that equal contents are saved as equal bytes. */
    private Data<T> compacted() {
        Data<T> now = data;
        if (now.palette().length == 1) {
            return now;
        }
        List<T> used = new ArrayList<>();
        int[] renumbered = new int[now.palette().length];
        Arrays.fill(renumbered, -1);
        short[] cells = new short[shape.cells];
        for (int cell = 0; cell < shape.cells; cell++) {
            int index = now.indices().get(cell);
            if (renumbered[index] < 0) {
                renumbered[index] = used.size();
                used.add(now.palette()[index]);
            }
            cells[cell] = (short) renumbered[index];
        }
        PackedInts indices = new PackedInts(shape.bitsFor(used.size()), shape.cells);
        for (int cell = 0; cell < shape.cells; cell++) {
            indices.set(cell, cells[cell]);
        }
        return new Data<>(used, indices);
    }
}
