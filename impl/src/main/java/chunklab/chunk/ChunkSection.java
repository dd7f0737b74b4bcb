package chunklab.chunk;

import chunklab.nbt.CompoundTag;
import chunklab.nbt.Tag;
import chunklab.region.Fault;
import java.io.IOException;
import java.util.EnumMap;
import java.util.Map;
import java.util.Set;

/** A cube of 16 blocks. Light arrays are replaced and never changed, so copies share them. */
final class ChunkSection {
    static final String DEFAULT_BIOME = "minecraft:plains";

    private static final CompoundTag NO_TAGS = new CompoundTag();
    private static final Set<String> MODELLED_KEYS =
            Set.of("Y", "block_states", "biomes", LightKind.BLOCK.key, LightKind.SKY.key);

    final PalettedContainer<BlockState> blocks;
    final PalettedContainer<String> biomes;
    final Map<LightKind, byte[]> light = new EnumMap<>(LightKind.class);

    /** What else the saved section held, such as a mod's data, to be written back. Never changed. */
    private final CompoundTag otherTags;

    ChunkSection() {
        this(
                new PalettedContainer<>(PalettedContainer.Shape.BLOCKS, BlockState.AIR),
                new PalettedContainer<>(PalettedContainer.Shape.BIOMES, DEFAULT_BIOME),
                NO_TAGS);
    }

    private ChunkSection(
            PalettedContainer<BlockState> blocks, PalettedContainer<String> biomes, CompoundTag otherTags) {
        this.otherTags = otherTags;
        this.blocks = blocks;
        this.biomes = biomes;
    }

    /** Coordinates are the world's; only their place inside the section counts. */
    static int blockCell(int x, int y, int z) {
        return ((y & 15) << 8) | ((z & 15) << 4) | (x & 15);
    }

    static int biomeCell(int x, int y, int z) {
        return ((y & 12) << 2) | (z & 12) | ((x & 12) >> 2);
    }

    ChunkSection copy() {
        ChunkSection copy = new ChunkSection(blocks.copy(), biomes.copy(), otherTags);
        copy.light.putAll(light);
        return copy;
    }

    CompoundTag toTag(int sectionY) {
        CompoundTag tag = new CompoundTag()
                .putByte("Y", sectionY)
                .put("block_states", blocks.toTag(BlockState::toTag))
                .put("biomes", biomes.toTag(Tag.StringTag::new));
        light.forEach((kind, nibbles) -> tag.put(kind.key, new Tag.ByteArrayTag(nibbles)));
        otherTags.forEach(tag::put);
        return tag;
    }

    static ChunkSection of(CompoundTag tag) throws IOException {
        CompoundTag others = tag.shallowCopy();
        MODELLED_KEYS.forEach(others::remove);
        ChunkSection blank = new ChunkSection();
        ChunkSection section = new ChunkSection(
                tag.get("block_states") instanceof CompoundTag blocks
                        ? PalettedContainer.of(PalettedContainer.Shape.BLOCKS, blocks, BlockState::of)
                        : blank.blocks,
                tag.get("biomes") instanceof CompoundTag biomes
                        ? PalettedContainer.of(PalettedContainer.Shape.BIOMES, biomes, ChunkSection::biome)
                        : blank.biomes,
                others.size() == 0 ? NO_TAGS : others);
        for (LightKind kind : LightKind.values()) {
            if (tag.get(kind.key) instanceof Tag.ByteArrayTag nibbles) {
                section.light.put(kind, nibbles.value());
            }
        }
        return section;
    }

    static String biome(Tag entry) throws IOException {
        if (entry instanceof Tag.StringTag name) {
            return name.value();
        }
        throw Fault.BAD_PALETTE.because("a biome in a palette is not a string");
    }
}
