/** The command line: a class for each command, which parses, calls and prints. */
@NullMarked
package chunklab.cli;

import org.jspecify.annotations.NullMarked;
