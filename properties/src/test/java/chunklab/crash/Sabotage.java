package chunklab.crash;

import chunklab.disk.Disk;
import chunklab.disk.DiskFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Objects;

/** Stands between the batched protocol and its disk, and swallows one kind of call, which it knows by what came before. */
final class Sabotage implements Disk {
    enum Omission {
        NOTHING,
        SIDECAR_CONTENTS,
        RECORDS_BEFORE_THE_HEADER,
        SIDECAR_NAMES,
        HEADER,
        NEW_FILE_CONTENTS,
        FILE_AT_OPEN,
        DIRECTORY_AT_OPEN,
        NEW_DIRECTORIES,
        HEADER_REWRITE_AT_OPEN;

        boolean needsFault() {
            return this == HEADER_REWRITE_AT_OPEN;
        }
    }

    private final Disk disk;
    private final Omission omission;
    private boolean sidecarRenamed;
    private boolean oneSyncAtATime;
    private boolean syncing;

    Sabotage(Disk disk, Omission omission) {
        this.disk = disk;
        this.omission = omission;
    }

    static Disk skippingASyncWhileAnotherRuns(Disk disk) {
        Sabotage sabotage = new Sabotage(disk, Omission.NOTHING);
        sabotage.oneSyncAtATime = true;
        return sabotage;
    }

    @Override
    public DiskFile open(Path file, Access access) throws IOException {
        return new Handle(disk.open(file, access), null);
    }

    @Override
    public DiskFile create(Path file) throws IOException {
        return new Handle(
                disk.create(file),
                file.toString().contains(".mcc") ? Omission.SIDECAR_CONTENTS : Omission.NEW_FILE_CONTENTS);
    }

    @Override
    public boolean exists(Path path) {
        return disk.exists(path);
    }

    @Override
    public void rename(Path from, Path to) throws IOException {
        sidecarRenamed = to.toString().endsWith(".mcc");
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
        Omission role = !directory.equals(Subject.FOLDER)
                ? Omission.NEW_DIRECTORIES
                : sidecarRenamed ? Omission.SIDECAR_NAMES : Omission.DIRECTORY_AT_OPEN;
        sidecarRenamed = false;
        if (role != omission) {
            disk.syncDirectory(directory);
        }
    }

    private final class Handle implements DiskFile {
        private final DiskFile file;
        private final Omission roleOfTemporaryFile;
        private boolean everSynced;
        private boolean headerWritten;

        Handle(DiskFile file, Omission roleOfTemporaryFile) {
            this.file = file;
            this.roleOfTemporaryFile = roleOfTemporaryFile;
        }

        @Override
        public int read(ByteBuffer into, long position) throws IOException {
            return file.read(into, position);
        }

        @Override
        public void write(ByteBuffer from, long position) throws IOException {
            headerWritten = roleOfTemporaryFile == null && position < 8192;
            if (headerWritten && !everSynced && omission == Omission.HEADER_REWRITE_AT_OPEN) {
                from.position(from.limit());
            } else {
                file.write(from, position);
            }
        }

        @Override
        public long size() throws IOException {
            return file.size();
        }

        @Override
        public void sync() throws IOException {
            Omission ofRegion = !headerWritten
                    ? Omission.RECORDS_BEFORE_THE_HEADER
                    : everSynced ? Omission.HEADER : Omission.FILE_AT_OPEN;
            everSynced = true;
            headerWritten = false;
            if (Objects.requireNonNullElse(roleOfTemporaryFile, ofRegion) != omission && !syncing) {
                syncing = oneSyncAtATime;
                file.sync();
                syncing = false;
            }
        }

        @Override
        public void close() throws IOException {
            file.close();
        }
    }
}
