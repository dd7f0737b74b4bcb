/** The page of any JMH results. */
@NullMarked
package chunklab.reports.jmh;

import org.jspecify.annotations.NullMarked;
