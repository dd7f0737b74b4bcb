package chunklab.worlds.survey;

import chunklab.grid.ChunkPos;
import java.nio.file.Path;
import java.util.Optional;

/** A chunk that is off the format, and that the game loads all the same. */
public record IrregularChunk(Path file, ChunkPos chunk, Irregularity irregularity, Optional<Mishap> mishap) {}
