package chunklab.sim;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One file's data: what reads see, what is durable, and the writes in between. Immutable. */
final class SimulatedFile {
    static final SimulatedFile EMPTY = durable(Contents.EMPTY);

    /**
     * Neighbouring blocks that one write changed, with their values in {@code source}.
     *
     * @param dropped a sync has failed on them, and no later sync will write them
     */
    private record Piece(int first, int end, Contents source, boolean dropped) {
        void land(Block[] into, int upTo) {
            for (int index = first; index < Math.min(upTo, into.length); index++) {
                into[index] = source.block(index);
            }
        }
    }

    final Contents cache;
    final Contents durable;
    private final List<Piece> pending;

    /** Every size since the last sync, the durable one first. */
    private final List<Long> sizes;

    private long hash;
    private @Nullable List<SimulatedFile> outcomes;

    private SimulatedFile(Contents cache, Contents durable, List<Piece> pending, List<Long> sizes) {
        this.cache = cache;
        this.durable = durable;
        this.pending = pending;
        this.sizes = sizes;
    }

    static SimulatedFile durable(Contents contents) {
        return new SimulatedFile(contents, contents, List.of(), List.of(contents.size()));
    }

    SimulatedFile write(byte[] source, int from, int length, long position) {
        Contents written = cache.write(source, from, length, position);
        List<Piece> pieces = new ArrayList<>(pending);
        int end = Contents.blocksFor(position + length);
        for (int index = (int) (position / Block.BYTES); index < end; index++) {
            int first = index;
            // All that lies past the old end is new, and a sidecar has two thousand such blocks.
            index = index >= cache.blockCount() ? end : index;
            while (index < end && isDirtied(index, written)) {
                index++;
            }
            if (index > first) {
                pieces.add(new Piece(first, index, written, false));
            }
        }
        List<Long> grown = new ArrayList<>(sizes);
        if (written.size() != cache.size()) {
            grown.add(written.size());
        }
        return new SimulatedFile(written, durable, pieces, grown);
    }

    /** Writing the same bytes again matters only where a failed sync has dropped them. */
    private boolean isDirtied(int index, Contents written) {
        if (index >= cache.blockCount() || written.block(index) != cache.block(index)) {
            return true;
        }
        boolean dropped = false;
        for (Piece piece : pending) {
            if (index >= piece.first && index < piece.end) {
                dropped = piece.dropped;
            }
        }
        return dropped;
    }

    /** Makes the size durable, and the blocks of this range that no failed sync has dropped. */
    SimulatedFile sync(int firstBlock, int endBlock) {
        if (firstBlock == 0
                && endBlock >= cache.blockCount()
                && pending.stream().noneMatch(Piece::dropped)) {
            return durable(cache);
        }
        Block[] blocks = durable.blocksResized(cache.size());
        List<Piece> left = new ArrayList<>();
        for (Piece piece : pending) {
            left.add(piece);
            int first = Math.max(firstBlock, piece.first);
            int end = Math.min(endBlock, piece.end);
            if (!piece.dropped && first < end) {
                new Piece(first, end, piece.source, false).land(blocks, end);
                left = without(left, first, end);
            }
        }
        return new SimulatedFile(cache, new Contents(blocks, cache.size()), left, List.of(cache.size()));
    }

    private static List<Piece> without(List<Piece> pieces, int first, int end) {
        List<Piece> left = new ArrayList<>();
        for (Piece piece : pieces) {
            if (piece.first < first) {
                left.add(new Piece(piece.first, Math.min(piece.end, first), piece.source, piece.dropped));
            }
            if (piece.end > end) {
                left.add(new Piece(Math.max(piece.first, end), piece.end, piece.source, piece.dropped));
            }
        }
        return left;
    }

    SimulatedFile failSync() {
        return new SimulatedFile(
                cache,
                durable,
                pending.stream()
                        .map(piece -> new Piece(piece.first, piece.end, piece.source, true))
                        .toList(),
                sizes);
    }

    /** All that a power cut can leave, up to equivalence: each piece lands whole, torn or not at all. */
    synchronized List<SimulatedFile> afterPowerCuts() {
        if (pending.isEmpty() && sizes.size() == 1) {
            return List.of(this);
        }
        if (outcomes == null) {
            Set<Contents> distinct = new LinkedHashSet<>();
            for (long size : sizes) {
                landEveryWay(base(size, Block.ZERO), size, 0, distinct);
                if (size > durable.size()) {
                    landEveryWay(base(size, Block.GARBAGE), size, 0, distinct);
                }
            }
            outcomes = distinct.stream().map(SimulatedFile::durable).toList();
        }
        return outcomes;
    }

    private void landEveryWay(Block[] blocks, long size, int next, Set<Contents> found) {
        if (next == pending.size()) {
            found.add(new Contents(blocks, size));
            return;
        }
        landEveryWay(blocks, size, next + 1, found);
        Piece piece = pending.get(next);
        for (int upTo : new int[] {(piece.first + piece.end) / 2, piece.end}) {
            if (upTo > piece.first && piece.first < blocks.length) {
                Block[] landed = blocks.clone();
                piece.land(landed, upTo);
                landEveryWay(landed, size, next + 1, found);
            }
        }
    }

    /** One thing that a power cut can leave, block by block. */
    SimulatedFile afterPowerCut(Random random) {
        long size = sizes.get(random.nextInt(sizes.size()));
        Block[] blocks = base(size, random.nextBoolean() ? Block.ZERO : Block.GARBAGE);
        for (Piece piece : pending) {
            // Left to chance block by block, a long piece would never land whole or not at all.
            int chance = random.nextInt(3);
            for (int index = piece.first; chance > 0 && index < Math.min(piece.end, blocks.length); index++) {
                if (chance == 2 || random.nextBoolean()) {
                    blocks[index] = piece.source.block(index);
                }
            }
        }
        return durable(new Contents(blocks, size));
    }

    /** The file if nothing pending lands. Space that a write added holds {@code filler}; a gap is always zeros. */
    private Block[] base(long size, Block filler) {
        Block[] blocks = durable.blocksResized(size);
        for (Piece piece : pending) {
            int first = Math.max(piece.first, durable.blockCount());
            Arrays.fill(
                    blocks,
                    Math.min(first, blocks.length),
                    Math.min(Math.max(first, piece.end), blocks.length),
                    filler);
        }
        return blocks;
    }

    // A race only computes the same value twice.
    long fingerprint() {
        if (hash == 0) {
            long sum = durable.fingerprint();
            for (Piece piece : pending) {
                sum = Fingerprint.mix(
                        Fingerprint.mix(sum, piece.source.fingerprint()), piece.dropped ? ~piece.first : piece.first);
                sum = Fingerprint.mix(sum, piece.end);
            }
            for (long size : sizes) {
                sum = Fingerprint.mix(sum, size);
            }
            hash = sum;
        }
        return hash;
    }
}
