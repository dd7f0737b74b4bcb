package chunklab.disk;

import static java.util.Objects.requireNonNull;

import chunklab.Internal;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;

/**
 * The right of one level, store, region file or tool to write. Until it is closed, nobody else writes what it has
 * claimed. Four checks make it so, each for what the one before cannot see:
 *
 * <ol>
 *   <li>a table of claimed paths, with their links resolved, for writers in this process;
 *   <li>{@link OtherProcesses}, for a program that takes no lock;
 *   <li>the world's {@link SessionLock}, for a game or another process anywhere in the same world;
 *   <li>a lock on the {@link LockedFile} itself, for a hard link and for a file outside any world.
 * </ol>
 *
 * <p>The first two create nothing, so they come first. A simulated disk has only the first. The property is {@code
 * handlesInAnyOrderLoseNoWriteAndReadNoOtherChunk}. For any thread.
 */
@Internal
public final class SoleWriter implements Closeable {
    /** By disk, who has claimed each path. The class's monitor guards it. */
    private static final Map<Disk, Map<Path, Object>> CLAIMS = new WeakHashMap<>();

    final Disk disk;

    /** Stands for this writer in the table, which must not keep a simulated disk alive. */
    private final Object token = new Object();

    private final Map<Path, Closeable> worlds = new HashMap<>();

    /** Claims nothing yet. */
    public SoleWriter(Disk disk) {
        this.disk = disk;
    }

    /** Claims every region file that is or will be in these folders, as a writer must that keeps what it has read. */
    public void claimFolders(List<Path> folders) throws IOException {
        List<Path> files = new ArrayList<>();
        for (Path folder : folders) {
            claim(folder, true);
            if (disk.isReal(folder) && Files.isDirectory(folder)) {
                try (DirectoryStream<Path> regions = Files.newDirectoryStream(folder, "*.mca")) {
                    regions.forEach(files::add);
                }
            }
        }
        OtherProcesses.checkNoneWrites(files);
        for (Path folder : folders) {
            lockWorldsAround(folder);
        }
    }

    /** Claims a file, which on a real disk it creates, empty, if there is none. The claim outlasts the file's lock. */
    public LockedFile lock(Path file) throws IOException {
        boolean fresh = claim(file, false);
        try {
            if (fresh && disk.isReal(file)) {
                OtherProcesses.checkNoneWrites(List.of(file));
                lockWorldsAround(requireNonNull(file.toAbsolutePath().getParent()));
                lockWorldsAround(requireNonNull(disk.resolved(file).getParent()));
            }
            return new LockedFile(disk, file);
        } catch (IOException refused) {
            synchronized (SoleWriter.class) {
                claimsOn(file).remove(fresh ? disk.resolved(file) : null);
            }
            throw refused;
        }
    }

    private void lockWorldsAround(Path folder) throws IOException {
        for (Path world : disk.isReal(folder) ? SessionLock.worldsAround(folder) : List.<Path>of()) {
            lockWorld(world);
        }
    }

    /** Keeps other processes out of the world in this folder. */
    public synchronized void lockWorld(Path world) throws IOException {
        if (!worlds.containsKey(world)) {
            worlds.put(world, SessionLock.hold(world, false));
        }
    }

    /** Says whether the claim is new: neither the path nor its folder was ours. */
    private boolean claim(Path path, boolean isFolder) throws IOException {
        Path name = disk.resolved(path);
        synchronized (SoleWriter.class) {
            Map<Path, Object> claims = claimsOn(path);
            Object owner = claims.getOrDefault(name, isFolder ? null : claims.get(name.getParent()));
            boolean fileIsTaken = isFolder
                    && claims.entrySet().stream()
                            .anyMatch(claim -> name.equals(claim.getKey().getParent()) && claim.getValue() != token);
            if (fileIsTaken || (owner != null && owner != token)) {
                throw new InUseException(path, "another level, store, region file or tool in this process writes it");
            }
            return owner == null && claims.put(name, token) == null;
        }
    }

    private Map<Path, Object> claimsOn(Path path) {
        return CLAIMS.computeIfAbsent(disk.isReal(path) ? Disk.real() : disk, unused -> new HashMap<>());
    }

    /** Gives up every claim. The writer may then claim again. */
    @Override
    public synchronized void close() throws IOException {
        synchronized (SoleWriter.class) {
            for (Disk table : List.of(disk, Disk.real())) {
                CLAIMS.getOrDefault(table, new HashMap<>()).values().removeIf(token::equals);
            }
        }
        for (Closeable world : worlds.values()) {
            world.close();
        }
        worlds.clear();
    }
}
