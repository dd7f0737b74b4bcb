/**
 * The subjects of {@code invariants.html}, and the drawing that opens each. A drawing is a recording: a short script is
 * played on the library's own classes, on simulated threads and a simulated disk, and each frame shows what they answer.
 */
@NullMarked
package chunklab.exhibits;

import org.jspecify.annotations.NullMarked;
