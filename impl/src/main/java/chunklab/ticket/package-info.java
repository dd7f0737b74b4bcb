/**
 * A ticket is a reason to keep a chunk loaded, with a level that says how much; lower is more. Each ring around it is
 * one level higher, and each chunk takes the lowest level that reaches it. All of this belongs to the server thread.
 */
@NullMarked
package chunklab.ticket;

import org.jspecify.annotations.NullMarked;
