package chunklab.disk;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** An open file. It keeps naming the same contents if its path is renamed or deleted. */
public interface DiskFile extends Closeable {
    /** Reads some bytes, and returns how many; -1 at or past the end. */
    int read(ByteBuffer into, long position) throws IOException;

    /** Writes some bytes, at least one. A gap after the old end reads as zeros. */
    void write(ByteBuffer from, long position) throws IOException;

    long size() throws IOException;

    /** Makes the data and size durable, but not the name. After a failure, a retry proves nothing about old writes. */
    void sync() throws IOException;

    /** Reads {@code length} bytes, or fewer if the file ends first. */
    default byte[] readUpTo(long position, int length) throws IOException {
        // A damaged entry can ask for far more than there is. Beside a long read, asking for the size costs little.
        int most = length <= 64 << 10 ? length : (int) Math.max(0, Math.min(length, size() - position));
        ByteBuffer buffer = ByteBuffer.allocate(most);
        while (buffer.hasRemaining()) {
            if (read(buffer, position + buffer.position()) < 0) {
                return Arrays.copyOf(buffer.array(), buffer.position());
            }
        }
        return buffer.array();
    }

    default void writeFully(byte[] bytes, long position) throws IOException {
        ByteBuffer buffer = ByteBuffer.wrap(bytes);
        while (buffer.hasRemaining()) {
            write(buffer, position + buffer.position());
        }
    }
}
