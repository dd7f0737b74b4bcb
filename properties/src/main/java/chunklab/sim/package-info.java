/** Stand-ins for the machine: virtual cores with a virtual clock, and a disk that can lose power. */
@NullMarked
package chunklab.sim;

import org.jspecify.annotations.NullMarked;
