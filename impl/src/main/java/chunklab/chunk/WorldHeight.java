package chunklab.chunk;

/**
 * How far down and up a dimension goes, in sections of 16 blocks.
 *
 * @param minSection the Y of the lowest section
 */
public record WorldHeight(int minSection, int sections) {
    public static final WorldHeight OVERWORLD = new WorldHeight(-4, 24);
    public static final WorldHeight NETHER_AND_END = new WorldHeight(0, 16);

    public WorldHeight {
        // A section's Y is saved as a byte.
        if (sections < 1 || minSection < Byte.MIN_VALUE || (long) minSection + sections - 1 > Byte.MAX_VALUE) {
            throw new IllegalArgumentException(
                    sections + " sections from " + minSection + " are not within -128 to 127");
        }
    }

    int maxSection() {
        return minSection + sections - 1;
    }
}
