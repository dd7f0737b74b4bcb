package chunklab.region;

import chunklab.disk.Disk;
import chunklab.disk.DiskFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Puts a new region file in the place of the old one, which it closes. Until the file is renamed the old one is whole.
 * The new one is renamed only once it and its sidecars are durable, and that rename is durable on return.
 */
final class FileSwap {
    @FunctionalInterface
    interface Contents {
        void writeTo(DiskFile out) throws IOException;
    }

    private final Sectors sectors;
    private final Disk disk;
    private final List<Path> staged = new ArrayList<>();

    FileSwap(Sectors sectors) {
        this.sectors = sectors;
        this.disk = sectors.disk;
    }

    void run(Contents contents) throws IOException {
        try {
            writeTemporary(sectors.path, contents);
            for (Path sidecar : staged) {
                disk.rename(Disk.temporaryOf(sidecar), sidecar);
            }
            if (!staged.isEmpty()) {
                disk.syncDirectory(sectors.folder);
            }
            // Windows does not replace a file that is open.
            sectors.close();
            disk.rename(Disk.temporaryOf(sectors.path), sectors.path);
        } finally {
            // After a failure, and on a full disk above all, the space is wanted back.
            for (Path target :
                    Stream.concat(staged.stream(), Stream.of(sectors.path)).toList()) {
                disk.delete(Disk.temporaryOf(target));
            }
        }
        disk.syncDirectory(sectors.folder);
    }

    /** While the contents are being written. */
    void stageSidecar(Path sidecar, Payload payload) throws IOException {
        staged.add(sidecar);
        writeTemporary(sidecar, out -> out.writeFully(payload.bytes(), 0));
    }

    boolean hasStaged(Path sidecar) {
        return staged.contains(sidecar);
    }

    private void writeTemporary(Path target, Contents contents) throws IOException {
        try (DiskFile out = disk.createTemporary(target)) {
            disk.copyOwnerAndMode(disk.exists(target) ? target : sectors.path, Disk.temporaryOf(target));
            contents.writeTo(out);
            out.sync();
        }
    }
}
