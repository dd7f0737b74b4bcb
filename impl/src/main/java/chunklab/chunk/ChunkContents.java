package chunklab.chunk;

import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.pyramid.ChunkStatus;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * All that a chunk saves. A {@link ProtoChunk}, the {@link LevelChunk} made from it and its {@link ImposterProtoChunk}
 * share one of these.
 */
final class ChunkContents {
    final ChunkPos pos;
    final Sections sections;

    volatile ChunkStatus status = ChunkStatus.EMPTY;
    volatile boolean unsaved;

    /** Whether the light arrays were ever worked out. */
    volatile boolean lit;

    /** Whether some server would trust the light of the saved chunk that this was read from. */
    volatile boolean savedAsLit;

    /**
     * Whether a block has been edited near enough to change that light. This lasts until the chunk is unloaded: a LIGHT
     * step that read the blocks just before the edit must not mark its stale result as right.
     */
    volatile boolean lightSpoilt;

    // Replaced and never changed, so neighbours and copies may share them.
    volatile Map<String, CompoundTag> starts = Map.of();
    volatile Map<String, List<ChunkPos>> references = Map.of();
    volatile List<CompoundTag> entities = List.of();
    volatile List<CompoundTag> blockEntities = List.of();

    /** The tag that this was read from, less what is modelled here: scheduled ticks and so on, written back. */
    final CompoundTag otherTags;

    /** Sections outside the world's height, which hold only light. */
    final List<CompoundTag> lightOnlySections;

    ChunkContents(ChunkPos pos, Sections sections, CompoundTag otherTags, List<CompoundTag> lightOnlySections) {
        this.pos = pos;
        this.sections = sections;
        this.otherTags = otherTags;
        this.lightOnlySections = lightOnlySections;
    }

    int dataVersion() {
        return otherTags.getInt("DataVersion").orElse(ChunkSnapshot.DATA_VERSION);
    }

    /** A block entity, such as a chest's contents, outlasts a change of its block's properties, but not its block. */
    void setBlock(int x, int y, int z, BlockState state) {
        if (!blockEntities.isEmpty() && !sections.block(x, y, z).name().equals(state.name())) {
            blockEntities = blockEntities.stream()
                    .filter(entity -> !isAt(entity, x, y, z))
                    .toList();
        }
        sections.setBlock(x, y, z, state);
    }

    private static boolean isAt(CompoundTag blockEntity, int x, int y, int z) {
        return blockEntity.getInt("y").equals(Optional.of(y))
                && (blockEntity.getInt("x").orElse(0) & 15) == (x & 15)
                && (blockEntity.getInt("z").orElse(0) & 15) == (z & 15);
    }

    ChunkContents copy() {
        ChunkContents copy = new ChunkContents(pos, sections.copy(), otherTags, lightOnlySections);
        copy.status = status;
        copy.lit = lit && !lightSpoilt;
        copy.starts = starts;
        copy.references = references;
        copy.entities = entities;
        copy.blockEntities = blockEntities;
        return copy;
    }
}
