package chunklab.conform;

import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;

/**
 * Region code as the kit sees it. One class with a constructor that takes nothing serves as JUnit tests
 * ({@link ConformanceTests}), as a driver ({@link StoreDriver}) and as a contender in the benchmark {@code Libraries}.
 *
 * <p>Calls come from one thread. To throw is to refuse. Coordinates are the world's chunk coordinates.
 *
 * @param <T> a chunk as the library holds it, such as its own compound tag
 */
public interface RegionStore<T> {
    /** For a library that takes and gives uncompressed NBT. */
    interface OfBytes extends RegionStore<byte[]> {
        @Override
        default byte[] fromNbt(byte[] nbt) {
            return nbt;
        }

        @Override
        default byte[] toNbt(byte[] chunk) {
            return chunk;
        }
    }

    Set<Claim> claims();

    /** The folder of region files exists, and may be empty. Until {@link #close}, nothing else changes it. */
    void open(Path folder) throws Exception;

    /** Empty if the chunk is absent. */
    Optional<T> read(int x, int z) throws Exception;

    default void write(int x, int z, T chunk) throws Exception {
        throw new UnsupportedOperationException("write");
    }

    default void delete(int x, int z) throws Exception {
        throw new UnsupportedOperationException("delete");
    }

    /** Puts earlier changes in the files. With {@link Claim#DURABLE}, they would then survive a power cut. */
    default void flush() throws Exception {}

    /** Flushes, and lets go of the folder. Another {@link #open} may follow. */
    void close() throws Exception;

    /** From uncompressed NBT. The benchmark times neither this nor {@link #toNbt}. */
    T fromNbt(byte[] nbt) throws Exception;

    byte[] toNbt(T chunk) throws Exception;
}
