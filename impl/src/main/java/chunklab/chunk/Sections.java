package chunklab.chunk;

import static java.util.Objects.requireNonNull;

import chunklab.nbt.CompoundTag;
import chunklab.nbt.Tag;
import chunklab.pyramid.HeightmapKind;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A chunk's sections from the bottom up, with the heightmaps that follow its blocks. */
final class Sections {
    private static final int COLUMNS = 16 * 16;

    final int minSection;

    /** Null until something is written there, so that the many chunks with only structure starts stay small. */
    private final AtomicReferenceArray<@Nullable ChunkSection> sections;

    /** For each column, the blocks from the bottom of the world up to and including the top one that counts. */
    private volatile Map<HeightmapKind, PackedInts> heightmaps = Map.of();

    /** Heightmaps that may be wrong after an edit, and are left out of a save. The set is replaced, never changed. */
    private volatile Set<HeightmapKind> guessed = Set.of();

    Sections(WorldHeight height) {
        this.minSection = height.minSection();
        this.sections = new AtomicReferenceArray<>(height.sections());
    }

    int minY() {
        return minSection * 16;
    }

    int height() {
        return sections.length() * 16;
    }

    boolean contains(int y) {
        return y >= minY() && y < minY() + height();
    }

    @Nullable
    ChunkSection at(int y) {
        return contains(y) ? sections.get((y >> 4) - minSection) : null;
    }

    ChunkSection forWriting(int y) {
        if (!contains(y)) {
            throw new IllegalArgumentException("y " + y + " is outside " + minY() + " to " + (minY() + height() - 1));
        }
        int index = (y >> 4) - minSection;
        if (sections.get(index) == null) {
            sections.compareAndSet(index, null, new ChunkSection());
        }
        return requireNonNull(sections.get(index));
    }

    void put(int sectionY, ChunkSection section) {
        sections.set(sectionY - minSection, section);
    }

    BlockState block(int x, int y, int z) {
        ChunkSection section = at(y);
        return section == null ? BlockState.AIR : section.blocks.get(ChunkSection.blockCell(x, y, z));
    }

    void setBlock(int x, int y, int z, BlockState state) {
        forWriting(y).blocks.set(ChunkSection.blockCell(x, y, z), state);
        int column = ChunkSection.blockCell(x, 0, z);
        int above = y + 1 - minY();
        heightmaps.forEach((kind, heights) -> {
            if (above > heights.get(column) && state.countsFor(kind)) {
                heights.set(column, above);
            } else if (above == heights.get(column) && !state.countsFor(kind)) {
                heights.set(column, search(kind, x, y, z));
            }
        });
    }

    /**
     * Called before an edit. The library can tell air from other blocks, but only guesses which of those are solid or
     * leaves. So every heightmap that the edit could move is in doubt, except the one that counts all but air.
     */
    void doubtHeightmapsAt(int x, int y, int z) {
        heightmaps.forEach((kind, heights) -> {
            if (kind != HeightmapKind.WORLD_SURFACE && !guessed.contains(kind) && y + 1 >= heightOf(kind, x, z)) {
                guessed = Set.copyOf(
                        Stream.concat(guessed.stream(), Stream.of(kind)).toList());
            }
        });
    }

    int heightOf(HeightmapKind kind, int x, int z) {
        PackedInts heights = heightmaps.get(kind);
        return minY()
                + (heights != null
                        ? heights.get(ChunkSection.blockCell(x, 0, z))
                        : search(kind, x, highestBlockY(), z));
    }

    /** Keeps exactly these heightmaps from now on, working out those that are new. A chunk of air needs none. */
    void prime(List<HeightmapKind> kinds) {
        int top = highestBlockY();
        if (top < minY()) {
            return;
        }
        Map<HeightmapKind, PackedInts> primed = new EnumMap<>(HeightmapKind.class);
        for (HeightmapKind kind : kinds) {
            PackedInts heights = heightmaps.get(kind);
            if (heights == null) {
                heights = new PackedInts(heightBits(), COLUMNS);
                for (int column = 0; column < COLUMNS; column++) {
                    heights.set(column, search(kind, column & 15, top, column >> 4));
                }
            }
            primed.put(kind, heights);
        }
        heightmaps = primed;
    }

    CompoundTag heightmapsTag() {
        CompoundTag tag = new CompoundTag();
        heightmaps.forEach((kind, heights) -> tag.put(kind.name(), new Tag.LongArrayTag(heights.words)));
        return tag;
    }

    /** A heightmap of the wrong size is ignored, since it can be worked out from the blocks. */
    void readHeightmaps(CompoundTag tag) {
        Map<HeightmapKind, PackedInts> read = new EnumMap<>(HeightmapKind.class);
        for (HeightmapKind kind : HeightmapKind.values()) {
            PackedInts heights = new PackedInts(heightBits(), COLUMNS);
            if (tag.get(kind.name()) instanceof Tag.LongArrayTag saved
                    && saved.value().length == heights.words.length) {
                System.arraycopy(saved.value(), 0, heights.words, 0, heights.words.length);
                read.put(kind, heights);
            }
        }
        heightmaps = read;
    }

    Sections copy() {
        Sections copy = new Sections(new WorldHeight(minSection, sections.length()));
        for (int index = 0; index < sections.length(); index++) {
            ChunkSection section = sections.get(index);
            copy.sections.set(index, section == null ? null : section.copy());
        }
        Map<HeightmapKind, PackedInts> cloned = new EnumMap<>(HeightmapKind.class);
        heightmaps.forEach((kind, heights) -> cloned.put(kind, heights.copy()));
        // The game works out a heightmap that a saved chunk lacks.
        cloned.keySet().removeAll(guessed);
        copy.heightmaps = cloned;
        return copy;
    }

    private int heightBits() {
        return PackedInts.bitsFor(height() + 1);
    }

    /** The top of the highest section that may hold more than air. */
    private int highestBlockY() {
        int y = minY() + height() - 1;
        for (ChunkSection section; y >= minY(); y -= 16) {
            if ((section = at(y)) != null && section.blocks.mayContain(state -> !state.isAir())) {
                break;
            }
        }
        return y;
    }

    private int search(HeightmapKind kind, int x, int fromY, int z) {
        int y = fromY;
        while (y >= minY() && !block(x, y, z).countsFor(kind)) {
            y--;
        }
        return y + 1 - minY();
    }
}
