package chunklab.worlds.survey;

import chunklab.Internal;
import chunklab.disk.Disk;
import chunklab.disk.DiskFile;
import chunklab.grid.ChunkPos;
import chunklab.grid.RegionPos;
import chunklab.region.DamagedChunkException;
import chunklab.region.Fault;
import chunklab.region.RecordedPosition;
import chunklab.region.RegionFile;
import chunklab.region.StorageOptions;
import chunklab.store.ChunkDamage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The causes behind the findings of one region file, where they are certain.
 *
 * @param trueRegion the one that a {@linkplain Mishap#RENAMED_REGION renamed} file holds
 */
@Internal
public record Mishaps(Map<ChunkPos, Mishap> byChunk, Optional<RegionPos> trueRegion) {
    public static final Mishaps NONE = new Mishaps(Map.of(), Optional.empty());

    /** A game that runs on a renamed file saves chunks under their new place, and may leave only a few of the old. */
    private static final int FEWEST_AMONG_SOUND_CHUNKS = 8;

    /** Only reads. */
    public static Mishaps in(RegionSurvey survey, RecordJudge judge, StorageOptions options) {
        List<ChunkPos> cut = survey.chunks().stream()
                .filter(chunk ->
                        chunk.irregularity().filter(Irregularity::isOfStream).isPresent())
                .map(ChunkSummary::chunk)
                .toList();
        if (survey.damaged().isEmpty() && cut.isEmpty()) {
            return NONE;
        }
        Map<ChunkPos, Mishap> byChunk = new HashMap<>();
        try (RegionFile file = RegionFile.open(survey.file(), options);
                DiskFile bytes = options.disk().open(survey.file(), Disk.Access.READ)) {
            if (!survey.damaged().isEmpty() && TextTransfer.explains(bytes)) {
                survey.damaged().forEach(damage -> byChunk.put(damage.chunk(), Mishap.TEXT_TRANSFER));
                return new Mishaps(byChunk, Optional.empty());
            }
            byChunk.putAll(new LengthMishaps(file, bytes, judge).among(survey.damaged(), cut));
            for (ChunkDamage damage : survey.damaged()) {
                if (damage.fault() != Fault.WRONG_SLOT && isSpoiledAsText(file, damage.chunk())) {
                    byChunk.putIfAbsent(damage.chunk(), Mishap.TEXT_TRANSFER);
                }
            }
            Optional<Map.Entry<RegionPos, List<ChunkPos>>> renamed = renamed(survey, file);
            renamed.ifPresent(other -> other.getValue().forEach(chunk -> byChunk.put(chunk, Mishap.RENAMED_REGION)));
            return new Mishaps(byChunk, renamed.map(Map.Entry::getKey));
        } catch (IOException unreadable) {
            // The damage stands without a cause.
            return NONE;
        }
    }

    public Optional<Mishap> of(ChunkPos chunk) {
        return Optional.ofNullable(byChunk.get(chunk));
    }

    /** The other region whose chunks lie here, each in the slot that it has there, with those slots. */
    private static Optional<Map.Entry<RegionPos, List<ChunkPos>>> renamed(RegionSurvey survey, RegionFile file)
            throws IOException {
        Map<RegionPos, List<ChunkPos>> slots = new LinkedHashMap<>();
        for (ChunkDamage damage : survey.damaged()) {
            ChunkPos slot = damage.chunk();
            if (damage.fault() == Fault.WRONG_SLOT) {
                recordedIn(file, slot)
                        .filter(other ->
                                other.region().slotOf(other) == slot.region().slotOf(slot))
                        .ifPresent(other -> slots.computeIfAbsent(other.region(), first -> new ArrayList<>())
                                .add(slot));
            }
        }
        int fewest = Math.min(FEWEST_AMONG_SOUND_CHUNKS, survey.chunks().size() + 1);
        return slots.entrySet().stream()
                .max(Comparator.comparingInt(other -> other.getValue().size()))
                .filter(other -> other.getValue().size() >= fewest);
    }

    private static boolean isSpoiledAsText(RegionFile file, ChunkPos chunk) throws IOException {
        try {
            return file.withPayload(
                            chunk,
                            payload -> TextTransfer.hasSpoiled(payload)
                                    && RecordedPosition.ifWhole(payload).isEmpty())
                    .orElse(false);
        } catch (DamagedChunkException hasNoStream) {
            return false;
        }
    }

    private static Optional<ChunkPos> recordedIn(RegionFile file, ChunkPos slot) throws IOException {
        try {
            return file.withPayload(slot, RecordedPosition::of).flatMap(RecordedPosition::chunk);
        } catch (DamagedChunkException movedMeanwhile) {
            return Optional.empty();
        }
    }
}
