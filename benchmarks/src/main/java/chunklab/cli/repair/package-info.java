/** Words what a repair did, for a terminal and as JSON. */
@NullMarked
package chunklab.cli.repair;

import org.jspecify.annotations.NullMarked;
