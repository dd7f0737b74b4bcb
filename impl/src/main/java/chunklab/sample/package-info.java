/**
 * A small terrain generator, so that steps have real blocks to read and write and saved chunks look like the game's.
 * It holds no mutable state, so any number of threads may share one.
 */
@NullMarked
package chunklab.sample;

import org.jspecify.annotations.NullMarked;
