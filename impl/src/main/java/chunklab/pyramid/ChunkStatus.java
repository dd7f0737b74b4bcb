package chunklab.pyramid;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** How far a chunk has come. A pyramid uses some of these, in this order. */
public enum ChunkStatus {
    EMPTY(0),
    STRUCTURE_STARTS(1),
    STRUCTURE_REFERENCES(2),
    BIOMES(3),
    NOISE(4),
    SURFACE(5),
    CARVERS(6),
    /** From 26.3: noise, surface and carvers as one step. It leaves a chunk exactly as far along as CARVERS does. */
    TERRAIN(6),
    FEATURES(7),
    INITIALIZE_LIGHT(8),
    LIGHT(9),
    SPAWN(10),
    FULL(11);

    private final int rank;

    ChunkStatus(int rank) {
        this.rank = rank;
    }

    public boolean isOrAfter(ChunkStatus other) {
        return rank >= other.rank;
    }

    /** The heightmaps that are valid, and saved, once a chunk has this status. */
    public List<HeightmapKind> heightmapsAfter() {
        return isOrAfter(TERRAIN)
                ? List.of(
                        HeightmapKind.WORLD_SURFACE,
                        HeightmapKind.OCEAN_FLOOR,
                        HeightmapKind.MOTION_BLOCKING,
                        HeightmapKind.MOTION_BLOCKING_NO_LEAVES)
                : List.of(HeightmapKind.WORLD_SURFACE_WG, HeightmapKind.OCEAN_FLOOR_WG);
    }

    /** As saved up to 26.2, which calls finished terrain {@code carvers}. */
    public String savedName() {
        return "minecraft:" + (this == TERRAIN ? CARVERS : this).name().toLowerCase(Locale.ROOT);
    }

    /** Knows every name from 1.13 on, with or without the prefix. */
    public static Optional<ChunkStatus> ofSavedName(String name) {
        String bare = name.startsWith("minecraft:") ? name.substring("minecraft:".length()) : name;
        return switch (bare) {
            case "fullchunk", "postprocessed" -> Optional.of(FULL);
            case "base" -> Optional.of(SURFACE);
            case "carved", "liquid_carved", "liquid_carvers" -> Optional.of(CARVERS);
            case "decorated" -> Optional.of(FEATURES);
            case "lighted" -> Optional.of(LIGHT);
            case "mobs_spawned", "finalized", "heightmaps" -> Optional.of(SPAWN);
            default ->
                Arrays.stream(values())
                        .filter(status -> status.name().equalsIgnoreCase(bare))
                        .findFirst();
        };
    }
}
