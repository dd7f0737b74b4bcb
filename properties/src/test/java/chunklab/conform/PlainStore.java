package chunklab.conform;

import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.ListTag;
import chunklab.nbt.Nbt;
import chunklab.nbt.Tag;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A store that shares no region code with the library, and is right unless something is planted in it. It is unlike the
 * library wherever the protocol allows: it holds changes back until a flush, caches, and sorts the keys of a root.
 */
final class PlainStore implements RegionStore.OfBytes {
    private final Planted planted;
    private final boolean syncs;
    private final Map<ChunkPos, Optional<byte[]>> buffer = new LinkedHashMap<>();
    private final Map<ChunkPos, Optional<byte[]>> cache = new HashMap<>();
    private Path folder;

    /** As a driver, with whatever its one argument names. */
    public static void main(String[] arguments) throws IOException {
        StoreDriver.serve(new PlainStore(arguments.length == 0 ? null : Planted.valueOf(arguments[0]), true));
    }

    PlainStore(Planted planted, boolean syncs) {
        this.planted = planted;
        this.syncs = syncs;
    }

    @Override
    public Set<Claim> claims() {
        if (planted == Planted.OVERWRITES_AND_SYNCS) {
            return Set.of(Claim.WRITE, Claim.DELETE, Claim.DURABLE);
        }
        return planted == Planted.READ_ONLY ? Set.of() : EnumSet.allOf(Claim.class);
    }

    @Override
    public void open(Path next) {
        folder = next;
        if (planted != Planted.CACHE_SURVIVES_A_CLOSE) {
            cache.clear();
        }
    }

    @Override
    public Optional<byte[]> read(int x, int z) throws IOException {
        ChunkPos chunk = new ChunkPos(x, z);
        if (buffer.containsKey(chunk) && planted != Planted.READ_MISSES_THE_BUFFER) {
            return buffer.get(chunk);
        } else if (!cache.containsKey(chunk)) {
            try {
                cache.put(chunk, slotOf(chunk).read());
            } catch (IOException damage) {
                if (planted == Planted.DAMAGE_EMPTIES_THE_BUFFER) {
                    buffer.clear();
                }
                if (planted != Planted.DAMAGE_IS_ABSENT) {
                    throw damage;
                }
            }
        }
        return cache.getOrDefault(chunk, Optional.empty());
    }

    @Override
    public void write(int x, int z, byte[] nbt) throws IOException {
        if (planted == Planted.SAME_SIZE_NOT_SAVED
                && read(x, z).filter(old -> old.length == nbt.length).isPresent()) {
            return;
        } else if (planted == Planted.BUFFER_OVERFLOWS_AT_256 && buffer.size() == 256) {
            buffer.remove(buffer.keySet().iterator().next());
        }
        buffer.put(new ChunkPos(x, z), Optional.of(rewritten(nbt)));
    }

    private byte[] rewritten(byte[] nbt) throws IOException {
        CompoundTag sorted = new CompoundTag();
        Nbt.read(nbt).toMap().entrySet().stream()
                .sorted(Map.Entry.comparingByKey(Comparator.reverseOrder()))
                .forEach(entry -> sorted.put(entry.getKey(), withoutElementType(entry.getValue())));
        byte[] bytes = Nbt.write(sorted);
        return planted != Planted.PLAIN_UTF8
                ? bytes
                : new String(bytes, StandardCharsets.ISO_8859_1)
                        .replace("\u00ed\u00a0\u00bd\u00ed\u00b8\u0080", "\u00f0\u009f\u0098\u0080  ")
                        .getBytes(StandardCharsets.ISO_8859_1);
    }

    private static Tag withoutElementType(Tag tag) {
        return tag instanceof ListTag list ? ListTag.of(list.elements()) : tag;
    }

    @Override
    public void delete(int x, int z) throws IOException {
        ChunkPos chunk = new ChunkPos(x, z);
        if (planted == Planted.DELETE_MISSES_THE_BUFFER) {
            slotOf(chunk).delete();
            cache.remove(chunk);
        } else if (planted != Planted.DELETE_SKIPS_WHAT_IT_CANNOT_READ || isReadable(chunk)) {
            buffer.put(chunk, Optional.empty());
        }
    }

    private boolean isReadable(ChunkPos chunk) {
        try {
            return read(chunk.x(), chunk.z()).isPresent();
        } catch (IOException damage) {
            return false;
        }
    }

    @Override
    public void flush() throws IOException {
        if (planted != Planted.FLUSH_DOES_NOTHING) {
            save();
        }
    }

    @Override
    public void close() throws IOException {
        if (planted != Planted.CLOSE_DOES_NOT_FLUSH) {
            save();
        }
        buffer.clear();
    }

    private void save() throws IOException {
        Map<ChunkPos, Optional<byte[]>> changes = new LinkedHashMap<>(buffer);
        buffer.clear();
        for (Map.Entry<ChunkPos, Optional<byte[]>> change : changes.entrySet()) {
            cache.remove(change.getKey());
            if (change.getValue().isEmpty()) {
                slotOf(change.getKey()).delete();
            } else if (planted == Planted.FLUSH_REFUSES_LARGE_CHUNKS
                    && change.getValue().get().length > 1 << 20) {
                throw new IOException("too large");
            } else {
                slotOf(change.getKey()).write(change.getValue().get());
            }
        }
    }

    private PlainSlot slotOf(ChunkPos chunk) {
        return new PlainSlot(folder, chunk, planted, syncs);
    }
}
