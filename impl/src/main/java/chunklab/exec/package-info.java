/**
 * Threads, the clock, and the executors built on them. Nothing else in the library starts a thread, waits, or reads a
 * monotonic clock, which is what lets it run on virtual cores.
 */
@NullMarked
package chunklab.exec;

import org.jspecify.annotations.NullMarked;
