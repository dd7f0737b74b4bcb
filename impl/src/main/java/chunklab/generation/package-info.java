/**
 * Takes chunks from EMPTY to FULL. A <em>request</em> asks a holder for a status. A <em>task</em> serves it: it claims
 * the holders around, and starts one <em>layer</em> of steps after another. A <em>walk</em> is one stretch of a task,
 * up to the next time that it must wait.
 *
 * <p>Requests and claims belong to the server thread. Walks and steps run where the {@link
 * chunklab.generation.Scheduler} puts them. Start with {@link chunklab.generation.ChunkPipeline}.
 */
@NullMarked
package chunklab.generation;

import org.jspecify.annotations.NullMarked;
