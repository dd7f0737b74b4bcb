/**
 * One dimension at work: tickets, loading, saving and unloading. {@link chunklab.level.Level} is the way in. The thread
 * that opens a level is its server thread, and every field here belongs to it unless its comment says otherwise.
 */
@NullMarked
package chunklab.level;

import org.jspecify.annotations.NullMarked;
