import chunklab.conform.Claim;
import chunklab.conform.RegionStore;
import chunklab.conform.StoreDriver;
import chunklab.exec.Threads;
import chunklab.grid.ChunkPos;
import chunklab.region.StorageOptions;
import chunklab.store.IOWorker;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;

/**
 * A driver for `chunklab conform`, with chunklab's IOWorker in place of your library.
 *
 * <pre>java -jar chunklab.jar conform -- java -cp chunklab.jar ExampleStore.java</pre>
 */
public class ExampleStore implements RegionStore.OfBytes {
    private Threads threads;
    private IOWorker worker;

    public static void main(String[] arguments) throws IOException {
        StoreDriver.serve(new ExampleStore());
    }

    @Override
    public Set<Claim> claims() {
        return Set.of(Claim.WRITE, Claim.DELETE, Claim.KILL_SAFE, Claim.DURABLE);
    }

    @Override
    public void open(Path folder) {
        threads = Threads.real();
        worker = new IOWorker(folder, StorageOptions.defaults(), threads);
    }

    @Override
    public Optional<byte[]> read(int x, int z) {
        return worker.load(new ChunkPos(x, z)).join();
    }

    @Override
    public void write(int x, int z, byte[] nbt) {
        worker.store(new ChunkPos(x, z), nbt);
    }

    @Override
    public void delete(int x, int z) {
        worker.delete(new ChunkPos(x, z));
    }

    @Override
    public void flush() {
        worker.synchronize().join();
    }

    @Override
    public void close() throws IOException {
        try {
            worker.close();
        } finally {
            threads.close();
        }
    }
}
