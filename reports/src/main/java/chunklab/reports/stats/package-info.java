/** Measurements, and what can be said of two of them. */
@NullMarked
package chunklab.reports.stats;

import org.jspecify.annotations.NullMarked;
