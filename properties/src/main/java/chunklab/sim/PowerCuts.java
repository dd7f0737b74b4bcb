package chunklab.sim;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What a power cut can leave of a disk that is too large to list the states of. A {@link PowerCut} settles a name, a size
 * or a block only when it is read, so a reader of one chunk meets only the choices that matter to that chunk. Where the
 * writer has synced with care, those are few, and all can be tried. {@code PowerCutsProperties} holds this to the model.
 */
public final class PowerCuts {
    private static final int BLOCKS_IN_A_SCAN = 64;

    private record Range(int file, long floor, long from, long to) {}

    final DiskState state;

    private final Map<Integer, List<Piece>> pending = new HashMap<>();
    private final Map<Integer, List<Held<Long>>> allSizes = new HashMap<>();
    private final Map<Range, List<Piece>> pendingNearby = new HashMap<>();
    private final Map<Range, List<Held<Block>>> blocks = new HashMap<>();
    private final Map<Range, List<Held<Long>>> sizes = new HashMap<>();

    PowerCuts(DiskState state) {
        this.state = state;
    }

    /**
     * Shows the reader every cut that it can tell from the others, and says so; or gives up, as soon as there seem to be
     * more than {@code most}. The reader must ask the same again when it has been given the same answers.
     */
    public boolean exhaust(long most, Consumer<PowerCut> reader) {
        List<Integer> picks = new ArrayList<>();
        for (long tried = 0; tried < most; tried++) {
            List<Integer> counts = new ArrayList<>();
            reader.accept(new PowerCut(this, (options, continues) -> {
                counts.add(options.size());
                if (picks.size() < counts.size()) {
                    picks.add(0);
                }
                return picks.get(counts.size() - 1);
            }));
            if (counts.stream().mapToDouble(count -> count).reduce(1, (a, b) -> a * b) > most) {
                return false;
            }
            int last = picks.size() - 1;
            while (last >= 0 && picks.get(last) == counts.get(last) - 1) {
                picks.remove(last--);
            }
            if (last < 0) {
                return true;
            }
            picks.set(last, picks.get(last) + 1);
        }
        return false;
    }

    /** The cut that everything pending survives. */
    public PowerCut mildest() {
        return new PowerCut(this, (options, continues) -> options.size() - 1);
    }

    /** Left to chance block by block, a record would never land whole, so its blocks mostly stay at one moment. */
    public PowerCut sample(Random random) {
        double tearing = random.nextBoolean() ? 0 : random.nextDouble() / 2;
        int[] moment = {Integer.MAX_VALUE};
        return new PowerCut(this, (options, continues) -> {
            boolean block = options.get(0).value() instanceof Block;
            if (block && continues && random.nextDouble() >= tearing) {
                return PowerCut.newestAt(options, moment[0]);
            }
            // The first few calls make the shortest stories, and a newer value is often needed to reach the rest.
            int pick = switch (random.nextInt(4)) {
                case 0 -> options.size() - 1;
                case 1 -> random.nextInt(Math.min(3, options.size()));
                default -> random.nextInt(options.size());
            };
            moment[0] = block ? options.get(pick).since() : moment[0];
            return pick;
        });
    }

    /** The values of one block that differ in the bytes {@code from} up to {@code to} of it, oldest first. */
    List<Held<Block>> valuesOf(int file, int index, int from, int to) {
        return blocks.computeIfAbsent(new Range(file, index, from, to), unused -> {
            Contents durable = state.file(file).durable;
            List<Held<Block>> written = pendingNear(file, index).stream()
                    .filter(piece -> piece.first() <= index && index < piece.end())
                    .map(piece -> new Held<>(piece.block(index), piece.call()))
                    .toList();
            Stream<Block> before = index >= durable.blockCount() && !written.isEmpty()
                    ? Stream.of(Block.GARBAGE, Block.ZERO)
                    : Stream.of(durable.block(index));
            return distinct(
                    Stream.concat(before.map(Held::durable), written.stream()),
                    block -> ByteBuffer.wrap(block.bytes, from, to - from));
        });
    }

    /** The sizes of at least {@code floor} that differ in how much they leave of this range, oldest first. */
    List<Held<Long>> sizesOf(int file, long floor, long from, long to) {
        return sizes.computeIfAbsent(
                new Range(file, floor, from, to),
                unused -> distinct(
                        allSizes
                                .computeIfAbsent(
                                        file, number -> state.file(file).sizes())
                                .stream()
                                .filter(size -> size.value() >= floor),
                        size -> Math.max(from, Math.min(size, to))));
    }

    private List<Piece> pendingNear(int file, int index) {
        int first = index / BLOCKS_IN_A_SCAN * BLOCKS_IN_A_SCAN;
        return pendingNearby.computeIfAbsent(
                new Range(file, 0, first, first + BLOCKS_IN_A_SCAN),
                near -> pending.computeIfAbsent(file, number -> state.file(file).pending()).stream()
                        .filter(piece -> piece.first() < near.to && piece.end() > near.from)
                        .toList());
    }

    /** Of neighbours in time that look alike, the first. A value that comes back later counts again. */
    private static <T> List<Held<T>> distinct(Stream<Held<T>> history, Function<T, Object> look) {
        List<Held<T>> changes = new ArrayList<>();
        Object[] last = {null};
        history.forEachOrdered(held -> {
            Object now = look.apply(held.value());
            if (!now.equals(last[0])) {
                changes.add(held);
            }
            last[0] = now;
        });
        return changes;
    }
}
