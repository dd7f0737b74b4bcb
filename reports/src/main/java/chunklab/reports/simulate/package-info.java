/** What {@code simulate} found, and the page that says why one scheduler is slower than another. */
@NullMarked
package chunklab.reports.simulate;

import org.jspecify.annotations.NullMarked;
