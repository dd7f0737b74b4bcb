/** How a server is set up and started, as far as its folder shows. It only reads, and runs no script. */
@NullMarked
package chunklab.worlds.server;

import org.jspecify.annotations.NullMarked;
