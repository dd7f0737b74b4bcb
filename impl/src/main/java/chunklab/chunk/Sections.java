package chunklab.chunk;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import chunklab.nbt.CompoundTag;
import chunklab.nbt.Tag;
import chunklab.pyramid.HeightmapKind;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A chunk's sections from the bottom up, with the heightmaps that follow its blocks. */
abstract class Sections implements ChunkView {
    private static final int COLUMNS = 16 * 16;
    private static final ChunkSection BLANK = ChunkSection.blank();

    final int minSection;

    /** Saved sections outside the world's height, which hold only light, to be written back. */
    List<CompoundTag> lightOnlySections = List.of();

    /** Null until something is written there, so that the many chunks with only structure starts stay small. */
    private final AtomicReferenceArray<@Nullable ChunkSection> sections;

    /** For each column, the blocks from the bottom of the world up to and including the top one that counts. */
    private volatile Map<HeightmapKind, PackedInts> heightmaps = Map.of();

    /** Heightmaps that may be wrong after an edit, and are left out of a save. For the server thread. */
    private final Set<HeightmapKind> guessed = EnumSet.noneOf(HeightmapKind.class);

    Sections(WorldHeight height) {
        this.minSection = height.minSection();
        this.sections = new AtomicReferenceArray<>(height.sections());
    }

    Sections(Sections original) {
        this(new WorldHeight(original.minSection, original.sections.length()));
        for (int index = 0; index < sections.length(); index++) {
            ChunkSection section = original.sections.get(index);
            sections.set(index, section == null ? null : section.copy());
        }
        Map<HeightmapKind, PackedInts> copies = new EnumMap<>(HeightmapKind.class);
        original.heightmaps.forEach((kind, heights) -> copies.put(kind, heights.copy()));
        // The game works out a heightmap that a saved chunk lacks.
        copies.keySet().removeAll(original.guessed);
        this.heightmaps = copies;
        this.lightOnlySections = original.lightOnlySections;
    }

    @Override
    public int minY() {
        return minSection * 16;
    }

    @Override
    public int height() {
        return sections.length() * 16;
    }

    boolean contains(int y) {
        return y >= minY() && y < minY() + height();
    }

    /** Only to read. */
    ChunkSection at(int y) {
        return requireNonNullElse(contains(y) ? sections.get((y >> 4) - minSection) : null, BLANK);
    }

    void checkContains(int y) {
        if (!contains(y)) {
            throw new IllegalArgumentException("y " + y + " is outside " + minY() + " to " + (minY() + height() - 1));
        }
    }

    ChunkSection forWriting(int y) {
        checkContains(y);
        int index = (y >> 4) - minSection;
        ChunkSection section = sections.get(index);
        if (section != null) {
            return section;
        }
        sections.compareAndSet(index, null, ChunkSection.blank());
        return requireNonNull(sections.get(index));
    }

    void put(int sectionY, ChunkSection section) {
        sections.set(sectionY - minSection, section);
    }

    @Override
    public BlockState block(int x, int y, int z) {
        return at(y).blocks().get(ChunkSection.blockCell(x, y, z));
    }

    @Override
    public boolean mayContain(int y, Predicate<BlockState> wanted) {
        return at(y).blocks().mayContain(wanted);
    }

    @Override
    public String biome(int x, int y, int z) {
        return at(y).biomes().get(ChunkSection.biomeCell(x, y, z));
    }

    @Override
    public OptionalInt light(LightKind kind, int x, int y, int z) {
        byte[] nibbles = at(y).light().get(kind);
        int cell = ChunkSection.blockCell(x, y, z);
        return nibbles == null ? OptionalInt.empty() : OptionalInt.of((nibbles[cell / 2] >> (cell % 2 * 4)) & 15);
    }

    void putBlock(int x, int y, int z, BlockState state) {
        forWriting(y).blocks().set(ChunkSection.blockCell(x, y, z), state);
        int column = ChunkSection.blockCell(x, 0, z);
        int above = y + 1 - minY();
        Map<HeightmapKind, PackedInts> kept = heightmaps;
        if (kept.isEmpty()) {
            return;
        }
        for (Map.Entry<HeightmapKind, PackedInts> heightmap : kept.entrySet()) {
            HeightmapKind kind = heightmap.getKey();
            PackedInts heights = heightmap.getValue();
            if (above > heights.get(column) && state.countsFor(kind)) {
                heights.set(column, above);
            } else if (above == heights.get(column) && !state.countsFor(kind)) {
                heights.set(column, search(kind, x, y, z));
            }
        }
    }

    /**
     * Called before an edit. The library can tell air from other blocks, but only guesses which of those are solid or
     * leaves. So every heightmap that the edit could move is in doubt, except the one that counts all but air.
     */
    void doubtHeightmapsAt(int x, int y, int z) {
        for (HeightmapKind kind : heightmaps.keySet()) {
            if (kind != HeightmapKind.WORLD_SURFACE && y + 1 >= heightAt(kind, x, z)) {
                guessed.add(kind);
            }
        }
    }

    @Override
    public int heightAt(HeightmapKind kind, int x, int z) {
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
            if (tag.get(kind.name()) instanceof Tag.LongArrayTag saved
                    && saved.value().length == PackedInts.wordsFor(heightBits(), COLUMNS)) {
                read.put(kind, new PackedInts(heightBits(), saved.value().clone()));
            }
        }
        heightmaps = read;
    }

    private int heightBits() {
        return PackedInts.bitsFor(height() + 1);
    }

    /** The top of the highest section that may hold more than air. */
    private int highestBlockY() {
        int y = minY() + height() - 1;
        while (y >= minY() && !mayContain(y, state -> !state.isAir())) {
            y -= 16;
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
