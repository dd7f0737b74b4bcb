/** The real pipeline with steps that cost what the game's do: on virtual cores, or on real threads to check those. */
@NullMarked
package chunklab.tune.model;

import org.jspecify.annotations.NullMarked;
