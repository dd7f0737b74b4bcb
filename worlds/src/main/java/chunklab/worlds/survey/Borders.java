package chunklab.worlds.survey;

import chunklab.Internal;
import chunklab.grid.ChunkPos;
import chunklab.grid.RegionPos;
import chunklab.region.RegionFile;
import chunklab.region.StorageOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What the four files around one of terrain show of it. It only reads. */
@Internal
public final class Borders {
    private Borders() {}

    /**
     * The slots that face a finished chunk of another file. That chunk must have its other three neighbours, since the
     * edge of a world that was trimmed shows nothing.
     */
    public static Set<ChunkPos> facingFinished(Path file, RecordJudge judge, StorageOptions storage) {
        RegionPos region = RegionPos.ofFile(file);
        Map<RegionPos, Map<ChunkPos, ChunkPos>> across = new LinkedHashMap<>();
        for (int slot = 0; slot < RegionPos.CHUNKS; slot++) {
            ChunkPos own = region.chunkAt(slot);
            for (ChunkPos next : beside(own)) {
                if (!next.region().equals(region)) {
                    across.computeIfAbsent(next.region(), first -> new LinkedHashMap<>())
                            .put(next, own);
                }
            }
        }
        Set<ChunkPos> facing = new LinkedHashSet<>();
        for (Map.Entry<RegionPos, Map<ChunkPos, ChunkPos>> side : across.entrySet()) {
            try (RegionFile other =
                    RegionFile.open(file.resolveSibling(side.getKey().fileName()), storage)) {
                Set<ChunkPos> listed = new HashSet<>(other.chunks());
                side.getValue().forEach((next, own) -> {
                    if (beside(next).stream().allMatch(one -> one.equals(own) || listed.contains(one))
                            && isFinished(next, other, judge)) {
                        facing.add(own);
                    }
                });
            } catch (IOException unreadable) {
                // That file's own survey names it.
            }
        }
        return facing;
    }

    /** West, east, north and south. */
    public static List<ChunkPos> beside(ChunkPos chunk) {
        return List.of(chunk.offset(-1, 0), chunk.offset(1, 0), chunk.offset(0, -1), chunk.offset(0, 1));
    }

    private static boolean isFinished(ChunkPos chunk, RegionFile file, RecordJudge judge) {
        try {
            return judge.read(file, chunk)
                    .filter(read -> Ripeness.of(read.status()) == Ripeness.FINISHED)
                    .isPresent();
        } catch (IOException damaged) {
            return false;
        }
    }
}
