/** Other people's region code, for the conformance kit and the benchmark {@code Libraries}. Built only by the profile {@code peers}. */
@NullMarked
package chunklab.peers;

import org.jspecify.annotations.NullMarked;
