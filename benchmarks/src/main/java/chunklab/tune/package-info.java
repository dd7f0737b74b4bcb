/** The {@code tune} command's work: what server this is, what the machine can do, and what follows from the two. */
@NullMarked
package chunklab.tune;

import org.jspecify.annotations.NullMarked;
