package chunklab.level;

import chunklab.disk.Disk;
import chunklab.disk.DiskFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/** After a failed sync Linux may drop the unsynced pages, so that even reads see the old bytes. This always does. */
final class ForgetfulDisk implements Disk {
    private record OldBytes(long position, ByteBuffer bytes) {}

    private final Disk disk;

    /** True while old bytes are being put back, which is no call of the program's, and must not fail. */
    boolean forgetting;

    ForgetfulDisk(Disk disk) {
        this.disk = disk;
    }

    @Override
    public DiskFile open(Path file, Access access) throws IOException {
        return access == Access.WRITE ? new ForgetfulFile(disk.open(file, access)) : disk.open(file, access);
    }

    @Override
    public DiskFile create(Path file) throws IOException {
        return new ForgetfulFile(disk.create(file));
    }

    @Override
    public boolean exists(Path path) {
        return disk.exists(path);
    }

    @Override
    public void rename(Path from, Path to) throws IOException {
        disk.rename(from, to);
    }

    @Override
    public boolean delete(Path file) throws IOException {
        return disk.delete(file);
    }

    @Override
    public void createDirectory(Path directory) throws IOException {
        disk.createDirectory(directory);
    }

    @Override
    public void syncDirectory(Path directory) throws IOException {
        disk.syncDirectory(directory);
    }

    private final class ForgetfulFile implements DiskFile {
        private final DiskFile file;
        private final Deque<OldBytes> unsynced = new ArrayDeque<>();

        ForgetfulFile(DiskFile file) {
            this.file = file;
        }

        @Override
        public void write(ByteBuffer from, long position) throws IOException {
            int length = from.remaining();
            unsynced.push(
                    new OldBytes(position, ByteBuffer.wrap(Arrays.copyOf(file.readUpTo(position, length), length))));
            file.write(from, position);
        }

        @Override
        public void sync() throws IOException {
            try {
                file.sync();
            } catch (IOException failure) {
                forgetting = true;
                for (OldBytes old : unsynced) {
                    file.writeFully(old.bytes().array(), old.position());
                }
                forgetting = false;
                throw failure;
            } finally {
                unsynced.clear();
            }
        }

        @Override
        public int read(ByteBuffer into, long position) throws IOException {
            return file.read(into, position);
        }

        @Override
        public long size() throws IOException {
            return file.size();
        }

        @Override
        public void close() throws IOException {
            file.close();
        }
    }
}
