package chunklab.chunk;

import chunklab.nbt.CompoundTag;
import chunklab.nbt.Tag;
import chunklab.pyramid.HeightmapKind;
import chunklab.region.Fault;
import java.io.IOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A block's name and properties. The library has no block registry: it knows only what heightmaps need. */
public final class BlockState {
    private static final String[] NAME_KEYS = {"Name", "id", ""};
    private static final Set<String> AIRS = Set.of("minecraft:air", "minecraft:cave_air", "minecraft:void_air");
    private static final Set<String> FLUIDS = Set.of("minecraft:water", "minecraft:lava");
    private static final Set<String> WALK_THROUGH = Set.of(
            "minecraft:short_grass",
            "minecraft:grass",
            "minecraft:tall_grass",
            "minecraft:fern",
            "minecraft:poppy",
            "minecraft:dandelion",
            "minecraft:glow_lichen",
            "minecraft:torch");

    public static final BlockState AIR = of("minecraft:air");

    private final String name;
    private final Map<String, String> properties;
    private final int hash;
    private final boolean air;
    private final boolean fluid;
    private final boolean solid;

    private BlockState(String name, Map<String, String> properties) {
        this.name = name;
        this.properties = Collections.unmodifiableMap(new TreeMap<>(properties));
        this.hash = Objects.hash(name, properties);
        this.air = AIRS.contains(name);
        this.fluid = FLUIDS.contains(name) || "true".equals(properties.get("waterlogged"));
        this.solid = !air && !FLUIDS.contains(name) && !WALK_THROUGH.contains(name);
    }

    /** The name has its namespace, as in {@code minecraft:stone}. */
    public static BlockState of(String name) {
        return new BlockState(name, Map.of());
    }

    public static BlockState of(String name, Map<String, String> properties) {
        return new BlockState(name, properties);
    }

    public String name() {
        return name;
    }

    public Map<String, String> properties() {
        return properties;
    }

    public boolean isAir() {
        return air;
    }

    boolean countsFor(HeightmapKind kind) {
        return switch (kind) {
            case WORLD_SURFACE, WORLD_SURFACE_WG -> !air;
            case OCEAN_FLOOR, OCEAN_FLOOR_WG -> solid;
            case MOTION_BLOCKING -> solid || fluid;
            case MOTION_BLOCKING_NO_LEAVES -> (solid || fluid) && !name.endsWith("_leaves");
        };
    }

    Tag toTag() {
        CompoundTag tag = new CompoundTag().putString("Name", name);
        if (!properties.isEmpty()) {
            CompoundTag values = new CompoundTag();
            properties.forEach(values::putString);
            tag.put("Properties", values);
        }
        return tag;
    }

    /** Reads {@code {Name, Properties}}, and the forms of 26.3: a string, a wrapped string and {@code {id, properties}}. */
    static BlockState of(Tag entry) throws IOException {
        Map<String, String> properties = new HashMap<>();
        if (entry instanceof CompoundTag tag) {
            tag.getCompound("Properties")
                    .or(() -> tag.getCompound("properties"))
                    .ifPresent(values -> values.forEach((key, value) -> {
                        if (value instanceof Tag.StringTag text) {
                            properties.put(key, text.value());
                        }
                    }));
        }
        return of(nameOf(entry), properties);
    }

    static String nameOf(Tag entry) throws IOException {
        for (String key : NAME_KEYS) {
            if ((entry instanceof CompoundTag tag ? tag.get(key) : entry) instanceof Tag.StringTag name) {
                return name.value();
            }
        }
        throw Fault.BAD_PALETTE.because("a block in a palette has no name");
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof BlockState state
                        && hash == state.hash
                        && name.equals(state.name)
                        && properties.equals(state.properties));
    }

    @Override
    public int hashCode() {
        return hash;
    }

    @Override
    public String toString() {
        return properties.isEmpty() ? name : name + properties;
    }
}
