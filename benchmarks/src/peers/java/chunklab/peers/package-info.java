/** Other people's region storage, doing the same work as ours. Built only by the profile {@code peers}. */
@NullMarked
package chunklab.peers;

import org.jspecify.annotations.NullMarked;
