/** The library. Its manual shows what programs can rely on; what is marked {@link chunklab.Internal} may change. */
@NullMarked
package chunklab;

import org.jspecify.annotations.NullMarked;
