package chunklab.worlds.repair;

import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.ListTag;
import chunklab.nbt.Tag;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A world of two regions in all three stores. It remembers every version that it has saved. */
final class PlayedWorld {
    static final List<String> STORES = List.of("region", "entities", "poi");
    static final List<ChunkPos> CHUNKS = IntStream.range(0, 12)
            .mapToObj(number -> new ChunkPos(28 + number % 6, 9 * (number / 6)))
            .toList();
    static final int VERSION = 3955;

    /** By names such as {@code region/r.0.0.mca}. */
    final Map<String, PlayedRegion> regions = new TreeMap<>();

    private final long seed;
    private final Map<Integer, ChunkPos> entities = new TreeMap<>();
    private int tick;

    PlayedWorld(long seed) {
        this.seed = seed;
    }

    /** Every chunk has terrain, every other one an entity, and every third a bed. */
    static PlayedWorld settled(long seed) {
        PlayedWorld world = new PlayedWorld(seed);
        for (int number = 0; number < CHUNKS.size(); number++) {
            world.saveTerrain(CHUNKS.get(number), 0);
            if (number % 2 == 0) {
                world.move(number / 2, CHUNKS.get(number));
            }
            if (number % 3 == 0) {
                world.savePoints(CHUNKS.get(number));
            }
        }
        return world;
    }

    static String nameOf(String store, ChunkPos chunk) {
        return store + "/" + chunk.region().fileName();
    }

    /** Its blocks depend on the seed and the place alone. So many bytes more do not compress. */
    CompoundTag terrain(ChunkPos chunk, int padding) {
        Random land = new Random(seed * 31 + chunk.key());
        CompoundTag blocks = new CompoundTag()
                .put("palette", ListTag.of(List.of(block("stone"), block("dirt"))))
                .put(
                        "data",
                        new Tag.LongArrayTag(
                                land.longs(256).map(bits -> bits & 0x11).toArray()));
        CompoundTag biomes =
                new CompoundTag().put("palette", ListTag.of(List.of(new Tag.StringTag("test:biome" + seed))));
        byte[] filler = new byte[padding];
        new Random(tick).nextBytes(filler);
        return new CompoundTag()
                .putInt("DataVersion", VERSION)
                .putInt("xPos", chunk.x())
                .putInt("zPos", chunk.z())
                .putString("Status", "minecraft:full")
                .put("LastUpdate", new Tag.LongTag(tick))
                .put(
                        "sections",
                        ListTag.of(List.of(new CompoundTag()
                                .putByte("Y", 0)
                                .put("block_states", blocks)
                                .put("biomes", biomes))))
                .put("filler", new Tag.ByteArrayTag(filler));
    }

    PlayedWorld saveTerrain(ChunkPos chunk, int padding) {
        tick++;
        return save("region", chunk, terrain(chunk, padding));
    }

    PlayedWorld savePoints(ChunkPos chunk) {
        CompoundTag bed = new CompoundTag()
                .putString("type", "minecraft:home")
                .putInt("free_tickets", ++tick)
                .put("pos", new Tag.IntArrayTag(new int[] {16 * chunk.x(), 8, 16 * chunk.z()}));
        CompoundTag section = new CompoundTag().putByte("Valid", 1).put("Records", ListTag.of(List.of(bed)));
        return save(
                "poi",
                chunk,
                new CompoundTag().putInt("DataVersion", VERSION).put("Sections", new CompoundTag().put("0", section)));
    }

    /** The chunk that it leaves is saved too, or deleted if it was the last there. */
    PlayedWorld move(int entity, ChunkPos to) {
        ChunkPos from = entities.put(entity, to);
        saveEntities(to);
        return from == null || from.equals(to) ? this : saveEntities(from);
    }

    PlayedWorld kill(int entity) {
        ChunkPos at = entities.remove(entity);
        return at == null ? this : saveEntities(at);
    }

    PlayedWorld save(String store, ChunkPos chunk, CompoundTag nbt) {
        regionOf(store, chunk).save(chunk, nbt, time());
        return this;
    }

    PlayedRegion regionOf(String store, ChunkPos chunk) {
        return regions.computeIfAbsent(nameOf(store, chunk), first -> new PlayedRegion());
    }

    /** Its region files, by name. */
    Map<String, byte[]> files() {
        Map<String, byte[]> files = new TreeMap<>();
        regions.forEach((name, region) -> files.put(name, region.file()));
        return files;
    }

    Path writeTo(Path folder) throws IOException {
        return write(files(), folder);
    }

    Path write(Map<String, byte[]> files, Path folder) throws IOException {
        for (Map.Entry<String, byte[]> file : files.entrySet()) {
            OnDisk.write(folder.resolve(file.getKey()), file.getValue());
        }
        OnDisk.writeDat(folder.resolve("level.dat"), levelDat());
        return folder;
    }

    CompoundTag levelDat() {
        CompoundTag settings =
                new CompoundTag().put("seed", new Tag.LongTag(seed)).put("dimensions", new CompoundTag());
        return new CompoundTag()
                .put(
                        "Data",
                        new CompoundTag()
                                .putInt("DataVersion", VERSION)
                                .put("Time", new Tag.LongTag(tick))
                                .put("WorldGenSettings", settings));
    }

    static CompoundTag entity(int id, ChunkPos at) {
        List<Tag.DoubleTag> pos = Stream.of(16.0 * at.x() + 8, 64.0, 16.0 * at.z() + 8)
                .map(Tag.DoubleTag::new)
                .toList();
        return new CompoundTag()
                .putString("id", "minecraft:pig")
                .put("UUID", new Tag.IntArrayTag(new int[] {0, 0, 0, id}))
                .put("Pos", ListTag.of(pos));
    }

    static CompoundTag entities(ChunkPos chunk, List<CompoundTag> all) {
        return new CompoundTag()
                .putInt("DataVersion", VERSION)
                .put("Position", new Tag.IntArrayTag(new int[] {chunk.x(), chunk.z()}))
                .put("Entities", ListTag.of(all));
    }

    private PlayedWorld saveEntities(ChunkPos chunk) {
        tick++;
        List<CompoundTag> here = entities.keySet().stream()
                .filter(id -> entities.get(id).equals(chunk))
                .map(id -> entity(id, chunk).putInt("Age", tick))
                .toList();
        if (here.isEmpty()) {
            regionOf("entities", chunk).delete(chunk, time());
            return this;
        }
        return save("entities", chunk, entities(chunk, here));
    }

    private int time() {
        return 1_700_000_000 + 60 * tick;
    }

    private static CompoundTag block(String name) {
        return new CompoundTag().putString("Name", "minecraft:" + name);
    }
}
