/** Stores that keep the caller off the disk: a lane for each folder of regions, saved data, and the world's folders. */
@NullMarked
package chunklab.store;

import org.jspecify.annotations.NullMarked;
