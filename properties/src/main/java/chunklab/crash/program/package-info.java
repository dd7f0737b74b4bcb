/**
 * Crashes another program's recording, a region at a time, with the explorer's disk model, reader and grades.
 *
 * <p>A first playback ({@code Sightings}) notes what each chunk reads as after each call. That is all that a kill can
 * leave, and it shows which versions the program wrote whole ({@code Ledger}). A second cuts the power ({@code CutSearch}).
 * {@code ProgramJudge} does so for any program, and {@code PromiseJudge} for one whose answers to flushes are known.
 */
@NullMarked
package chunklab.crash.program;

import org.jspecify.annotations.NullMarked;
