/** Stand-ins: virtual cores with a virtual clock, a disk that can lose power, and Paper's scheduler. */
@NullMarked
package chunklab.sim;

import org.jspecify.annotations.NullMarked;
