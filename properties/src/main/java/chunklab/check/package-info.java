/**
 * The pipeline's invariants, for any scheduler and any pyramids. They need no test framework: a broken invariant is an
 * AssertionError.
 */
@NullMarked
package chunklab.check;

import org.jspecify.annotations.NullMarked;
