package chunklab.disk;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DSYNC;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;

enum RealDisk implements Disk {
    INSTANCE;

    private static final boolean WINDOWS = System.getProperty("os.name", "").startsWith("Windows");

    @Override
    public DiskFile open(Path file, Access access) throws IOException {
        return new ChannelFile(
                switch (access) {
                    case READ -> FileChannel.open(file, READ);
                    case WRITE -> FileChannel.open(file, READ, WRITE);
                    case WRITE_DSYNC -> FileChannel.open(file, READ, WRITE, DSYNC);
                });
    }

    @Override
    public DiskFile create(Path file) throws IOException {
        return new ChannelFile(FileChannel.open(file, CREATE_NEW, READ, WRITE));
    }

    @Override
    public boolean exists(Path path) {
        return Files.exists(path);
    }

    @Override
    public void rename(Path from, Path to) throws IOException {
        Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
    }

    @Override
    public boolean delete(Path file) throws IOException {
        // Asked after every chunk write, and nearly always no: deleteIfExists finds that out by throwing.
        return Files.exists(file) && Files.deleteIfExists(file);
    }

    @Override
    public void createDirectory(Path directory) throws IOException {
        if (!Files.isDirectory(directory)) {
            try {
                Files.createDirectory(directory);
            } catch (FileAlreadyExistsException raced) {
                if (!Files.isDirectory(directory)) {
                    throw raced;
                }
            }
        }
    }

    @Override
    public void syncDirectory(Path directory) throws IOException {
        if (!WINDOWS) {
            try (FileChannel channel = FileChannel.open(directory, READ)) {
                channel.force(true);
            }
        }
    }

    @Override
    public void copyOwnerAndMode(Path from, Path to) throws IOException {
        PosixFileAttributeView view = Files.getFileAttributeView(to, PosixFileAttributeView.class);
        if (view == null) {
            return;
        }
        try {
            PosixFileAttributes wanted = Files.readAttributes(from, PosixFileAttributes.class);
            PosixFileAttributes has = view.readAttributes();
            // Only what differs: some mounted file systems refuse even a change to the same value.
            if (!has.group().equals(wanted.group())) {
                view.setGroup(wanted.group());
            }
            if (!has.owner().equals(wanted.owner())) {
                view.setOwner(wanted.owner());
            }
            if (!has.permissions().equals(wanted.permissions())) {
                view.setPermissions(wanted.permissions());
            }
        } catch (FileSystemException refused) {
            throw new IOException(
                    from + ": this user may not give a new file its owner, group and mode (" + refused.getReason()
                            + ")",
                    refused);
        }
    }

    private record ChannelFile(FileChannel channel) implements DiskFile {
        /** The JDK copies each write through a direct buffer of the same size, which the thread then keeps. */
        private static final int LARGEST_TRANSFER_BYTES = 1 << 20;

        @Override
        public int read(ByteBuffer into, long position) throws IOException {
            int count = channel.read(bounded(into), position);
            into.position(into.position() + Math.max(0, count));
            return count;
        }

        @Override
        public void write(ByteBuffer from, long position) throws IOException {
            from.position(from.position() + channel.write(bounded(from), position));
        }

        private static ByteBuffer bounded(ByteBuffer buffer) {
            return buffer.slice(buffer.position(), Math.min(buffer.remaining(), LARGEST_TRANSFER_BYTES));
        }

        @Override
        public long size() throws IOException {
            return channel.size();
        }

        // fdatasync on Linux, which covers the size too.
        @Override
        public void sync() throws IOException {
            channel.force(false);
        }

        @Override
        public void close() throws IOException {
            channel.close();
        }
    }
}
