package chunklab.chunk;

import chunklab.Internal;
import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.pyramid.ChunkStatus;
import chunklab.pyramid.ChunkStep;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A chunk in memory, from EMPTY to FULL. Steps write to it through a {@code WorldGenRegion}, which polices them. Once
 * it is FULL it belongs to the server thread, which {@linkplain #edit edits} it.
 *
 * <p>The game has three classes for this: a proto chunk, the level chunk that is made from it, and an imposter that
 * shows the second to its neighbours' steps and drops their writes. Here the status says which of them it is.
 */
@Internal
public final class ChunkAccess extends Sections {
    private final ChunkPos pos;
    private volatile boolean unsaved;
    private boolean lightWasSet;

    volatile ChunkStatus status = ChunkStatus.EMPTY;

    /** Whether the light arrays were ever worked out. */
    volatile boolean lit;

    /** Whether some server would trust the light of the saved chunk that this was read from. */
    volatile boolean savedAsLit;

    /**
     * Whether a block has been edited near enough to change that light. This lasts until the chunk is unloaded: a LIGHT
     * step that read the blocks just before the edit must not mark its stale result as right.
     */
    private volatile boolean lightSpoilt;

    // Replaced and never changed, so neighbours and copies may share them.
    volatile Map<String, CompoundTag> starts = Map.of();
    volatile Map<String, List<ChunkPos>> references = Map.of();
    volatile List<CompoundTag> entities = List.of();
    volatile List<CompoundTag> blockEntities = List.of();

    /** The tag that this was read from, less what is modelled here: scheduled ticks and so on, written back. */
    CompoundTag otherTags = new CompoundTag();

    public ChunkAccess(ChunkPos pos, WorldHeight height) {
        super(height);
        this.pos = pos;
    }

    /** A copy of all that a save writes. */
    ChunkAccess(ChunkAccess original) {
        super(original);
        this.pos = original.pos;
        this.status = original.status;
        this.lit = original.isLightCorrect();
        this.starts = original.starts;
        this.references = original.references;
        this.entities = original.entities;
        this.blockEntities = original.blockEntities;
        this.otherTags = original.otherTags;
    }

    @Override
    public ChunkPos pos() {
        return pos;
    }

    @Override
    public ChunkStatus status() {
        return status;
    }

    @Override
    public Map<String, CompoundTag> structureStarts() {
        return starts;
    }

    @Override
    public Map<String, List<ChunkPos>> structureReferences() {
        return references;
    }

    /** A step's write. Says whether the block was set: outside the world's height, or in a FULL chunk, it is not. */
    public boolean setBlock(int x, int y, int z, BlockState state) {
        if (status == ChunkStatus.FULL || !contains(y)) {
            return false;
        }
        replaceBlock(x, y, z, state);
        if (lit) {
            lit = false;
        }
        return true;
    }

    /** Sets a block in a FULL chunk, and returns the old one. Light is not updated: see {@link #spoilLight}. */
    public BlockState edit(int x, int y, int z, BlockState state) {
        BlockState old = block(x, y, z);
        checkContains(y);
        if (!old.equals(state)) {
            doubtHeightmapsAt(x, y, z);
            replaceBlock(x, y, z, state);
            spoilLight();
        }
        return old;
    }

    /** A block entity, such as a chest's contents, outlasts a change of its block's properties, but not its block. */
    private void replaceBlock(int x, int y, int z, BlockState state) {
        if (!blockEntities.isEmpty() && !block(x, y, z).name().equals(state.name())) {
            blockEntities = blockEntities.stream()
                    .filter(entity -> !isAt(entity, x, y, z))
                    .toList();
        }
        putBlock(x, y, z, state);
        markUnsaved();
    }

    private static boolean isAt(CompoundTag blockEntity, int x, int y, int z) {
        return blockEntity.getInt("y").equals(Optional.of(y))
                && (blockEntity.getInt("x").orElse(0) & 15) == (x & 15)
                && (blockEntity.getInt("z").orElse(0) & 15) == (z & 15);
    }

    /** Sets the biome of the cube of 4 blocks that holds this one. */
    public void setBiome(int x, int y, int z, String biome) {
        forWriting(y).biomes().set(ChunkSection.biomeCell(x, y, z), biome);
        markUnsaved();
    }

    public void setLight(LightKind kind, int y, byte @Nullable [] nibbles) {
        if (nibbles != null && nibbles.length != LightKind.BYTES) {
            throw new IllegalArgumentException(
                    "a light array has " + LightKind.BYTES + " bytes, not " + nibbles.length);
        }
        forWriting(y).light().compute(kind, (unused, old) -> nibbles);
        lightWasSet = true;
        markUnsaved();
    }

    public void putStructureStart(String id, CompoundTag start) {
        starts = with(starts, id, start);
        markUnsaved();
    }

    public void putStructureReferences(String id, List<ChunkPos> chunks) {
        references = with(references, id, List.copyOf(chunks));
        markUnsaved();
    }

    private static <V> Map<String, V> with(Map<String, V> map, String key, V value) {
        Map<String, V> copy = new TreeMap<>(map);
        copy.put(key, value);
        return Collections.unmodifiableMap(copy);
    }

    /** The entities that generation or an old save left in the chunk. A FULL chunk's belong in the entity store. */
    public List<CompoundTag> entities() {
        return entities;
    }

    public void setEntities(List<CompoundTag> entities) {
        this.entities = entities;
        markUnsaved();
    }

    /**
     * Records that a step's body has run. A status never goes back: a finished chunk may be lit again. A LIGHT step that
     * has not called {@link #setLight} has lit nothing.
     */
    public void finish(ChunkStep step) {
        if (step.writeRadius() >= 0) {
            prime(step.status().heightmapsAfter());
        }
        if (step.status() == ChunkStatus.LIGHT && lightWasSet) {
            lit = true;
            markUnsaved();
        }
        if (!status.isOrAfter(step.status())) {
            status = step.status();
            markUnsaved();
        }
    }

    /** Whether the light arrays can be used as they are, without lighting the chunk again. */
    public boolean isLightCorrect() {
        return lit && !lightSpoilt;
    }

    /** Notes an edit in or near the chunk. It is then saved as not lit, and lit again when it is next loaded. */
    public void spoilLight() {
        boolean wasTrusted = (lit || savedAsLit) && !lightSpoilt;
        lightSpoilt = true;
        if (wasTrusted) {
            markUnsaved();
        }
    }

    /** Of the game that the chunk was made for. A save keeps it, so that the game still upgrades an older chunk. */
    public int dataVersion() {
        return otherTags.getInt("DataVersion").orElse(ChunkSnapshot.DATA_VERSION);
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
        return !isTooNewToSave() && otherTags.get("below_zero_retrogen") == null;
    }

    /** Whether it has changed since {@link #markSaved}. Only the level knows whether that save reached the disk. */
    public boolean isUnsaved() {
        return unsaved;
    }

    private void markUnsaved() {
        // Reading first spares the terrain step a volatile write for each block.
        if (!unsaved) {
            unsaved = true;
        }
    }

    public void markSaved() {
        unsaved = false;
    }
}
