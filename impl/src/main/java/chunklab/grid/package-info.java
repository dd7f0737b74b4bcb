/** Positions of chunks and regions. Everything here is immutable. */
@NullMarked
package chunklab.grid;

import org.jspecify.annotations.NullMarked;
