package chunklab.pyramid;

/** Which blocks count as the top of a column. The names are the keys in a saved chunk. */
public enum HeightmapKind {
    WORLD_SURFACE_WG,
    OCEAN_FLOOR_WG,
    WORLD_SURFACE,
    OCEAN_FLOOR,
    MOTION_BLOCKING,
    MOTION_BLOCKING_NO_LEAVES
}
