package chunklab.worlds.repair;

import static java.util.Objects.requireNonNull;

import chunklab.nbt.CompoundTag;
import chunklab.nbt.ListTag;
import chunklab.nbt.NbtScan;
import chunklab.nbt.Tag;
import chunklab.region.RecordedPosition;
import chunklab.worlds.survey.Ripeness;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What tells one world's terrain from another's, in any version. It compares the stored arrays, and unpacks none.
 *
 * @param blocks of each section that is not all air, by height
 * @param biomes by height, or all in one before 1.18
 */
record Landscape(
        int dataVersion,
        boolean finished,
        long tick,
        long inhabitedTicks,
        SortedMap<Integer, Blocks> blocks,
        Map<Integer, Tag> biomes) {
    private static final NbtScan FIELDS = NbtScan.of(
            "DataVersion", "InhabitedTime", "sections", "Level.InhabitedTime", "Level.Sections", "Level.Biomes");

    /** The DataVersions from which blocks are stored in a new way: in 1.13, 1.16 and 1.18. */
    private static final List<Integer> NEW_LAYOUTS = List.of(1451, 2529, RecordedPosition.FIRST_WITHOUT_LEVEL);

    record Blocks(@Nullable Tag palette, @Nullable Tag indices) {
        boolean isAir() {
            return palette instanceof ListTag list
                    ? list.elements().size() == 1 && isAir(list.elements().get(0))
                    : indices == null;
        }

        private static boolean isAir(Tag entry) {
            return entry instanceof CompoundTag state
                    ? state.toMap().values().stream().anyMatch(Blocks::isAir)
                    : entry.equals(new Tag.StringTag("minecraft:air"));
        }
    }

    static Landscape of(Copy copy) throws IOException {
        CompoundTag body = RecordedPosition.bodyOf(copy.pick(FIELDS));
        SortedMap<Integer, Blocks> blocks = new TreeMap<>();
        Map<Integer, Tag> biomes = new HashMap<>();
        body.get("Biomes", Tag.class).ifPresent(all -> biomes.put(0, all));
        for (CompoundTag section : body.getCompounds(body.get("sections") != null ? "sections" : "Sections")) {
            int y = section.getInt("Y").orElse(0);
            Blocks stored = section.getCompound("block_states")
                    .map(states -> new Blocks(states.get("palette"), states.get("data")))
                    .orElse(new Blocks(
                            section.get("Palette"),
                            section.get(section.get("Palette") != null ? "BlockStates" : "Blocks")));
            if (!stored.isAir()) {
                blocks.put(y, stored);
            }
            section.get("biomes", Tag.class).ifPresent(own -> biomes.put(y, own));
        }
        boolean finished = copy.ripeness() != Ripeness.UNFINISHED;
        long inhabited = body.get("InhabitedTime") instanceof Tag.LongTag ticks ? ticks.value() : 0;
        return new Landscape(copy.says().dataVersion(), finished, copy.says().lastUpdate(), inhabited, blocks, biomes);
    }

    boolean canBeComparedWith(Landscape other) {
        return !(blocks.isEmpty() && other.blocks.isEmpty())
                && NEW_LAYOUTS.stream().allMatch(first -> (dataVersion >= first) == (other.dataVersion >= first));
    }

    /** One section alone may be the surface of any ocean. Another version may have other names for the same blocks. */
    boolean sharesBlocksWith(Landscape other) {
        List<Integer> shared = blocks.keySet().stream()
                .filter(y -> {
                    Blocks own = requireNonNull(blocks.get(y));
                    Blocks theirs = other.blocks.get(y);
                    return own.equals(theirs)
                            || (dataVersion != other.dataVersion
                                    && theirs != null
                                    && own.indices != null
                                    && own.indices.equals(theirs.indices));
                })
                .toList();
        return shared.size() > 1 || (shared.size() == 1 && shared.get(0).equals(blocks.firstKey()));
    }

    boolean hasTheBiomesOf(Landscape other) {
        return biomes.equals(other.biomes);
    }

    /** The time that players have spent near a chunk never falls. */
    boolean couldHaveThePastOf(Landscape other) {
        return Long.compare(tick, other.tick) * Long.compare(inhabitedTicks, other.inhabitedTicks) >= 0;
    }
}
