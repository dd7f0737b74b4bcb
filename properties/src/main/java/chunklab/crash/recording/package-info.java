/**
 * Records what any program does to a folder, and plays it back on the simulated disk. It knows nothing of regions.
 *
 * <p>{@code Strace} runs the program. {@code TraceReader} turns its lines into calls, {@code Task} says what each
 * descriptor means, and {@code Interpreter} files each call as changes to the nodes of a {@code FileTree}.
 */
@NullMarked
package chunklab.crash.recording;

import org.jspecify.annotations.NullMarked;
