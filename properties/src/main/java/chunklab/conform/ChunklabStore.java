package chunklab.conform;

import static java.util.Objects.requireNonNull;

import chunklab.exec.Futures;
import chunklab.exec.Threads;
import chunklab.grid.ChunkPos;
import chunklab.grid.RegionPos;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.Nbt;
import chunklab.region.Payload;
import chunklab.region.RegionFileStorage;
import chunklab.region.StorageOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** chunklab's own library with its defaults, on the caller's thread. A region's changes make one commit. */
public final class ChunklabStore implements RegionStore<CompoundTag> {
    private final StorageOptions options = StorageOptions.defaults();
    private final Map<RegionPos, Map<ChunkPos, Optional<Payload>>> uncommitted = new LinkedHashMap<>();

    /** They never start: a commit to one region needs no helper. */
    private final Threads threads = Threads.real(1);

    private @Nullable RegionFileStorage storage;

    @Override
    public Set<Claim> claims() {
        return EnumSet.allOf(Claim.class);
    }

    @Override
    public void open(Path folder) {
        storage = new RegionFileStorage(folder, options, (chunk, cause) -> {
            throw new UncheckedIOException(cause);
        });
    }

    @Override
    public Optional<CompoundTag> read(int x, int z) throws IOException {
        ChunkPos chunk = new ChunkPos(x, z);
        commit(chunk.region());
        return requireNonNull(storage).file(chunk.region()).read(chunk, Nbt::read);
    }

    @Override
    public void write(int x, int z, CompoundTag chunk) {
        Payload payload = Payload.compress(Nbt.write(chunk), options.compression(), options.engine());
        change(new ChunkPos(x, z), Optional.of(payload));
    }

    @Override
    public void delete(int x, int z) {
        change(new ChunkPos(x, z), Optional.empty());
    }

    private void change(ChunkPos chunk, Optional<Payload> payload) {
        uncommitted
                .computeIfAbsent(chunk.region(), region -> new LinkedHashMap<>())
                .put(chunk, payload);
    }

    private void commit(RegionPos region) throws IOException {
        Map<ChunkPos, Optional<Payload>> changes = uncommitted.get(region);
        if (changes != null) {
            Futures.valueOf(requireNonNull(requireNonNull(storage)
                    .commitTogether(Map.of(region, changes), Set.of(), threads)
                    .get(region)));
            uncommitted.remove(region);
        }
    }

    @Override
    public void flush() throws IOException {
        for (RegionPos region : List.copyOf(uncommitted.keySet())) {
            commit(region);
        }
        requireNonNull(storage).flush();
    }

    @Override
    public void close() throws IOException {
        try {
            flush();
        } finally {
            uncommitted.clear();
            requireNonNull(storage).close();
        }
    }

    @Override
    public CompoundTag fromNbt(byte[] nbt) throws IOException {
        return Nbt.read(nbt);
    }

    @Override
    public byte[] toNbt(CompoundTag chunk) {
        return Nbt.write(chunk);
    }
}
