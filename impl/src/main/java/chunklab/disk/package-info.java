/**
 * The file system, narrowed to what storage needs, so that the same code runs on a disk that loses power. For how a file
 * is kept to one writer, start with {@link chunklab.disk.SoleWriter}.
 */
@NullMarked
package chunklab.disk;

import org.jspecify.annotations.NullMarked;
