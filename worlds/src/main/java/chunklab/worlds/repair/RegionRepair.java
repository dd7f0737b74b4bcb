package chunklab.worlds.repair;

import chunklab.region.Fault;
import chunklab.region.RegionFile;
import chunklab.region.Salvage;
import chunklab.region.SidecarIndex;
import chunklab.region.StorageOptions;
import chunklab.store.WorldLock;
import chunklab.worlds.survey.RecordJudge;
import chunklab.worlds.survey.RegionSurvey;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The repair of one region file. Each damaged chunk gets its newest whole record in the file or a sidecar, or else the
 * backup's, or else stays as it is. The caller holds the {@link WorldLock}.
 *
 * <p>The file is copied aside and then replaced in one step, so a crash leaves it as it was or as it should be. The
 * property is {@code aCrashOrAFullDiskAtAnyPointMakesNothingWorseAndASecondRunFinishes}.
 */
public final class RegionRepair implements Closeable {
    private final RepairPlan plan;
    private final @Nullable Salvage salvage;
    private final Closeable files;

    private RegionRepair(RepairPlan plan, @Nullable Salvage salvage, Closeable files) {
        this.plan = plan;
        this.salvage = salvage;
        this.files = files;
    }

    /** Only reads. A file that the disk will not give whole is left as it is. */
    public static RegionRepair prepare(Path path, RepairOptions options, StorageOptions storage) throws IOException {
        return prepare(path, options, storage, SidecarIndex.NONE);
    }

    /** The same, and quicker for each of many regions. */
    public static RegionRepair prepare(Path path, RepairOptions options, StorageOptions storage, SidecarIndex sidecars)
            throws IOException {
        RegionSurvey survey = RecordJudge.ofFileAlone(path).survey(path, storage, sidecars);
        boolean needed = !survey.damaged().isEmpty()
                || !options.remove().isEmpty()
                || (options.unlisted() && !survey.unlisted().isEmpty());
        if (!needed || survey.damaged().stream().anyMatch(damage -> damage.fault() == Fault.UNREADABLE)) {
            return new RegionRepair(
                    RepairPlan.leaving(path, survey.damaged(), survey.unlisted().size()), null, () -> {});
        }
        RegionFile file = RegionFile.open(path, storage, sidecars);
        BackupRegion backup = new BackupRegion(options.backup(), storage);
        Closeable files = () -> {
            try (file) {
                backup.close();
            }
        };
        try {
            Diagnosis diagnosis = new Diagnosis(survey, file);
            Salvage salvage = file.salvage(diagnosis.soundRecords(options.remove()));
            return new RegionRepair(
                    new RepairPlanner(path, options, diagnosis, salvage, backup).plan(), salvage, files);
        } catch (IOException | RuntimeException failure) {
            files.close();
            throw failure;
        }
    }

    public RepairPlan plan() {
        return plan;
    }

    /** Does what the plan says, and closes this. */
    public void carryOut() throws IOException {
        try (files) {
            if (salvage != null) {
                salvage.commit();
            }
        }
    }

    @Override
    public void close() throws IOException {
        files.close();
    }
}
