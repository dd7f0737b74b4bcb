package chunklab.sim;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * The model of {@link DiskState}, driven as a kernel drives a disk. Files and folders are numbers, so that either can
 * have several names or none, and a folder can be renamed with all that is in it. Calls are numbered from 1, so that a
 * sync need not cover what another thread did while it ran, and a crash can say which calls it kept.
 */
public final class InodeDisk {
    public static final int NOTHING = DiskState.NOTHING;
    public static final int ROOT = DiskState.DIRECTORY;

    private DiskState state = DiskState.EMPTY;
    private int lastFolder = ROOT;
    private final Set<Integer> retired = new HashSet<>();

    /** A file with no name yet, whose contents are durable. */
    public int newFile(byte[] bytes) {
        int file = state.fileCount();
        state = state.withFile(file, SimulatedFile.durable(Contents.EMPTY.write(bytes, 0, bytes.length, 0)));
        return file;
    }

    public int newFolder() {
        return --lastFolder;
    }

    /** Makes a name stand for a file, a folder or {@link #NOTHING}. */
    public void name(int folder, String name, int target, int call) {
        state = state.withName(placeOf(folder).resolve(name), target, call);
    }

    public void write(int file, byte[] bytes, long position, int call) {
        change(file, old -> old.write(bytes, 0, bytes.length, position, call));
    }

    public void resize(int file, long size, int call) {
        change(file, old -> old.resize(size, call));
    }

    /** Of a file or a folder, covering the calls numbered below {@code began}. */
    public void sync(int inode, int began) {
        if (inode >= 0) {
            change(inode, old -> old.sync(0, Integer.MAX_VALUE, began));
            return;
        }
        state = state.withDirectorySynced(placeOf(inode), began);
        for (int file : List.copyOf(retired)) {
            if (!state.mayName(file)) {
                retired.remove(file);
                change(file, old -> SimulatedFile.EMPTY);
            }
        }
    }

    /** The second half of a DSYNC write. */
    public void syncRange(int file, long position, long length, int began) {
        change(file, old -> old.sync((int) (position / Block.BYTES), Contents.blocksFor(position + length), began));
    }

    public void failSync(int file) {
        change(file, SimulatedFile::failSync);
    }

    /** No later call will use this file, so its memory is freed once no name can lead to it. */
    public void retire(int file) {
        retired.add(file);
    }

    /** The file that a read would find, or {@link #NOTHING}. */
    public int fileAt(Path path) {
        return find(state, path, InodeDisk::newest);
    }

    public long sizeOf(int file) {
        return state.file(file).cache.size();
    }

    /** What a read sees now, and so what a kill leaves. */
    public DiskView visible() {
        return view(state, InodeDisk::newest, file -> file.cache);
    }

    /** What a power cut leaves if nothing pending lands. */
    public DiskView durable() {
        return view(state, history -> history.get(0).value(), file -> file.durable);
    }

    public PowerCuts powerCuts() {
        return new PowerCuts(state);
    }

    private void change(int file, UnaryOperator<SimulatedFile> change) {
        state = state.withFile(file, change.apply(state.file(file)));
    }

    /** Which of the things that a name has stood for is meant. */
    interface Pick {
        int of(List<Held<Integer>> history);
    }

    private static int newest(List<Held<Integer>> history) {
        return history.get(history.size() - 1).value();
    }

    private static DiskView view(DiskState state, Pick pick, Function<SimulatedFile, Contents> part) {
        return path -> Optional.of(find(state, path, pick))
                .filter(file -> file >= 0)
                .map(state::file)
                .map(part);
    }

    static int find(DiskState state, Path path, Pick pick) {
        int inode = ROOT;
        for (Path name : path) {
            if (inode >= NOTHING) {
                return NOTHING;
            }
            inode = pick.of(state.historyOf(placeOf(inode).resolve(name)));
        }
        return Math.max(inode, NOTHING);
    }

    /** A folder's names are filed under its number, which no rename changes. */
    private static Path placeOf(int folder) {
        return Path.of(String.valueOf(folder));
    }
}
