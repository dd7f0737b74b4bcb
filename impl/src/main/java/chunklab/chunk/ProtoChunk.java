package chunklab.chunk;

import chunklab.Internal;
import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.pyramid.ChunkStatus;
import chunklab.pyramid.ChunkStep;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A chunk that is being generated. Steps write to it through a {@code WorldGenRegion}, which polices them. */
@Internal
public sealed class ProtoChunk extends ChunkAccess permits ImposterProtoChunk {
    private boolean lightWasSet;

    public ProtoChunk(ChunkPos pos, WorldHeight height) {
        super(new ChunkContents(pos, new Sections(height), new CompoundTag(), List.of()));
    }

    ProtoChunk(ChunkContents contents) {
        super(contents);
    }

    /** Says whether the block was set: outside the world's height it is not. */
    public boolean setBlock(int x, int y, int z, BlockState state) {
        if (!contents.sections.contains(y)) {
            return false;
        }
        contents.setBlock(x, y, z, state);
        if (contents.lit) {
            contents.lit = false;
        }
        markUnsaved();
        return true;
    }

    /** Sets the biome of the cube of 4 blocks that holds this one. */
    public void setBiome(int x, int y, int z, String biome) {
        contents.sections.forWriting(y).biomes.set(ChunkSection.biomeCell(x, y, z), biome);
        markUnsaved();
    }

    /** Takes over the array as the light of the section around {@code y}; null removes it. */
    public void setLight(LightKind kind, int y, byte @Nullable [] nibbles) {
        if (nibbles != null && nibbles.length != LightKind.BYTES) {
            throw new IllegalArgumentException(
                    "a light array has " + LightKind.BYTES + " bytes, not " + nibbles.length);
        }
        contents.sections.forWriting(y).light.compute(kind, (unused, old) -> nibbles);
        lightWasSet = true;
        markUnsaved();
    }

    public void putStructureStart(String id, CompoundTag start) {
        contents.starts = with(contents.starts, id, start);
        markUnsaved();
    }

    public void putStructureReferences(String id, List<ChunkPos> starts) {
        contents.references = with(contents.references, id, List.copyOf(starts));
        markUnsaved();
    }

    public void addEntity(CompoundTag entity) {
        contents.entities =
                Stream.concat(contents.entities.stream(), Stream.of(entity)).toList();
        markUnsaved();
    }

    /**
     * Records that a step's body has run. A status never goes back: a finished chunk may be lit again. A LIGHT step that
     * has not called {@link #setLight} has lit nothing.
     */
    public void finish(ChunkStep step) {
        if (step.writeRadius() >= 0) {
            contents.sections.prime(step.status().heightmapsAfter());
        }
        if (step.status() == ChunkStatus.LIGHT && lightWasSet) {
            contents.lit = true;
            markUnsaved();
        }
        if (!contents.status.isOrAfter(step.status())) {
            contents.status = step.status();
            markUnsaved();
        }
    }

    /** The full chunk, which shares this one's sections. From here on, only that may be written to. */
    public LevelChunk promote() {
        contents.status = ChunkStatus.FULL;
        markUnsaved();
        return new LevelChunk(contents);
    }

    private static <V> Map<String, V> with(Map<String, V> map, String key, V value) {
        Map<String, V> copy = new TreeMap<>(map);
        copy.put(key, value);
        return Collections.unmodifiableMap(copy);
    }
}
