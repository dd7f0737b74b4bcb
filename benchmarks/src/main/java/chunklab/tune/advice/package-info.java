/** What follows for one server from its logs, the simulation and the measurements. Nothing here reads a file or a clock. */
@NullMarked
package chunklab.tune.advice;

import org.jspecify.annotations.NullMarked;
