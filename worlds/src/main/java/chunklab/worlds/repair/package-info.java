/** Mending a whole world, from what is left in it and from a backup. */
@NullMarked
package chunklab.worlds.repair;

import org.jspecify.annotations.NullMarked;
