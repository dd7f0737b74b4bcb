package chunklab.sim;

import java.util.stream.Stream;

/**
 * Neighbouring blocks that one call changed, and that are not yet durable.
 *
 * @param source their values, of which the first belongs at block {@code origin}
 * @param dropped a sync has failed on them, and no later sync will write them
 */
record Piece(int first, int end, Contents source, int origin, int call, boolean dropped) {
    /** Keeps no more of the file alive than these blocks. */
    static Piece of(Contents file, int first, int end, int call) {
        Contents source = first == 0 && end == file.blockCount()
                ? file
                : new Contents(file.blocks(first, end), (long) (end - first) * Block.BYTES);
        return new Piece(first, end, source, first, call, false);
    }

    Block block(int index) {
        return source.block(index - origin);
    }

    Block[] blocks(int from, int to) {
        return source.blocks(from - origin, to - origin);
    }

    void land(Block[] into, int upTo) {
        for (int index = first; index < Math.min(upTo, into.length); index++) {
            into[index] = block(index);
        }
    }

    Piece drop() {
        return new Piece(first, end, source, origin, call, true);
    }

    /** What lies before this range of blocks, and what lies after it. */
    Stream<Piece> without(int from, int to) {
        return Stream.of(
                        new Piece(first, Math.min(end, from), source, origin, call, dropped),
                        new Piece(Math.max(first, to), end, source, origin, call, dropped))
                .filter(part -> part.first < part.end);
    }
}
