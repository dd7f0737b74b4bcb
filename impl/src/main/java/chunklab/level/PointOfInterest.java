package chunklab.level;

import chunklab.chunk.BlockState;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A block that villagers, bees or portals look for, at its place in the world.
 *
 * @param type such as {@code minecraft:meeting}
 * @param freeTickets how many more may claim it
 */
public record PointOfInterest(String type, int x, int y, int z, int freeTickets) {
    private static final Map<String, String> JOB_SITES = Map.ofEntries(
            Map.entry("blast_furnace", "armorer"),
            Map.entry("smoker", "butcher"),
            Map.entry("cartography_table", "cartographer"),
            Map.entry("brewing_stand", "cleric"),
            Map.entry("composter", "farmer"),
            Map.entry("barrel", "fisherman"),
            Map.entry("fletching_table", "fletcher"),
            Map.entry("lectern", "librarian"),
            Map.entry("stonecutter", "mason"),
            Map.entry("loom", "shepherd"),
            Map.entry("smithing_table", "toolsmith"),
            Map.entry("grindstone", "weaponsmith"));
    private static final Set<String> LANDMARKS =
            Set.of("beehive", "bee_nest", "nether_portal", "lodestone", "lightning_rod");
    private static final String PREFIX = "minecraft:";

    /** The unclaimed point that such a block makes, if any. */
    static Optional<PointOfInterest> of(BlockState state, int x, int y, int z) {
        String block = state.name().startsWith(PREFIX) ? state.name().substring(PREFIX.length()) : "";
        String type = JOB_SITES.get(block);
        int tickets = 1;
        if (block.endsWith("cauldron")) {
            type = "leatherworker";
        } else if (block.endsWith("_bed") && "head".equals(state.properties().get("part"))) {
            type = "home";
        } else if (block.equals("bell")) {
            type = "meeting";
            tickets = 32;
        } else if (LANDMARKS.contains(block)) {
            type = block;
            tickets = 0;
        }
        return type == null ? Optional.empty() : Optional.of(new PointOfInterest(PREFIX + type, x, y, z, tickets));
    }

    static boolean isMadeBy(BlockState state) {
        return of(state, 0, 0, 0).isPresent();
    }

    /** Whether the block at this point may well make it, though we do not know so: it or the type is a mod's, or is new. */
    boolean isBeyondOurList(BlockState state) {
        String name = type.replace(PREFIX, "");
        boolean listed =
                JOB_SITES.containsValue(name) || LANDMARKS.contains(name) || name.matches("leatherworker|home|meeting");
        return !state.isAir() && !isMadeBy(state) && !(listed && state.name().startsWith(PREFIX));
    }

    boolean isAt(int x, int y, int z) {
        return this.x == x && this.y == y && this.z == z;
    }
}
