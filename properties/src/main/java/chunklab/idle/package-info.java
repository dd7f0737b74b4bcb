/**
 * Why workers are idle under any scheduler. A {@link chunklab.idle.RunLog} watches a run on virtual cores through the
 * scheduler's interface, and the rest reads that log afterwards, on one thread.
 */
@NullMarked
package chunklab.idle;

import org.jspecify.annotations.NullMarked;
