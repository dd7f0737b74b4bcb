package chunklab.sim;

import static java.util.Objects.requireNonNull;

import chunklab.disk.Disk;
import chunklab.disk.DiskFile;
import chunklab.disk.FileStamp;
import chunklab.exec.Futures;
import chunklab.sim.DiskOperation.Fault;
import chunklab.sim.DiskOperation.Kind;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;

/** A disk in memory that keeps track of what is durable, by the model in {@link DiskState}. Paths are absolute. */
public final class SimulatedDisk implements Disk {
    /** Sees every call, and decides which of them go wrong. */
    public interface Watcher {
        /** Called with no lock held, so it may spend virtual time. A fault that cannot strike this call is ignored. */
        Fault before(DiskOperation operation);

        /** {@code midway} is the instant inside a DSYNC write, which a power cut can hit but a kill cannot. */
        default void after(DiskOperation operation, Fault fault, DiskState state, boolean midway) {}
    }

    /** The number of every call. Here no call overlaps a sync, so a sync covers all that it finds. */
    private static final int UNCOUNTED = 0;

    private volatile Watcher watcher = operation -> Fault.NONE;
    private DiskState state;
    private int openFiles;

    public SimulatedDisk() {
        this(DiskState.EMPTY);
    }

    public SimulatedDisk(DiskState state) {
        this.state = state;
    }

    public SimulatedDisk watchedBy(Watcher watcher) {
        this.watcher = watcher;
        return this;
    }

    public synchronized DiskState state() {
        return state;
    }

    public synchronized int openFiles() {
        return openFiles;
    }

    @Override
    public DiskFile open(Path file, Access access) throws IOException {
        return perform(Kind.OPEN, file, fault -> new Handle(file, existingFile(file), access));
    }

    @Override
    public DiskFile create(Path file) throws IOException {
        return perform(Kind.CREATE, file, fault -> {
            checkFree(file);
            int number = state.fileCount();
            state = state.withFile(number, SimulatedFile.EMPTY).withName(file, number, UNCOUNTED);
            return new Handle(file, number, Access.WRITE);
        });
    }

    @Override
    public synchronized boolean exists(Path path) {
        return state.resolve(path) != DiskState.NOTHING;
    }

    @Override
    public boolean isReal(Path path) {
        return false;
    }

    /** A file is replaced by another object at each change. */
    @Override
    public synchronized FileStamp stampOf(Path file) {
        int number = state.resolve(file);
        return new FileStamp(number < 0 ? "missing" : List.of(number, state.file(number)), true);
    }

    @Override
    public void rename(Path from, Path to) throws IOException {
        perform(
                Kind.RENAME,
                to,
                fault -> state =
                        state.withName(to, existingFile(from), UNCOUNTED).withName(from, DiskState.NOTHING, UNCOUNTED));
    }

    @Override
    public boolean delete(Path file) throws IOException {
        if (!exists(file)) {
            return false;
        }
        perform(Kind.DELETE, file, fault -> state = state.withName(file, DiskState.NOTHING, UNCOUNTED));
        return true;
    }

    @Override
    public void createDirectory(Path directory) throws IOException {
        perform(Kind.CREATE_DIRECTORY, directory, fault -> {
            if (state.resolve(directory) != DiskState.DIRECTORY) {
                checkFree(directory);
                state = state.withName(directory, DiskState.DIRECTORY, UNCOUNTED);
            }
            return state;
        });
    }

    @Override
    public void syncDirectory(Path directory) throws IOException {
        perform(Kind.SYNC_DIRECTORY, directory, fault -> {
            checkDirectory(directory);
            if (fault == Fault.SYNC_FAILS) {
                throw new Injected("Input/output error");
            }
            state = state.withDirectorySynced(directory, UNCOUNTED + 1);
            return state;
        });
    }

    private <T> T perform(Kind kind, Path path, Futures.IOFunction<Fault, T> effect) throws IOException {
        return perform(new DiskOperation(kind, path, 0, 0), effect);
    }

    private <T> T perform(DiskOperation operation, Futures.IOFunction<Fault, T> effect) throws IOException {
        Fault chosen = watcher.before(operation);
        Fault fault = chosen.canStrike(operation.kind()) ? chosen : Fault.NONE;
        synchronized (this) {
            try {
                if (fault == Fault.DISK_FULL && operation.length() == 0) {
                    throw full();
                }
                return effect.apply(fault);
            } finally {
                watcher.after(operation, fault, state, false);
            }
        }
    }

    private static IOException full() {
        return new Injected("No space left on device");
    }

    private int existingFile(Path path) throws IOException {
        int number = state.resolve(path);
        if (number < 0) {
            throw new Missing(path);
        }
        return number;
    }

    private void checkFree(Path path) throws IOException {
        checkDirectory(requireNonNull(path.getParent()));
        if (state.resolve(path) != DiskState.NOTHING) {
            throw new FileAlreadyExistsException(path.toString());
        }
    }

    private void checkDirectory(Path path) throws IOException {
        if (state.resolve(path) != DiskState.DIRECTORY) {
            throw new Missing(path);
        }
    }

    /** This and the next are routine in a search over many states, where a stack trace would be most of the cost. */
    private static final class Missing extends NoSuchFileException {
        private static final long serialVersionUID = 1L;

        Missing(Path path) {
            super(path.toString());
        }

        @Override
        public synchronized Throwable fillInStackTrace() {
            return this;
        }
    }

    private static final class Injected extends IOException {
        private static final long serialVersionUID = 1L;

        Injected(String message) {
            super(message);
        }

        @Override
        public synchronized Throwable fillInStackTrace() {
            return this;
        }
    }

    private final class Handle implements DiskFile {
        private final Path path;
        private final int number;
        private final Access access;
        private volatile boolean closed;

        Handle(Path path, int number, Access access) {
            this.path = path;
            this.number = number;
            this.access = access;
            openFiles++;
        }

        @Override
        public int read(ByteBuffer into, long position) throws IOException {
            return perform(new DiskOperation(Kind.READ, path, position, into.remaining()), fault -> {
                if (fault == Fault.READ_FAILS) {
                    throw new Injected("Input/output error");
                }
                int before = into.position();
                file().cache.read(into, position);
                return position >= file().cache.size() ? -1 : into.position() - before;
            });
        }

        @Override
        public void write(ByteBuffer from, long position) throws IOException {
            if (access == Access.READ) {
                throw new java.nio.channels.NonWritableChannelException();
            }
            Kind kind = access == Access.WRITE_DSYNC ? Kind.WRITE_DSYNC : Kind.WRITE;
            DiskOperation operation = new DiskOperation(kind, path, position, from.remaining());
            perform(operation, fault -> {
                boolean cut = fault == Fault.SHORT_WRITE || fault == Fault.DISK_FULL;
                int length = cut ? Math.min(Block.BYTES, from.remaining()) : from.remaining();
                set(file().write(from.array(), from.arrayOffset() + from.position(), length, position, UNCOUNTED));
                from.position(from.position() + length);
                if (kind == Kind.WRITE_DSYNC) {
                    watcher.after(operation, Fault.NONE, state, true);
                    sync(fault, (int) (position / Block.BYTES), Contents.blocksFor(position + length));
                }
                if (fault == Fault.DISK_FULL) {
                    throw full();
                }
                return state;
            });
        }

        @Override
        public long size() throws IOException {
            synchronized (SimulatedDisk.this) {
                return file().cache.size();
            }
        }

        @Override
        public void sync() throws IOException {
            perform(Kind.SYNC, path, fault -> sync(fault, 0, Integer.MAX_VALUE));
        }

        private DiskState sync(Fault fault, int firstBlock, int endBlock) throws IOException {
            if (fault == Fault.SYNC_FAILS) {
                set(file().failSync());
                throw new Injected("Input/output error");
            }
            return set(file().sync(firstBlock, endBlock, UNCOUNTED + 1));
        }

        private SimulatedFile file() throws IOException {
            if (closed) {
                throw new ClosedChannelException();
            }
            return state.file(number);
        }

        private DiskState set(SimulatedFile file) {
            state = state.withFile(number, file);
            return state;
        }

        @Override
        public void close() {
            synchronized (SimulatedDisk.this) {
                openFiles -= closed ? 0 : 1;
                closed = true;
            }
        }
    }
}
