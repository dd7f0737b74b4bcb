/** Tickets, and the levels that spread from them. All of it belongs to the server thread. */
@NullMarked
package chunklab.ticket;

import org.jspecify.annotations.NullMarked;
