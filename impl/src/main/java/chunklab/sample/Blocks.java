package chunklab.sample;

import static java.util.Objects.requireNonNull;

import chunklab.chunk.BlockState;
import chunklab.generation.WorldGenRegion;
import chunklab.pyramid.HeightmapKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The sample's blocks, and the rule that makes its features commute.
 *
 * <p>Every block is ground, open space or liquid, and has a rank. A feature may only replace a block with one of the
 * same class and a higher rank. So each cell ends as the highest-ranked block that any feature offered it, in whatever
 * order they came; and its class, which is all that features and light ever look at, stays as the terrain left it.
 */
final class Blocks {
    enum Matter {
        GROUND,
        OPEN,
        LIQUID
    }

    private record Entry(Matter matter, int rank) {}

    private static final Map<BlockState, Entry> ENTRIES = new HashMap<>();

    /** Blocks that someone else put there are left alone. */
    private static final Entry FOREIGN = new Entry(Matter.GROUND, Integer.MAX_VALUE);

    static final BlockState STONE = ground("stone");
    static final BlockState DEEPSLATE = ground("deepslate", "axis", "y");
    static final BlockState TUFF = ground("tuff");
    static final BlockState GRANITE = ground("granite");
    static final BlockState DIORITE = ground("diorite");
    static final BlockState ANDESITE = ground("andesite");
    static final BlockState GRAVEL = ground("gravel");
    static final BlockState DIRT = ground("dirt");
    static final Ore COAL = ore("coal");
    static final Ore COPPER = ore("copper");
    static final Ore IRON = ore("iron");
    static final Ore LAPIS = ore("lapis");
    static final Ore GOLD = ore("gold");
    static final Ore REDSTONE = ore("redstone", "lit", "false");
    static final Ore DIAMOND = ore("diamond");
    static final BlockState SAND = ground("sand");
    static final BlockState GRASS_BLOCK = ground("grass_block", "snowy", "false");
    static final BlockState COBBLESTONE = ground("cobblestone");
    static final BlockState GLOWSTONE = ground("glowstone");
    static final BlockState BEDROCK = ground("bedrock");

    static final BlockState WATER = define(Matter.LIQUID, "water", "level", "0");
    static final BlockState LAVA = define(Matter.LIQUID, "lava", "level", "0");

    static final BlockState AIR = open("air");
    static final BlockState SHORT_GRASS = open("short_grass");
    static final BlockState POPPY = open("poppy");
    static final List<BlockState> LICHEN =
            Stream.of("down", "up").map(Blocks::lichen).toList();
    static final Tree OAK = tree("oak");
    static final Tree BIRCH = tree("birch");
    static final BlockState STONE_BRICKS = open("stone_bricks");
    static final BlockState BELL = open("bell", "attachment", "floor", "facing", "north", "powered", "false");

    record Ore(BlockState inStone, BlockState inDeepslate) {}

    /** Leaves by their distance from the trunk, from 1. */
    record Tree(List<BlockState> leaves, BlockState log) {}

    private Blocks() {}

    static Matter matterAt(WorldGenRegion region, int x, int y, int z) {
        return ENTRIES.getOrDefault(region.block(x, y, z), FOREIGN).matter();
    }

    static boolean isForeign(BlockState state) {
        return !ENTRIES.containsKey(state);
    }

    /** Only the terrain places these, and they outrank all that features do. */
    static boolean shines(BlockState state) {
        return state.equals(LAVA) || state.equals(GLOWSTONE);
    }

    /** The y of the first open cell above the terrain, whatever has been built there since. */
    static int aboveTerrain(WorldGenRegion region, int x, int z) {
        int y = region.heightAt(HeightmapKind.WORLD_SURFACE, x, z);
        while (y > region.minY() && matterAt(region, x, y - 1, z) == Matter.OPEN) {
            y--;
        }
        return y;
    }

    /** The only way in which features write. */
    static void offer(WorldGenRegion region, int x, int y, int z, BlockState state) {
        Entry offered = requireNonNull(ENTRIES.get(state));
        Entry present = ENTRIES.getOrDefault(region.block(x, y, z), FOREIGN);
        if (offered.matter() == present.matter() && offered.rank() > present.rank()) {
            region.setBlock(x, y, z, state);
        }
    }

    private static Ore ore(String metal, String... properties) {
        return new Ore(ground(metal + "_ore", properties), ground("deepslate_" + metal + "_ore", properties));
    }

    private static Tree tree(String wood) {
        List<BlockState> leaves = new ArrayList<>();
        for (int distance = 5; distance >= 1; distance--) {
            leaves.add(
                    0,
                    open(wood + "_leaves", "distance", "" + distance, "persistent", "false", "waterlogged", "false"));
        }
        return new Tree(leaves, open(wood + "_log", "axis", "y"));
    }

    private static BlockState lichen(String face) {
        return open(
                "glow_lichen",
                Stream.of("down", "up", "north", "south", "east", "west", "waterlogged")
                        .flatMap(side -> Stream.of(side, String.valueOf(side.equals(face))))
                        .toArray(String[]::new));
    }

    private static BlockState ground(String name, String... properties) {
        return define(Matter.GROUND, name, properties);
    }

    private static BlockState open(String name, String... properties) {
        return define(Matter.OPEN, name, properties);
    }

    /** Ranks follow the order of definition. Properties are key, value, key, value. */
    private static BlockState define(Matter matter, String name, String... properties) {
        Map<String, String> byKey = new HashMap<>();
        for (int i = 0; i < properties.length; i += 2) {
            byKey.put(properties[i], properties[i + 1]);
        }
        BlockState state = BlockState.of("minecraft:" + name, byKey);
        ENTRIES.put(state, new Entry(matter, ENTRIES.size()));
        return state;
    }
}
