package chunklab.reports.records;

/**
 * What to do about one kind of damage.
 *
 * @param command ready to paste; empty if no command mends it
 */
public record Remedy(String problem, String next, String command) {}
