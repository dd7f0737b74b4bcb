/** How numbers and commands are written for people. */
@NullMarked
package chunklab.reports.text;

import org.jspecify.annotations.NullMarked;
