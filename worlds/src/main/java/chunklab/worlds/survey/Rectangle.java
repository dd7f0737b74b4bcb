package chunklab.worlds.survey;

import chunklab.grid.ChunkPos;
import chunklab.grid.RegionPos;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The chunks from one corner to another, both included. */
record Rectangle(ChunkPos least, ChunkPos most) implements Area.Part {
    private static final Pattern CORNER =
            Pattern.compile("\\s*([-+]?\\d{1,9}(\\.\\d+)?)\\s*,\\s*([-+]?\\d{1,9}(\\.\\d+)?)\\s*");

    static Rectangle between(ChunkPos one, ChunkPos other) {
        return new Rectangle(
                new ChunkPos(Math.min(one.x(), other.x()), Math.min(one.z(), other.z())),
                new ChunkPos(Math.max(one.x(), other.x()), Math.max(one.z(), other.z())));
    }

    /** Whether the text is meant as coordinates, rightly written or not, and not as the name of a file. */
    static boolean looksLikeOne(String text) {
        return text.matches("[-+\\d.,:;\\s]*");
    }

    static Rectangle parse(String text, boolean inBlocks) {
        String[] corners = text.split(":", 2);
        return between(corner(corners[0], text, inBlocks), corner(corners[corners.length - 1], text, inBlocks));
    }

    private static ChunkPos corner(String corner, String whole, boolean inBlocks) {
        Matcher match = CORNER.matcher(corner);
        if (!match.matches() || (!inBlocks && corner.contains("."))) {
            throw new IllegalArgumentException("\"" + whole + "\" is not an area: write X,Z or X1,Z1:X2,Z2"
                    + (inBlocks ? ", without the height" : ", in whole chunks"));
        }
        int x = (int) Math.floor(Double.parseDouble(match.group(1)));
        int z = (int) Math.floor(Double.parseDouble(match.group(3)));
        return inBlocks ? ChunkPos.ofBlock(x, z) : new ChunkPos(x, z);
    }

    @Override
    public boolean contains(ChunkPos chunk) {
        return chunk.x() >= least.x() && chunk.x() <= most.x() && chunk.z() >= least.z() && chunk.z() <= most.z();
    }

    @Override
    public boolean touches(RegionPos region) {
        return region.x() >= least.region().x()
                && region.x() <= most.region().x()
                && region.z() >= least.region().z()
                && region.z() <= most.region().z();
    }
}
