package chunklab.worlds.repair;

import chunklab.grid.ChunkPos;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;

/**
 * What the repair of one region file may do, beyond listing a damaged chunk's newest whole record.
 *
 * @param backup the same region of a backup, which need not exist
 * @param unlisted whether to list whole records whose slots are merely empty
 * @param drop whether to remove what cannot be mended
 * @param remove chunks to remove whatever their state, such as the entities of terrain that is dropped
 */
public record RepairOptions(Optional<Path> backup, boolean unlisted, boolean drop, Set<ChunkPos> remove) {
    public static RepairOptions defaults() {
        return new RepairOptions(Optional.empty(), false, false, Set.of());
    }
}
