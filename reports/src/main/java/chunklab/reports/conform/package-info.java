/** The page of the conformance kit. */
@NullMarked
package chunklab.reports.conform;

import org.jspecify.annotations.NullMarked;
