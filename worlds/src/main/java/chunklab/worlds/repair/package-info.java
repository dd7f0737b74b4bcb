/**
 * Mends whole worlds. {@link chunklab.worlds.repair.WorldRepair} is the one call, and {@code RepairPlanner} states the
 * rules. Regions are worked on side by side, each by one thread at a time.
 */
@NullMarked
package chunklab.worlds.repair;

import org.jspecify.annotations.NullMarked;
