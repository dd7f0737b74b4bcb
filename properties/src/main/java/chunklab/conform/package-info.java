/**
 * Judges anyone's region code. An author implements {@link chunklab.conform.RegionStore}, or answers the same requests
 * from a process in any language.
 *
 * <p>Each {@code Check} is a {@code Dialogue}: files as the game leaves them, and requests. An {@code Examination} puts
 * it to the driver, holds each answer against an {@code ExpectedFolder}, and after each flush has the {@code GameReader}
 * read what is really in the files. So every check, fixed or random, is judged by the same rules, and any failure can
 * be shrunk and told.
 */
@NullMarked
package chunklab.conform;

import org.jspecify.annotations.NullMarked;
