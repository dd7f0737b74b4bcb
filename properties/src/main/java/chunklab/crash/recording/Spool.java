package chunklab.crash.recording;

import chunklab.disk.Disk;
import chunklab.disk.DiskFile;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;

/** The bytes that the program wrote. They are kept in a file, as they may be more than the heap holds. */
final class Spool implements Closeable {
    private final DiskFile file;
    private long size;

    Spool(Path path) throws IOException {
        this.file = Disk.real().create(path);
    }

    /** Returns where they are kept. */
    long keep(byte[] bytes) throws IOException {
        if (size + bytes.length > Recording.MOST_BYTES) {
            throw new NoVerdict("the program wrote more than the limit: " + Recording.LIMITS);
        }
        file.writeFully(bytes, size);
        size += bytes.length;
        return size - bytes.length;
    }

    byte[] bytesOf(Change.Write write) throws IOException {
        return file.readUpTo(write.spooled(), write.length());
    }

    /** What a range of a file holds now, for a copy that the kernel makes without showing the bytes. */
    byte[] read(Node node, long position, int length) throws IOException {
        byte[] bytes = new byte[length];
        if (node.copy != null) {
            try (DiskFile start = Disk.real().open(node.copy, Disk.Access.READ)) {
                bytes = Arrays.copyOf(start.readUpTo(position, length), length);
            }
        }
        for (Change change : node.changes) {
            if (change instanceof Change.Resize resize && resize.size() < position + length) {
                Arrays.fill(bytes, (int) Math.max(0, resize.size() - position), length, (byte) 0);
            } else if (change instanceof Change.Write write) {
                long from = Math.max(position, write.position());
                long count = Math.min(position + length, write.end()) - from;
                if (count > 0) {
                    byte[] part = file.readUpTo(write.spooled() + from - write.position(), (int) count);
                    System.arraycopy(part, 0, bytes, (int) (from - position), part.length);
                }
            }
        }
        return bytes;
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
