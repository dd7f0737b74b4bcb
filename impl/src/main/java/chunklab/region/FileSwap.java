package chunklab.region;

import static java.util.Objects.requireNonNull;

import chunklab.Internal;
import chunklab.disk.Disk;
import chunklab.disk.DiskFile;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Puts a new region file in the place of the old one, which it closes. Until the file is renamed the old one is whole.
 * The new one is renamed only once it and its sidecars are durable, and that rename is durable on return.
 */
@Internal
public final class FileSwap {
    @FunctionalInterface
    public interface Contents {
        void writeTo(DiskFile out) throws IOException;
    }

    private final Disk disk;
    private final Path path;
    private final Path folder;
    private final Closeable old;
    private final List<Path> staged = new ArrayList<>();

    FileSwap(Sectors sectors) {
        this(sectors.disk, sectors.path, sectors);
    }

    public FileSwap(Disk disk, Path path, Closeable old) {
        this.disk = disk;
        this.path = path;
        this.folder = requireNonNull(path.toAbsolutePath().getParent());
        this.old = old;
    }

    public void run(Contents contents) throws IOException {
        try {
            writeTemporary(path, contents);
            for (Path sidecar : staged) {
                disk.rename(Disk.temporaryOf(sidecar), sidecar);
            }
            if (!staged.isEmpty()) {
                disk.syncDirectory(folder);
            }
            // Windows does not replace a file that is open.
            old.close();
            disk.rename(Disk.temporaryOf(path), path);
        } finally {
            // After a failure, and on a full disk above all, the space is wanted back.
            for (Path target : Stream.concat(staged.stream(), Stream.of(path)).toList()) {
                disk.delete(Disk.temporaryOf(target));
            }
        }
        disk.syncDirectory(folder);
    }

    /** While the contents are being written. */
    public void stageSidecar(Path sidecar, Payload payload) throws IOException {
        staged.add(sidecar);
        writeTemporary(sidecar, out -> out.writeFully(payload.bytes(), 0));
    }

    public boolean hasStaged(Path sidecar) {
        return staged.contains(sidecar);
    }

    private void writeTemporary(Path target, Contents contents) throws IOException {
        try (DiskFile out = disk.createTemporary(target)) {
            disk.copyOwnerAndMode(disk.exists(target) ? target : path, Disk.temporaryOf(target));
            contents.writeTo(out);
            out.sync();
        }
    }
}
