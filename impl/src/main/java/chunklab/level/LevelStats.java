package chunklab.level;

/**
 * What a level holds right now.
 *
 * @param holders those that wait to be unloaded included
 * @param columns of entities and of points of interest
 */
public record LevelStats(
        int holders,
        int claimedHolders,
        int tasks,
        int pendingUnloads,
        int chunkWritesInFlight,
        int playerTicketsInFlight,
        int columns) {}
