package chunklab.chunk;

import chunklab.nbt.CompoundTag;
import chunklab.nbt.Tag;
import chunklab.region.Fault;
import java.io.IOException;
import java.util.EnumMap;
import java.util.Map;
import java.util.Set;

/**
 * A cube of 16 blocks.
 *
 * @param light its arrays are replaced and never changed, so copies share them
 * @param otherTags what else the saved section held, such as a mod's data, to be written back; never changed
 */
record ChunkSection(
        PalettedContainer<BlockState> blocks,
        PalettedContainer<String> biomes,
        Map<LightKind, byte[]> light,
        CompoundTag otherTags) {
    private static final CompoundTag NO_TAGS = new CompoundTag();
    private static final Set<String> MODELLED_KEYS =
            Set.of("Y", "block_states", "biomes", LightKind.BLOCK.key, LightKind.SKY.key);

    static ChunkSection blank() {
        return new ChunkSection(
                new PalettedContainer<>(PalettedContainer.Shape.BLOCKS, BlockState.AIR),
                new PalettedContainer<>(PalettedContainer.Shape.BIOMES, "minecraft:plains"),
                new EnumMap<>(LightKind.class),
                NO_TAGS);
    }

    /** Coordinates are the world's; only their place inside the section counts. */
    static int blockCell(int x, int y, int z) {
        return ((y & 15) << 8) | ((z & 15) << 4) | (x & 15);
    }

    static int biomeCell(int x, int y, int z) {
        return ((y & 12) << 2) | (z & 12) | ((x & 12) >> 2);
    }

    ChunkSection copy() {
        return new ChunkSection(blocks.copy(), biomes.copy(), new EnumMap<>(light), otherTags);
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
        ChunkSection blank = blank();
        ChunkSection section = new ChunkSection(
                tag.get("block_states") instanceof CompoundTag blocks
                        ? PalettedContainer.of(PalettedContainer.Shape.BLOCKS, blocks, BlockState::of)
                        : blank.blocks,
                tag.get("biomes") instanceof CompoundTag biomes
                        ? PalettedContainer.of(PalettedContainer.Shape.BIOMES, biomes, ChunkSection::biome)
                        : blank.biomes,
                blank.light,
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
