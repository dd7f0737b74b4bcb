/** What the commands found. The components of these records are the keys of their JSON. */
@NullMarked
package chunklab.reports.records;

import org.jspecify.annotations.NullMarked;
