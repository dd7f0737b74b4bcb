/** The {@code inspect} command's work: it sums up the surveys of a world's regions, keeping little of each. */
@NullMarked
package chunklab.cli.inspect;

import org.jspecify.annotations.NullMarked;
