/** The {@code tune} command's work: it finds the server, samples its world, measures the machine and asks for advice. */
@NullMarked
package chunklab.tune;

import org.jspecify.annotations.NullMarked;
