/** What is known of each kind of server, and which one a folder holds, with the settings that are in effect there. */
@NullMarked
package chunklab.tune.server;

import org.jspecify.annotations.NullMarked;
