/** What a server's logs say: how it started, and how fast Chunky pregenerated. Logs hold players' names and addresses, so only numbers, versions and the names of software leave this package. */
@NullMarked
package chunklab.tune.logs;

import org.jspecify.annotations.NullMarked;
