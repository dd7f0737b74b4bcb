package chunklab.disk;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What one writer knows of the regions in the folders that it has claimed. Such a writer saves what it read long before,
 * so it must not write a region that anyone else has written since the claim. A lock cannot always prevent that: some
 * programs heed none, and one may come and go while {@linkplain FileLocks a lock is dropped}. For any thread.
 */
final class ClaimedRegions {
    private final Set<Path> folders = new HashSet<>();
    private final Map<Path, Object> stamps = new HashMap<>();

    /** The paths and the identities of files that the writer has begun to write. Their stamps say nothing any more. */
    private final Set<Object> written = new HashSet<>();

    private final Set<Path> changedByAnother = new HashSet<>();

    static List<Path> regionsIn(Path folder) throws IOException {
        List<Path> files = new ArrayList<>();
        if (Files.isDirectory(folder)) {
            try (DirectoryStream<Path> regions = Files.newDirectoryStream(folder, "*.mca")) {
                regions.forEach(files::add);
            }
        }
        return files;
    }

    /** Notes each region as it is now. The world must be locked by now, or a stopping server may still be saving. */
    synchronized void add(Path folder) throws IOException {
        folders.add(folder.toAbsolutePath());
        for (Path file : regionsIn(folder)) {
            stamps.put(file.toAbsolutePath(), FileStamp.ofReal(file).value());
        }
    }

    /** Before the writer locks a file. A region that fails here once always does. */
    synchronized void checkUnchanged(Path file) throws IOException {
        Path path = file.toAbsolutePath();
        if (folders.contains(path.getParent())) {
            List<Object> names = List.of(path, FileLocks.identityOf(path).orElse(path));
            Object asClaimed = stamps.getOrDefault(path, FileStamp.MISSING.value());
            boolean changed = Collections.disjoint(written, names)
                    && !asClaimed.equals(FileStamp.ofReal(path).value());
            if (changed || changedByAnother.contains(path)) {
                throw changedByAnother(file);
            }
            written.addAll(names);
        }
    }

    synchronized InUseException changedByAnother(Path file) {
        changedByAnother.add(file.toAbsolutePath());
        return new InUseException(file, "another program has written, replaced or removed it");
    }
}
