package chunklab.sim;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;

/** One disk that a power cut can leave, settled piece by piece as it is read. See {@link PowerCuts}. */
public final class PowerCut implements DiskView {
    interface Chooser {
        /** An index into two or more options. {@code continues} is for a block that follows one already settled. */
        int pick(List<? extends Held<?>> options, boolean continues);
    }

    private record Choice(List<? extends Held<?>> options, int picked) {}

    private final PowerCuts cuts;
    private Chooser chooser;
    private final List<Choice> choices = new ArrayList<>();
    private final IdentityHashMap<List<Held<Integer>>, Integer> names = new IdentityHashMap<>();
    private final Map<Integer, CutFile> files = new HashMap<>();
    private long fingerprint;
    private boolean garbage;

    PowerCut(PowerCuts cuts, Chooser chooser) {
        this.cuts = cuts;
        this.chooser = chooser;
    }

    @Override
    public Optional<DiskView.File> contentsOf(Path path) {
        int file = InodeDisk.find(cuts.state, path, history -> names.computeIfAbsent(history, h -> choose(h, false)));
        fingerprint = Fingerprint.mix(fingerprint, file < 0 ? 0 : 1);
        return file < 0 ? Optional.empty() : Optional.of(files.computeIfAbsent(file, CutFile::new));
    }

    /** Of all that has been read so far. */
    public long fingerprint() {
        return fingerprint;
    }

    /** Whether any block that was read holds what no call ever wrote there. */
    public boolean showedGarbage() {
        return garbage;
    }

    /** The unsynced calls whose effects the reader met. */
    public SortedSet<Integer> landed() {
        SortedSet<Integer> calls = new TreeSet<>();
        choices.forEach(choice -> calls.add(choice.options.get(choice.picked).since()));
        calls.remove(Held.DURABLE);
        return calls;
    }

    /** The calls whose effects the reader would have met instead, had all up to the one of this number landed. */
    public SortedSet<Integer> missed(int moment) {
        SortedSet<Integer> calls = new TreeSet<>();
        for (Choice choice : choices) {
            int newest = newestAt(choice.options, moment);
            if (newest > choice.picked) {
                calls.add(choice.options.get(newest).since());
            }
        }
        calls.remove(Held.DURABLE);
        return calls;
    }

    /** Settles all that has not been read yet as it stood after the call of this number. */
    public DiskView otherwiseAsAt(int moment) {
        chooser = (options, continues) -> newestAt(options, moment);
        return this;
    }

    static int newestAt(List<? extends Held<?>> options, int moment) {
        int index = options.size() - 1;
        while (index > 0 && options.get(index).since() > moment) {
            index--;
        }
        return index;
    }

    private <T> T choose(List<Held<T>> options, boolean continues) {
        if (options.size() == 1) {
            return options.get(0).value();
        }
        int picked = chooser.pick(options, continues);
        choices.add(new Choice(options, picked));
        return options.get(picked).value();
    }

    private final class CutFile implements DiskView.File {
        private final int number;
        private final Map<Integer, Block> blocks = new HashMap<>();

        /** The size is at least this, and exactly this once a read has met the end. */
        private long floor;

        private boolean ended;

        CutFile(int number) {
            this.number = number;
        }

        @Override
        public byte[] read(long position, int length) {
            long end = position + length;
            if (!ended && floor < end) {
                long size = choose(cuts.sizesOf(number, floor, position, end), false);
                ended = size < end;
                floor = Math.min(size, end);
            }
            end = Math.max(position, Math.min(end, floor));
            ByteBuffer bytes = ByteBuffer.allocate((int) (end - position));
            for (long at = position; at < end; at = position + bytes.position()) {
                int from = (int) (at % Block.BYTES);
                int count = Math.min(Block.BYTES - from, bytes.remaining());
                bytes.put(block((int) (at / Block.BYTES), from, from + count).bytes, from, count);
            }
            fingerprint = Fingerprint.mix(fingerprint, Fingerprint.of(bytes.array()));
            return bytes.array();
        }

        private Block block(int index, int from, int to) {
            Block block = blocks.get(index);
            if (block == null) {
                block = choose(cuts.valuesOf(number, index, from, to), blocks.containsKey(index - 1));
                blocks.put(index, block);
                garbage |= block == Block.GARBAGE;
            }
            return block;
        }
    }
}
