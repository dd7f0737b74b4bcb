/** NBT tags, their codec and a streaming scan. The codec is thread-safe; a tree belongs to one thread at a time. */
@NullMarked
package chunklab.nbt;

import org.jspecify.annotations.NullMarked;
