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

    final Contents cache;
    final Contents durable;
    private final Chain<Piece> pending;

    /** Every size since the last sync, the durable one first. */
    private final Chain<Held<Long>> sizes;

    private final boolean anyDropped;

    private long hash;
    private @Nullable List<SimulatedFile> outcomes;

    private SimulatedFile(
            Contents cache, Contents durable, Chain<Piece> pending, Chain<Held<Long>> sizes, boolean anyDropped) {
        this.cache = cache;
        this.durable = durable;
        this.pending = pending;
        this.sizes = sizes;
        this.anyDropped = anyDropped;
    }

    static SimulatedFile durable(Contents contents) {
        return new SimulatedFile(
                contents, contents, Chain.of(List.of()), Chain.of(List.of(Held.durable(contents.size()))), false);
    }

    List<Piece> pending() {
        return pending.toList();
    }

    List<Held<Long>> sizes() {
        return sizes.toList();
    }

    SimulatedFile write(byte[] source, int from, int length, long position, int call) {
        return changedTo(
                cache.write(source, from, length, position),
                (int) (position / Block.BYTES),
                Contents.blocksFor(position + length),
                call);
    }

    /** The blocks that are cut off count as written with zeros, which they are if the file grows again. */
    SimulatedFile resize(long size, int call) {
        return changedTo(cache.resized(size), (int) (size / Block.BYTES), cache.blockCount(), call);
    }

    private SimulatedFile changedTo(Contents written, int firstBlock, int endBlock, int call) {
        Chain<Piece> pieces = pending;
        for (int index = firstBlock; index < endBlock; index++) {
            int first = index;
            // All that lies past the old end is new, and a sidecar has two thousand such blocks.
            index = index >= cache.blockCount() ? endBlock : index;
            while (index < endBlock && isDirtied(index, written)) {
                index++;
            }
            if (index > first) {
                pieces = pieces.plus(Piece.of(written, first, index, call));
            }
        }
        return new SimulatedFile(
                written,
                durable,
                pieces,
                written.size() == cache.size() ? sizes : sizes.plus(new Held<>(written.size(), call)),
                anyDropped);
    }

    /** Writing the same bytes again matters only where a failed sync has dropped them. */
    private boolean isDirtied(int index, Contents written) {
        if (index >= cache.blockCount() || written.block(index) != cache.block(index)) {
            return true;
        }
        boolean dropped = false;
        for (Piece piece : anyDropped ? pending() : List.<Piece>of()) {
            if (index >= piece.first() && index < piece.end()) {
                dropped = piece.dropped();
            }
        }
        return dropped;
    }

    /**
     * Makes the size durable, and the blocks of this range that no failed sync has dropped. It covers the calls numbered
     * below {@code began}, and not those that other threads made while it ran.
     */
    SimulatedFile sync(int firstBlock, int endBlock, int began) {
        List<Piece> pieces = pending();
        List<Held<Long>> sizesLeft = Held.synced(sizes(), began);
        if (firstBlock == 0
                && endBlock >= cache.blockCount()
                && sizesLeft.size() == 1
                && pieces.stream().allMatch(piece -> !piece.dropped() && piece.call() < began)) {
            return durable(cache);
        }
        Contents landed = durable.resized(sizesLeft.get(0).value());
        List<Piece> left = new ArrayList<>();
        for (Piece piece : pieces) {
            int first = Math.max(firstBlock, piece.first());
            int end = Math.min(endBlock, piece.end());
            if (piece.dropped() || piece.call() >= began || first >= end) {
                left.add(piece);
                continue;
            }
            landed = landed.with(piece.blocks(first, end), first, landed.size());
            if (anyDropped) {
                left = new ArrayList<>(left.stream()
                        .flatMap(earlier -> earlier.without(first, end))
                        .toList());
            }
            piece.without(first, end).forEach(left::add);
        }
        return new SimulatedFile(
                cache,
                landed,
                Chain.of(left),
                Chain.of(sizesLeft),
                left.stream().anyMatch(Piece::dropped));
    }

    SimulatedFile failSync() {
        return new SimulatedFile(
                cache, durable, Chain.of(pending().stream().map(Piece::drop).toList()), sizes, true);
    }

    /** All that a power cut can leave, up to equivalence: each piece lands whole, torn or not at all. */
    synchronized List<SimulatedFile> afterPowerCuts() {
        if (pending().isEmpty() && sizes().size() == 1) {
            return List.of(this);
        }
        if (outcomes == null) {
            Set<Contents> distinct = new LinkedHashSet<>();
            for (Held<Long> held : sizes()) {
                long size = held.value();
                landEveryWay(base(size, Block.ZERO), size, pending(), distinct);
                if (size > durable.size()) {
                    landEveryWay(base(size, Block.GARBAGE), size, pending(), distinct);
                }
            }
            outcomes = distinct.stream().map(SimulatedFile::durable).toList();
        }
        return outcomes;
    }

    private static void landEveryWay(Block[] blocks, long size, List<Piece> pieces, Set<Contents> found) {
        if (pieces.isEmpty()) {
            found.add(new Contents(blocks, size));
            return;
        }
        Piece piece = pieces.get(0);
        List<Piece> rest = pieces.subList(1, pieces.size());
        landEveryWay(blocks, size, rest, found);
        for (int upTo : new int[] {(piece.first() + piece.end()) / 2, piece.end()}) {
            if (upTo > piece.first() && piece.first() < blocks.length) {
                Block[] landed = blocks.clone();
                piece.land(landed, upTo);
                landEveryWay(landed, size, rest, found);
            }
        }
    }

    /** One thing that a power cut can leave, block by block. */
    SimulatedFile afterPowerCut(Random random) {
        long size = sizes().get(random.nextInt(sizes().size())).value();
        Block[] blocks = base(size, random.nextBoolean() ? Block.ZERO : Block.GARBAGE);
        for (Piece piece : pending()) {
            // Left to chance block by block, a long piece would never land whole or not at all.
            int chance = random.nextInt(3);
            for (int index = piece.first(); chance > 0 && index < Math.min(piece.end(), blocks.length); index++) {
                if (chance == 2 || random.nextBoolean()) {
                    blocks[index] = piece.block(index);
                }
            }
        }
        return durable(new Contents(blocks, size));
    }

    /** The file if nothing pending lands. Space that a write added holds {@code filler}; a gap is always zeros. */
    private Block[] base(long size, Block filler) {
        Block[] blocks = durable.blocks(0, Contents.blocksFor(size));
        for (Piece piece : pending()) {
            int first = Math.max(piece.first(), durable.blockCount());
            Arrays.fill(
                    blocks,
                    Math.min(first, blocks.length),
                    Math.min(Math.max(first, piece.end()), blocks.length),
                    filler);
        }
        return blocks;
    }

    // A race only computes the same value twice.
    long fingerprint() {
        if (hash == 0) {
            long sum = durable.fingerprint();
            for (Piece piece : pending()) {
                sum = Fingerprint.mix(
                        Fingerprint.mix(sum, piece.source().fingerprint()),
                        piece.dropped() ? ~piece.first() : piece.first());
                sum = Fingerprint.mix(sum, piece.end());
            }
            for (Held<Long> size : sizes()) {
                sum = Fingerprint.mix(sum, size.value());
            }
            hash = sum;
        }
        return hash;
    }
}
