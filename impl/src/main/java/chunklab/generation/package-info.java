/**
 * The conveyor that takes chunks from EMPTY to FULL. Requests and claims belong to the server thread; a task's walk
 * and the steps' bodies run where the {@link chunklab.generation.Scheduler} puts them.
 */
@NullMarked
package chunklab.generation;

import org.jspecify.annotations.NullMarked;
