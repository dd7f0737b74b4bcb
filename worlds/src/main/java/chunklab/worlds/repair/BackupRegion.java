package chunklab.worlds.repair;

import chunklab.grid.ChunkPos;
import chunklab.region.RegionFile;
import chunklab.region.SidecarIndex;
import chunklab.region.StorageOptions;
import chunklab.worlds.survey.RecordJudge;
import chunklab.worlds.survey.RegionSurvey;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The sound chunks of one region of a backup, which may be damaged too. It is read only once a chunk is wanted. */
final class BackupRegion implements Closeable {
    private final Optional<Path> path;
    private final StorageOptions storage;
    private final Set<ChunkPos> sound = new HashSet<>();
    private boolean surveyed;
    private @Nullable RegionFile file;

    BackupRegion(Optional<Path> path, StorageOptions storage) {
        this.path = path;
        this.storage = storage;
    }

    Optional<RegionFile> holding(ChunkPos chunk) throws IOException {
        if (!surveyed && path.isPresent()) {
            surveyed = true;
            file = RegionFile.open(path.get(), storage);
            RegionSurvey survey = RecordJudge.ofFileAlone(path.get()).survey(path.get(), storage, SidecarIndex.NONE);
            survey.chunks().forEach(whole -> sound.add(whole.chunk()));
            survey.damaged().forEach(damage -> sound.remove(damage.chunk()));
        }
        return Optional.ofNullable(file).filter(open -> sound.contains(chunk));
    }

    @Override
    public void close() throws IOException {
        if (file != null) {
            file.close();
        }
    }
}
