/** Positions of chunks and regions, and squares of chunks. Everything here is immutable. */
@NullMarked
package chunklab.grid;

import org.jspecify.annotations.NullMarked;
