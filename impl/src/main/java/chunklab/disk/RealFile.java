package chunklab.disk;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.channels.ClosedChannelException;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * A file that no interrupt harms. A {@code FileChannel} is closed, for every thread, when one that uses it is
 * interrupted. An asynchronous channel is not, and here it does its work on the calling thread. So each call runs to its
 * end, the interrupt stays set for the caller to see, and no descriptor ever has to be opened again.
 */
final class RealFile implements DiskFile {
    /** The JDK copies each write through a direct buffer of the same size, which the thread then keeps. */
    private static final int LARGEST_TRANSFER_BYTES = 1 << 20;

    private static final ExecutorService CALLING_THREAD = new ScheduledThreadPoolExecutor(0) {
        @Override
        public void execute(Runnable task) {
            task.run();
        }
    };

    final AsynchronousFileChannel channel;
    final Set<OpenOption> options;
    final Object identity;
    private final Path path;

    /** The channel may stay open for longer, and serve another handle: see {@link FileLocks}. */
    private final AtomicBoolean closed = new AtomicBoolean();

    RealFile(Path path, AsynchronousFileChannel channel, Set<OpenOption> options, Object identity) {
        this.path = path;
        this.channel = channel;
        this.options = options;
        this.identity = identity;
    }

    static AsynchronousFileChannel openChannel(Path path, Set<OpenOption> options) throws IOException {
        return AsynchronousFileChannel.open(path, options, CALLING_THREAD);
    }

    @Override
    public int read(ByteBuffer into, long position) throws IOException {
        int count = await(ifOpen().read(bounded(into), position));
        into.position(into.position() + Math.max(0, count));
        return count;
    }

    @Override
    public void write(ByteBuffer from, long position) throws IOException {
        from.position(from.position() + await(ifOpen().write(bounded(from), position)));
    }

    @Override
    public long size() throws IOException {
        return ifOpen().size();
    }

    // fdatasync on Linux, which covers the size too.
    @Override
    public void sync() throws IOException {
        try {
            ifOpen().force(false);
        } catch (IOException failure) {
            throw named(failure);
        }
    }

    @Override
    public void close() throws IOException {
        if (!closed.getAndSet(true)) {
            FileLocks.close(this);
        }
    }

    private AsynchronousFileChannel ifOpen() throws ClosedChannelException {
        if (closed.get()) {
            throw new ClosedChannelException();
        }
        return channel;
    }

    private static ByteBuffer bounded(ByteBuffer buffer) {
        return buffer.slice(buffer.position(), Math.min(buffer.remaining(), LARGEST_TRANSFER_BYTES));
    }

    /** Only Windows ever has to wait. */
    private int await(Future<Integer> transfer) throws IOException {
        try {
            return transfer.get();
        } catch (InterruptedException keptForTheCaller) {
            try {
                return await(transfer);
            } finally {
                Thread.currentThread().interrupt();
            }
        } catch (ExecutionException failed) {
            throw named(failed.getCause() instanceof IOException cause ? cause : new IOException(failed));
        }
    }

    /** The JDK says "No space left on device", and not where. */
    private IOException named(IOException failure) {
        return failure instanceof ClosedChannelException
                ? failure
                : new IOException(path + ": " + failure.getMessage(), failure);
    }
}
