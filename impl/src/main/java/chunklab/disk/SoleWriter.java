package chunklab.disk;

import chunklab.Internal;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;

/**
 * The right of one level, store, region file or tool to write. Until it is closed, nobody else writes what it has
 * claimed. Four checks make it so, each for what the one before cannot see:
 *
 * <ol>
 *   <li>a table of claimed paths, with their links resolved, for writers in this process;
 *   <li>{@link OtherProcesses}, for a program that takes no lock;
 *   <li>the world's {@link SessionLock}, for a game or another process anywhere in the same world;
 *   <li>a lock on the {@link LockedFile} itself, for another process that writes it by a hard link, or outside any world.
 * </ol>
 *
 * <p>A writer of whole folders also notices, by {@link ClaimedRegions}, a program that got past all four.
 *
 * <p>The first two create nothing, so they come first. A simulated disk has only the first. The property is {@code
 * handlesInAnyOrderLoseNoWriteAndReadNoOtherChunk}. For any thread.
 */
@Internal
public final class SoleWriter implements Closeable {
    /** By disk, who has claimed each path, and each file with hard links. The class's monitor guards it. */
    private static final Map<Disk, Map<Object, Object>> CLAIMS = new WeakHashMap<>();

    public final Disk disk;

    /** Stands for this writer in the table, which must not keep a simulated disk alive. */
    private final Object token = new Object();

    private final Map<Path, FileLocks.Hold> worldLocks = new HashMap<>();

    final ClaimedRegions regions = new ClaimedRegions();

    /** Claims nothing yet. */
    public SoleWriter(Disk disk) {
        this.disk = disk;
    }

    /** Claims every region file that is or will be in these folders, for a writer that keeps what it has read. */
    public void claimFolders(List<Path> folders) throws IOException {
        for (Path folder : folders) {
            claim(folder, true);
        }
        List<Path> real = folders.stream().filter(disk::isReal).toList();
        List<Path> files = new ArrayList<>();
        for (Path folder : real) {
            files.addAll(ClaimedRegions.regionsIn(folder));
        }
        Set<Path> ways = new LinkedHashSet<>(real);
        for (Path file : files) {
            // A link gives it a name in a folder that is not ours.
            if (!claim(file, false).isEmpty()) {
                ways.add(Disk.folderOf(disk.resolved(file)));
            }
        }
        OtherProcesses.checkNoneWrites(files);
        for (Path folder : ways) {
            lockWorldsAround(folder);
        }
        for (Path folder : real) {
            regions.add(folder);
        }
    }

    /** Claims a file, which on a real disk it creates, empty, if there is none. The claim outlasts the file's lock. */
    public LockedFile lock(Path file) throws IOException {
        List<Object> fresh = claim(file, false);
        try {
            if (disk.isReal(file)) {
                // A claim that this writer had already was checked when it was made.
                OtherProcesses.checkNoneWrites(fresh.isEmpty() ? List.of() : List.of(file));
                lockWorldsAround(Disk.folderOf(file));
                lockWorldsAround(Disk.folderOf(disk.resolved(file)));
                regions.checkUnchanged(file);
            }
            return new LockedFile(this, file);
        } catch (IOException refused) {
            synchronized (SoleWriter.class) {
                fresh.forEach(claimsOn(file)::remove);
            }
            throw refused;
        }
    }

    private void lockWorldsAround(Path folder) throws IOException {
        for (Path world : WorldTops.toLock(folder)) {
            lockWorld(world);
        }
    }

    /** Keeps other processes out of the world with this top folder. Writers in this one share the lock. */
    public synchronized void lockWorld(Path top) throws IOException {
        if (!worldLocks.containsKey(top)) {
            worldLocks.put(top, SessionLock.lock(top, false));
        }
    }

    /** Comes before each write. Throws if another process has got hold of a world that this writer had locked. */
    public synchronized void renewWorldLocks() throws IOException {
        for (FileLocks.Hold world : worldLocks.values()) {
            FileLocks.renew(world);
        }
    }

    /** For a tool that works on whole worlds: it keeps out other processes, and a second such tool in this one. */
    public synchronized void lockWholeWorlds(List<Path> tops) throws IOException {
        for (Path world : tops) {
            try (FileLocks.Hold shared = worldLocks.get(world)) {
                worldLocks.put(world, SessionLock.lock(world, true));
            }
        }
    }

    /** Returns the names that are new to the table. A path in a folder that is ours needs none. */
    private List<Object> claim(Path path, boolean isFolder) throws IOException {
        Path name = disk.resolved(path);
        Optional<Object> identity = isFolder || !disk.isReal(path) ? Optional.empty() : identityIfLinked(path);
        synchronized (SoleWriter.class) {
            Map<Object, Object> claims = claimsOn(path);
            List<Object> names = new ArrayList<>(identity.stream().toList());
            names.add(!isFolder && claims.containsKey(name.getParent()) ? name.getParent() : name);
            boolean fileIsTaken = isFolder
                    && claims.entrySet().stream()
                            .anyMatch(claim -> claim.getValue() != token
                                    && claim.getKey() instanceof Path file
                                    && name.equals(file.getParent()));
            if (fileIsTaken || names.stream().anyMatch(one -> claims.getOrDefault(one, token) != token)) {
                throw new InUseException(path, "another level, store, region file or tool in this process writes it");
            }
            names.removeIf(claims::containsKey);
            names.forEach(one -> claims.put(one, token));
            return names;
        }
    }

    /** The identity of a file that has hard links. Empty for any other, and where the system does not count them. */
    private static Optional<Object> identityIfLinked(Path file) throws IOException {
        try {
            return Files.getAttribute(file, "unix:nlink").equals(1) ? Optional.empty() : FileLocks.identityOf(file);
        } catch (NoSuchFileException | UnsupportedOperationException none) {
            return Optional.empty();
        }
    }

    private Map<Object, Object> claimsOn(Path path) {
        return CLAIMS.computeIfAbsent(disk.isReal(path) ? Disk.real() : disk, unused -> new HashMap<>());
    }

    /** Gives up every claim. A writer of single files may then claim again. */
    @Override
    public synchronized void close() throws IOException {
        synchronized (SoleWriter.class) {
            for (Disk table : List.of(disk, Disk.real())) {
                CLAIMS.getOrDefault(table, new HashMap<>()).values().removeIf(token::equals);
            }
        }
        for (Closeable world : worldLocks.values()) {
            world.close();
        }
        worldLocks.clear();
    }
}
