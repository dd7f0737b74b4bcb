package chunklab.region;

import chunklab.Internal;
import chunklab.disk.Disk;
import chunklab.disk.DiskFile;
import chunklab.disk.LockedFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * The one way to put a new region file in the place of the old one. Until the file is renamed the old one is whole.
 * The new one is renamed only once it and its sidecars are durable, and that rename is durable on return. A file that
 * another program has open for writing, or has written meanwhile, is not replaced.
 */
@Internal
public final class FileSwap {
    /** Its own handles on the old file must be closed by the time that it returns. */
    @FunctionalInterface
    public interface Contents {
        void writeTo(DiskFile out) throws IOException;
    }

    private final LockedFile file;
    private final Disk disk;
    private final List<Path> staged = new ArrayList<>();

    public FileSwap(LockedFile file) {
        this.file = file;
        this.disk = file.disk;
    }

    public void run(Contents contents) throws IOException {
        byte[] header = headerOnDisk();
        try {
            writeTemporary(file.path, contents);
            file.checkMayBeReplaced();
            if (!Arrays.equals(header, headerOnDisk())) {
                throw file.changedByAnother();
            }
            for (Path sidecar : staged) {
                disk.rename(Disk.temporaryOf(sidecar), sidecar);
            }
            if (!staged.isEmpty()) {
                disk.syncDirectory(Disk.folderOf(staged.get(0)));
            }
            file.replaceByTemporary();
        } finally {
            // After a failure, and on a full disk above all, the space is wanted back.
            for (Path target :
                    Stream.concat(staged.stream(), Stream.of(file.path)).toList()) {
                disk.delete(Disk.temporaryOf(target));
            }
        }
        disk.syncDirectory(Disk.folderOf(file.path));
    }

    private byte[] headerOnDisk() throws IOException {
        try (DiskFile old = disk.exists(file.path) ? disk.open(file.path, Disk.Access.READ) : null) {
            return old == null ? new byte[0] : old.readUpTo(0, RegionHeader.BYTES);
        }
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
            Path model = disk.exists(target) ? target : file.path;
            if (disk.exists(model)) {
                disk.copyOwnerAndMode(model, Disk.temporaryOf(target));
            }
            contents.writeTo(out);
            out.sync();
        }
    }
}
