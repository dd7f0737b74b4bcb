package chunklab.worlds.survey;

import chunklab.grid.ChunkPos;
import chunklab.grid.RegionPos;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Some chunks of one dimension. It may be all but a few, so it answers questions and cannot be listed. */
public final class Area {
    /** A rectangle or a selection. */
    interface Part {
        boolean contains(ChunkPos chunk);

        boolean touches(RegionPos region);
    }

    private final List<Part> parts;

    private Area(List<Part> parts) {
        this.parts = parts;
    }

    /** Both corners are in it. */
    public static Area between(ChunkPos corner, ChunkPos opposite) {
        return new Area(List.of(Rectangle.between(corner, opposite)));
    }

    /** {@code X,Z} or {@code X1,Z1:X2,Z2} in chunks, or the path of a selection of MCA Selector. */
    public static Area ofChunks(String text) throws IOException {
        return parse(text, false);
    }

    /** The same in blocks: every chunk that has one of them. They may have decimals, as the game shows them. */
    public static Area ofBlocks(String text) throws IOException {
        return parse(text, true);
    }

    private static Area parse(String text, boolean inBlocks) throws IOException {
        return new Area(List.of(
                Rectangle.looksLikeOne(text) ? Rectangle.parse(text, inBlocks) : SelectionFile.read(Path.of(text))));
    }

    public Area union(Area other) {
        return new Area(Stream.concat(parts.stream(), other.parts.stream()).toList());
    }

    public boolean contains(ChunkPos chunk) {
        return parts.stream().anyMatch(part -> part.contains(chunk));
    }

    /** Whether it contains any chunk of the region. */
    public boolean touches(RegionPos region) {
        return parts.stream().anyMatch(part -> part.touches(region));
    }
}
