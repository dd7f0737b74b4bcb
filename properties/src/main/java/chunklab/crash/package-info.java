/**
 * The crash explorer: it runs the library's real storage on a simulated disk, crashes it at every point, and has an
 * independent reader judge what is left.
 */
@NullMarked
package chunklab.crash;

import org.jspecify.annotations.NullMarked;
