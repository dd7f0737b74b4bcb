package chunklab.sim;

import java.nio.file.Path;

/** One call on a simulated disk. {@code position} and {@code length} are 0 except for reads and writes. */
public record DiskOperation(Kind kind, Path path, long position, int length) {
    public enum Kind {
        OPEN,
        READ,
        CREATE,
        WRITE,
        WRITE_DSYNC,
        SYNC,
        RENAME,
        DELETE,
        CREATE_DIRECTORY,
        SYNC_DIRECTORY;

        public boolean changesTheDisk() {
            return this != OPEN && this != READ;
        }
    }

    public enum Fault {
        NONE,
        /** A write takes only its first block, and says so. */
        SHORT_WRITE,
        /** A write takes only its first block and throws; a new name is refused. */
        DISK_FULL,
        /** A sync throws, and may have dropped the data. */
        SYNC_FAILS,
        READ_FAILS;

        public boolean canStrike(Kind kind) {
            return switch (this) {
                case NONE -> true;
                case SHORT_WRITE -> kind == Kind.WRITE || kind == Kind.WRITE_DSYNC;
                case DISK_FULL ->
                    SHORT_WRITE.canStrike(kind)
                            || kind == Kind.CREATE
                            || kind == Kind.RENAME
                            || kind == Kind.CREATE_DIRECTORY;
                case SYNC_FAILS -> kind == Kind.SYNC || kind == Kind.SYNC_DIRECTORY || kind == Kind.WRITE_DSYNC;
                case READ_FAILS -> kind == Kind.READ;
            };
        }
    }
}
