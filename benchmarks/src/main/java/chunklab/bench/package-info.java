/** The JMH benchmarks, one question to a class, and the chunks and folders that they work on. */
@NullMarked
package chunklab.bench;

import org.jspecify.annotations.NullMarked;
