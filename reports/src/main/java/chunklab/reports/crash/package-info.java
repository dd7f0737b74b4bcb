/** The page of a crash search. */
@NullMarked
package chunklab.reports.crash;

import org.jspecify.annotations.NullMarked;
