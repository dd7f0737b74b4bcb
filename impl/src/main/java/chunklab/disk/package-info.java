/** The file system, narrowed to what storage needs, so that the same code runs on a disk that loses power. */
@NullMarked
package chunklab.disk;

import org.jspecify.annotations.NullMarked;
