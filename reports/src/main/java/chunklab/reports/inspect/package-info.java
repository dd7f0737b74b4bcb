/** The page of a surveyed world. */
@NullMarked
package chunklab.reports.inspect;

import org.jspecify.annotations.NullMarked;
