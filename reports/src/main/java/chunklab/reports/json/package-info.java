/** Records as JSON, and files that are replaced whole. */
@NullMarked
package chunklab.reports.json;

import org.jspecify.annotations.NullMarked;
