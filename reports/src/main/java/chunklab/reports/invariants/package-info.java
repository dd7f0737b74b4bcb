/** The page that the properties write. */
@NullMarked
package chunklab.reports.invariants;

import org.jspecify.annotations.NullMarked;
