package chunklab.disk;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DSYNC;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.util.Set;

enum RealDisk implements Disk {
    INSTANCE;

    @Override
    public DiskFile open(Path file, Access access) throws IOException {
        return switch (access) {
            case READ -> openWith(file, READ);
            case WRITE -> openWith(file, READ, WRITE);
            case WRITE_DSYNC -> openWith(file, READ, WRITE, DSYNC);
        };
    }

    @Override
    public DiskFile create(Path file) throws IOException {
        return openWith(file, CREATE_NEW, READ, WRITE);
    }

    private static DiskFile openWith(Path file, OpenOption... options) throws IOException {
        return INSTANCE.isReal(file)
                ? FileLocks.open(file, Set.of(options))
                : new ProvidedFile(FileChannel.open(file, options));
    }

    @Override
    public boolean exists(Path path) {
        return Files.exists(path);
    }

    @Override
    public void rename(Path from, Path to) throws IOException {
        Platform.HERE.rename(() -> Files.move(from, to, StandardCopyOption.ATOMIC_MOVE));
    }

    @Override
    public boolean delete(Path file) throws IOException {
        // Each chunk write deletes its sidecar, which is seldom there. deleteIfExists alone would learn that from an
        // exception, which is slow.
        return Files.exists(file) && Files.deleteIfExists(file);
    }

    @Override
    public void createDirectory(Path directory) throws IOException {
        try {
            Files.createDirectory(directory);
        } catch (FileAlreadyExistsException taken) {
            if (!Files.isDirectory(directory)) {
                throw taken;
            }
        }
    }

    @Override
    public void syncDirectory(Path directory) throws IOException {
        Platform.HERE.syncDirectory(directory);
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
            String cause = ": this user may not give a new file its owner, group and mode (" + refused.getReason();
            throw new IOException(from + cause + ")", refused);
        }
    }
}
