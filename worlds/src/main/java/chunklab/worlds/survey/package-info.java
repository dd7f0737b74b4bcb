/** What a whole world holds, and what of it the game could not load. It only reads. */
@NullMarked
package chunklab.worlds.survey;

import org.jspecify.annotations.NullMarked;
