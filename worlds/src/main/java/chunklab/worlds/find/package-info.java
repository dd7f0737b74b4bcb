/** Which worlds a path or a server means, and what else lies there. It only reads. */
@NullMarked
package chunklab.worlds.find;

import org.jspecify.annotations.NullMarked;
