package chunklab.chunk;

import chunklab.Internal;
import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.pyramid.ChunkStatus;
import chunklab.pyramid.HeightmapKind;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Predicate;

/** What proto chunks and full chunks have in common. */
@Internal
public abstract sealed class ChunkAccess implements ChunkView permits ProtoChunk, LevelChunk {
    final ChunkContents contents;

    ChunkAccess(ChunkContents contents) {
        this.contents = contents;
    }

    @Override
    public ChunkPos pos() {
        return contents.pos;
    }

    @Override
    public ChunkStatus status() {
        return contents.status;
    }

    @Override
    public int minY() {
        return contents.sections.minY();
    }

    @Override
    public int height() {
        return contents.sections.height();
    }

    @Override
    public BlockState block(int x, int y, int z) {
        return contents.sections.block(x, y, z);
    }

    @Override
    public boolean mayContain(int y, Predicate<BlockState> wanted) {
        ChunkSection section = contents.sections.at(y);
        return section == null ? wanted.test(BlockState.AIR) : section.blocks.mayContain(wanted);
    }

    @Override
    public String biome(int x, int y, int z) {
        ChunkSection section = contents.sections.at(y);
        return section == null ? ChunkSection.DEFAULT_BIOME : section.biomes.get(ChunkSection.biomeCell(x, y, z));
    }

    @Override
    public int heightAt(HeightmapKind kind, int x, int z) {
        return contents.sections.heightOf(kind, x, z);
    }

    @Override
    public OptionalInt light(LightKind kind, int x, int y, int z) {
        ChunkSection section = contents.sections.at(y);
        byte[] nibbles = section == null ? null : section.light.get(kind);
        int cell = ChunkSection.blockCell(x, y, z);
        return nibbles == null ? OptionalInt.empty() : OptionalInt.of((nibbles[cell / 2] >> (cell % 2 * 4)) & 15);
    }

    @Override
    public Map<String, CompoundTag> structureStarts() {
        return contents.starts;
    }

    @Override
    public Map<String, List<ChunkPos>> structureReferences() {
        return contents.references;
    }

    /** Whether the light arrays can be used as they are, without lighting the chunk again. */
    public boolean isLightCorrect() {
        return contents.lit && !contents.lightSpoilt;
    }

    /** Notes an edit in or near the chunk. It is then saved as not lit, and lit again when it is next loaded. */
    public void spoilLight() {
        boolean wasTrusted = (contents.lit || contents.savedAsLit) && !contents.lightSpoilt;
        contents.lightSpoilt = true;
        if (wasTrusted) {
            markUnsaved();
        }
    }

    /** Of the game that the chunk was made for. A save keeps it, so that the game still upgrades an older chunk. */
    public int dataVersion() {
        return contents.dataVersion();
    }

    /** Whether it is in the layout of a newer game, which can be read but not written. */
    public boolean isTooNewToSave() {
        return dataVersion() > ChunkSnapshot.DATA_VERSION;
    }

    /**
     * Whether generation can go on from here. It cannot for an old chunk that the game is extending below y = 0: its
     * status is low, but it holds finished blocks, which generating would write over.
     */
    public boolean canBeGeneratedFurther() {
        return !isTooNewToSave() && contents.otherTags.get("below_zero_retrogen") == null;
    }

    /** Whether it has changed since {@link #markSaved}. Only the level knows whether that save reached the disk. */
    public boolean isUnsaved() {
        return contents.unsaved;
    }

    public void markUnsaved() {
        // Reading first spares the terrain step a volatile write for each block.
        if (!contents.unsaved) {
            contents.unsaved = true;
        }
    }

    public void markSaved() {
        contents.unsaved = false;
    }
}
