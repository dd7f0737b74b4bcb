/** Runs that were saved: opening them, and comparing two. */
@NullMarked
package chunklab.reports.saved;

import org.jspecify.annotations.NullMarked;
