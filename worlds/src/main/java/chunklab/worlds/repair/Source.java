package chunklab.worlds.repair;

/** Where a chunk, or another of a world's files, came back from. */
public enum Source {
    /** The chunk's own region file. */
    FILE,
    SIDECAR,
    /** The save before, which the game keeps as {@code level.dat_old} or a player's {@code .dat_old}. */
    OLD_COPY,
    BACKUP
}
