/** The steps of generation and what each needs around it. Immutable data and arithmetic: no threads, no step bodies. */
@NullMarked
package chunklab.pyramid;

import org.jspecify.annotations.NullMarked;
