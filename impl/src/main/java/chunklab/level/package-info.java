/**
 * One dimension at work: tickets, loading, saving and unloading. {@link chunklab.level.Level} is the way in. The thread
 * that opens a level is its server thread, and every field here belongs to it unless its comment says otherwise.
 *
 * <p>To follow an edit to the disk, read {@code Level}, {@code SaveSchedule}, {@code ChunkStorage} and {@code SaveLedger}.
 */
@NullMarked
package chunklab.level;

import org.jspecify.annotations.NullMarked;
