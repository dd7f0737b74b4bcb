/**
 * Region files: their header, sectors, compression and write protocols. Chunks pass through as bytes, so any version
 * of the game round-trips unchanged; only damage makes this package look into their NBT. Calls block on the disk, on
 * the caller's thread.
 */
@NullMarked
package chunklab.region;

import org.jspecify.annotations.NullMarked;
