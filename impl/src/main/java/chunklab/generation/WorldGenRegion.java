package chunklab.generation;

import static java.util.Objects.requireNonNull;

import chunklab.chunk.BlockState;
import chunklab.chunk.ChunkAccess;
import chunklab.chunk.LightKind;
import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.pyramid.ChunkStatus;
import chunklab.pyramid.ChunkStep;
import chunklab.pyramid.HeightmapKind;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one running step may see and change. It has nothing to do with a region file. Coordinates are the world's, in
 * blocks. The step's <em>write zone</em> is the chunks within its write radius.
 *
 * <p>A read that the step's dependencies do not cover is a bug in the pyramid, and throws IllegalStateException. A read
 * or write that is merely outside the write zone is a bug in a feature: it is reported once, and generation goes on.
 * Another step may be writing what such a read finds, so it gets each block old or new, and may differ from run to run.
 */
public final class WorldGenRegion {
    private final ChunkStep step;
    private final ChunkAccess own;
    private final ChunkPos centre;
    private final StepRunner runner;
    private final int reservedRadius;
    private String currentlyGenerating;
    private boolean warnedOfRead;
    private boolean warnedOfWrite;

    WorldGenRegion(StepRunner runner, ChunkAccess own, int reservedRadius) {
        this.runner = runner;
        this.step = runner.step();
        this.own = own;
        this.centre = own.pos();
        this.reservedRadius = reservedRadius;
        this.currentlyGenerating = step.status().name();
    }

    public ChunkStep step() {
        return step;
    }

    public ChunkPos centre() {
        return centre;
    }

    public int minY() {
        return own.minY();
    }

    public int height() {
        return own.height();
    }

    /** Names the feature being placed, for warnings. */
    public void setCurrentlyGenerating(String feature) {
        currentlyGenerating = feature;
        warnedOfRead = false;
        warnedOfWrite = false;
    }

    public Map<String, CompoundTag> structureStarts(ChunkPos chunk) {
        return chunk(chunk.x(), chunk.z(), ChunkStatus.STRUCTURE_STARTS).structureStarts();
    }

    public Map<String, List<ChunkPos>> structureReferences(ChunkPos chunk) {
        return chunk(chunk.x(), chunk.z(), ChunkStatus.STRUCTURE_REFERENCES).structureReferences();
    }

    public String biome(int x, int y, int z) {
        return chunk(x >> 4, z >> 4, ChunkStatus.BIOMES).biome(x, y, z);
    }

    public BlockState block(int x, int y, int z) {
        return blocksAt(x, z).block(x, y, z);
    }

    /** See {@link chunklab.chunk.ChunkView#mayContain}. */
    public boolean mayContain(int x, int y, int z, Predicate<BlockState> wanted) {
        return blocksAt(x, z).mayContain(y, wanted);
    }

    /** See {@link chunklab.chunk.ChunkView#heightAt}. */
    public int heightAt(HeightmapKind kind, int x, int z) {
        return blocksAt(x, z).heightAt(kind, x, z);
    }

    /**
     * Says whether the block was set. A write outside the write zone or the world, or into a FULL chunk, is dropped.
     */
    public boolean setBlock(int x, int y, int z, BlockState state) {
        if (distanceTo(x >> 4, z >> 4) <= step.writeRadius()) {
            return blocksAt(x, z).setBlock(x, y, z, state);
        }
        if (!warnedOfWrite) {
            warnedOfWrite = true;
            warn("tried to write to", x, z);
        }
        return false;
    }

    /** For the step's own chunk, like all the setters below; x and z are taken modulo 16. */
    public void setBiome(int x, int y, int z, String biome) {
        ownDuring(ChunkStatus.BIOMES).setBiome(x, y, z, biome);
    }

    public void putStructureStart(String id, CompoundTag start) {
        ownDuring(ChunkStatus.STRUCTURE_STARTS).putStructureStart(id, start);
    }

    public void putStructureReferences(String id, List<ChunkPos> starts) {
        ownDuring(ChunkStatus.STRUCTURE_REFERENCES).putStructureReferences(id, starts);
    }

    /** Takes over the array as the light of the section around {@code y}; null removes it. */
    public void setLight(LightKind kind, int y, byte @Nullable [] nibbles) {
        ownDuring(ChunkStatus.LIGHT).setLight(kind, y, nibbles);
    }

    public void addEntity(CompoundTag entity) {
        own.setEntities(
                Stream.concat(own.entities().stream(), Stream.of(entity)).toList());
    }

    /** Neighbours read biomes, structures and light without a lock, so only the one step may change each. */
    private ChunkAccess ownDuring(ChunkStatus only) {
        if (step.status() != only) {
            throw new IllegalStateException(this + " tried to change what only " + only + " may");
        }
        return own;
    }

    private ChunkAccess blocksAt(int x, int z) {
        int distance = distanceTo(x >> 4, z >> 4);
        ChunkAccess chunk = distance == 0 ? own : chunk(x >> 4, z >> 4, ChunkStatus.EMPTY);
        boolean outside = distance > reservedRadius || (step.writeRadius() >= 0 && distance > step.writeRadius());
        if (outside && !warnedOfRead) {
            warnedOfRead = true;
            warn("read", x, z);
        }
        return chunk;
    }

    private ChunkAccess chunk(int chunkX, int chunkZ, ChunkStatus needed) {
        int distance = distanceTo(chunkX, chunkZ);
        List<ChunkStatus> guaranteed = step.directDependencies();
        if (distance >= guaranteed.size() || !guaranteed.get(distance).isOrAfter(needed)) {
            throw new IllegalStateException(this + " asked for chunk " + new ChunkPos(chunkX, chunkZ) + " at " + needed
                    + ", but at distance " + distance + " it is sure of "
                    + (distance < guaranteed.size() ? guaranteed.get(distance) : "nothing") + "; it depends on "
                    + guaranteed);
        }
        return distance == 0
                ? own
                : requireNonNull(runner.task().claimedAt(chunkX, chunkZ).chunk());
    }

    private int distanceTo(int chunkX, int chunkZ) {
        return Math.max(Math.abs(chunkX - centre.x()), Math.abs(chunkZ - centre.z()));
    }

    private void warn(String did, int x, int z) {
        String problem = did + " chunk " + ChunkPos.ofBlock(x, z) + ", outside the write zone of " + this;
        runner.pipeline().map.onWarning(currentlyGenerating + " " + problem);
    }

    @Override
    public String toString() {
        return step.status() + " of chunk " + centre;
    }
}
