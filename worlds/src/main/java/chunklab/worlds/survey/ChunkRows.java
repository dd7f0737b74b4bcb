package chunklab.worlds.survey;

import chunklab.Internal;
import chunklab.grid.ChunkPos;
import chunklab.grid.RegionPos;
import java.nio.file.Path;
import java.util.AbstractCollection;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * A list with a row for each of some chunks, which may be every chunk of a huge world. Chunks of one file that have the
 * same detail {@code D} take a bit each, and a row {@code R} is made only while it is being read.
 */
@Internal
public final class ChunkRows<D, R> extends AbstractCollection<R> {
    @FunctionalInterface
    public interface Maker<D, R> {
        R row(Path file, ChunkPos chunk, D detail);
    }

    private record Alike<D>(D detail, BitSet slots) {}

    private record InFile<D>(Path path, RegionPos region, List<Alike<D>> kinds) {}

    private final Maker<D, R> maker;
    private final List<InFile<D>> files = new ArrayList<>();
    private int size;
    private int details;

    public ChunkRows(Maker<D, R> maker) {
        this.maker = maker;
    }

    /** All the rows of one file. */
    public <T> void add(Path file, List<T> items, Function<T, ChunkPos> chunkOf, Function<T, D> detailOf) {
        if (items.isEmpty()) {
            return;
        }
        RegionPos region = chunkOf.apply(items.get(0)).region();
        Map<D, BitSet> slots = new LinkedHashMap<>();
        for (T item : items) {
            slots.computeIfAbsent(detailOf.apply(item), first -> new BitSet()).set(region.slotOf(chunkOf.apply(item)));
        }
        files.add(new InFile<>(
                file,
                region,
                slots.entrySet().stream()
                        .map(kind -> new Alike<>(kind.getKey(), kind.getValue()))
                        .toList()));
        size += slots.values().stream().mapToInt(BitSet::cardinality).sum();
        details += slots.size();
    }

    /** How many details are being kept, which is what takes the memory. */
    int details() {
        return details;
    }

    @Override
    public int size() {
        return size;
    }

    /** File by file, in the order of the slots. */
    @Override
    public Iterator<R> iterator() {
        return files.stream().flatMap(file -> rowsOf(file).stream()).iterator();
    }

    private List<R> rowsOf(InFile<D> file) {
        List<R> rows = new ArrayList<>();
        for (int slot = 0; slot < RegionPos.CHUNKS; slot++) {
            for (Alike<D> kind : file.kinds) {
                if (kind.slots.get(slot)) {
                    rows.add(maker.row(file.path, file.region.chunkAt(slot), kind.detail));
                }
            }
        }
        return rows;
    }
}
