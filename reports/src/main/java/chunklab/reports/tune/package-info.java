/** The page of advice for a server. */
@NullMarked
package chunklab.reports.tune;

import org.jspecify.annotations.NullMarked;
