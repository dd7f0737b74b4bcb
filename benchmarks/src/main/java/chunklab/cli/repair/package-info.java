/**
 * The {@code repair} command's work: it takes the locks, pairs files with a backup's, and mends regions on all cores.
 */
@NullMarked
package chunklab.cli.repair;

import org.jspecify.annotations.NullMarked;
