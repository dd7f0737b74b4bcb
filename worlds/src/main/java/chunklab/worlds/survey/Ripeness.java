package chunklab.worlds.survey;

import chunklab.Internal;
import chunklab.nbt.CompoundTag;
import chunklab.pyramid.ChunkStatus;
import chunklab.region.RecordedPosition;
import java.util.List;

/** How far terrain has got. From 1.13 on, the game finishes a chunk only among saved neighbours. */
@Internal
public enum Ripeness {
    /** Before 1.13 there is no status, and other stores have none. */
    UNSTATED,
    UNFINISHED,
    FINISHED;

    /** All that a scan must pick for {@link #statusIn}. The key is in lower case from 26.4 on. */
    public static final List<String> FIELDS = List.of("Status", "status", "Level.Status");

    public static Ripeness of(String status) {
        return status.isEmpty()
                ? UNSTATED
                : ChunkStatus.ofSavedName(status).orElse(null) == ChunkStatus.FULL ? FINISHED : UNFINISHED;
    }

    public static String statusIn(CompoundTag root) {
        CompoundTag body = RecordedPosition.bodyOf(root);
        return body.getString("Status").or(() -> body.getString("status")).orElse("");
    }
}
