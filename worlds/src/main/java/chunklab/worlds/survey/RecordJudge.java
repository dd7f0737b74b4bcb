package chunklab.worlds.survey;

import static java.util.Objects.requireNonNull;

import chunklab.Internal;
import chunklab.grid.ChunkPos;
import chunklab.region.Fault;
import chunklab.region.Payload;
import chunklab.region.RegionFile;
import chunklab.region.SidecarIndex;
import chunklab.region.StorageOptions;
import chunklab.store.ChunkDamage;
import chunklab.store.RecordCheck;
import chunklab.store.RegionCheck;
import chunklab.store.StoreFolder;
import chunklab.store.WorldFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;

/**
 * Says whether the records of one store load: by the library's own rules, and knowing the store's world.
 *
 * @param worldVersion the DataVersion in the world's {@code level.dat}, if that is known
 */
@Internal
public record RecordJudge(StoreFolder store, OptionalInt worldVersion) {
    private static final int MOST_PASSES = 8;

    public static RecordJudge of(StoreFolder store) throws IOException {
        OptionalInt version = new WorldFolder(store.path(), List.of(store), Optional.empty()).dataVersion();
        return new RecordJudge(store, version.orElse(0) == 0 ? OptionalInt.empty() : version);
    }

    /** For a region file whose world is not known. */
    public static RecordJudge ofFileAlone(Path file) {
        return new RecordJudge(
                StoreFolder.at(requireNonNull(file.toAbsolutePath().getParent())), OptionalInt.empty());
    }

    /** Empty if the record would load in the slot of the chunk that it says it is. */
    public Optional<Fault> faultOf(Payload payload) {
        try {
            check(payload, Optional.empty(), RecordCheck.Passed::nbtBytes);
            return Optional.empty();
        } catch (IOException damage) {
            return Optional.of(Fault.of(damage));
        }
    }

    /** Empty if the chunk is absent. Throws if it is damaged. */
    public Optional<ChunkSummary> read(RegionFile file, ChunkPos chunk) throws IOException {
        Optional<RegionFile.Entry> entry = file.entry(chunk);
        return entry.isEmpty() ? Optional.empty() : read(file, entry.get());
    }

    /**
     * Only reads. A running server may move a chunk meanwhile, so what looks damaged is read again through a fresh
     * header. The damage stands once its entries are the same after a pass as before it.
     *
     * @throws IOException if the machine is at fault and not the file, as when it has no file descriptor left
     */
    public RegionSurvey survey(Path path, StorageOptions options, SidecarIndex sidecars) throws IOException {
        RegionCheck<ChunkSummary> check = RegionCheck.of(path, options, sidecars, this::read);
        for (int pass = 1; pass < MOST_PASSES && !check.damaged().isEmpty(); pass++) {
            Map<ChunkPos, ChunkSummary> whole = check.whole();
            List<ChunkDamage> suspects = check.damaged();
            List<Optional<RegionFile.Entry>> before = entriesOf(suspects, path, options);
            check = RegionCheck.of(
                    path,
                    options,
                    sidecars,
                    (file, entry) -> whole.containsKey(entry.chunk())
                            ? Optional.of(whole.get(entry.chunk()))
                            : read(file, entry));
            if (check.damaged().equals(suspects) && before.equals(entriesOf(suspects, path, options))) {
                break;
            }
        }
        return new RegionSurvey(
                path, check.fileBytes(), List.copyOf(check.whole().values()), check.damaged(), check.unlisted());
    }

    private Optional<ChunkSummary> read(RegionFile file, RegionFile.Entry entry) throws IOException {
        return file.withPayload(
                entry.chunk(),
                payload -> check(payload, Optional.of(entry.chunk()), read -> ChunkSummary.of(entry, payload, read)));
    }

    <T> T check(Payload payload, Optional<ChunkPos> slot, Function<RecordCheck.Passed, T> use) throws IOException {
        return ChunkSummary.CHECK.check(payload, store.path(), slot, worldVersion, use);
    }

    private static List<Optional<RegionFile.Entry>> entriesOf(
            List<ChunkDamage> suspects, Path path, StorageOptions options) {
        List<Optional<RegionFile.Entry>> entries = new ArrayList<>();
        try (RegionFile file = RegionFile.open(path, options)) {
            for (ChunkDamage suspect : suspects) {
                entries.add(file.entry(suspect.chunk()));
            }
            return entries;
        } catch (IOException unreadable) {
            // The pass itself names that.
            return List.of();
        }
    }
}
