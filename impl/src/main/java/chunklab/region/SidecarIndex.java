package chunklab.region;

import chunklab.Internal;
import chunklab.grid.ChunkPos;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Which chunks had a sidecar, or a temporary file of one, when their folders were listed. Without it, looking for
 * sidecars that no entry names means asking the disk about each slot of each region. It only steers that search: a
 * sidecar that an entry names is always read.
 */
@Internal
public final class SidecarIndex {
    /** Knows no folder, so that any chunk may have one. */
    public static final SidecarIndex NONE = new SidecarIndex(Map.of());

    private final Map<Path, Set<ChunkPos>> byFolder = new HashMap<>();

    /** The keys are absolute. */
    public SidecarIndex(Map<Path, List<Path>> filesByFolder) {
        filesByFolder.forEach((folder, files) -> byFolder.put(
                folder, files.stream().flatMap(file -> chunkOf(file).stream()).collect(Collectors.toSet())));
    }

    Predicate<ChunkPos> mayHaveOneIn(Path folder) {
        Set<ChunkPos> listed = byFolder.get(folder);
        return listed == null ? chunk -> true : listed::contains;
    }

    private static Optional<ChunkPos> chunkOf(Path file) {
        return ChunkPos.ofSidecarName(String.valueOf(file.getFileName()).replaceFirst("\\.tmp$", ""));
    }
}
