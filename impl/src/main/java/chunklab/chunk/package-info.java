/**
 * Chunks in memory and their saved form. A chunk has one writer at a time, which the pipeline sees to. Other threads
 * may read its blocks meanwhile, and see each as it was or as it becomes.
 */
@NullMarked
package chunklab.chunk;

import org.jspecify.annotations.NullMarked;
