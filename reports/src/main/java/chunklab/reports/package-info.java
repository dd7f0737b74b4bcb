/** What the harness finds, as records; their JSON; and the pages that show them. It measures nothing itself. */
@NullMarked
package chunklab.reports;

import org.jspecify.annotations.NullMarked;
