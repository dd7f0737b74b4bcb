package chunklab.worlds.survey;

import chunklab.Internal;
import chunklab.region.Fault;
import chunklab.region.SidecarIndex;
import chunklab.region.StorageOptions;
import chunklab.store.StoreFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** All that the survey of a world learns from one region file. */
@Internal
public record RegionFindings(
        StoreFolder store,
        RegionSurvey survey,
        Mishaps mishaps,
        List<Discrepancy> discrepancies,
        List<HeavyChunk> heavy) {
    private static final Set<Fault> OF_THE_HEADER =
            EnumSet.of(Fault.CUT_HEADER, Fault.WIPED_HEADER, Fault.ZEROED, Fault.UNREADABLE);

    static RegionFindings of(Path file, RecordJudge judge, boolean wholeWorld, SidecarIndex sidecars)
            throws IOException {
        StorageOptions options = StorageOptions.defaults();
        RegionSurvey survey = judge.survey(file, options, sidecars);
        Mishaps mishaps = Mishaps.in(survey, judge, options);
        return new RegionFindings(
                judge.store(),
                survey,
                mishaps,
                Discrepancies.inRegion(judge, survey, wholeWorld),
                HeavyChunk.in(survey));
    }

    public SpaceUse space() {
        return SpaceUse.of(survey, restIsFree());
    }

    /** Whether the sectors that no entry names hold nothing that a repair may want. */
    public boolean restIsFree() {
        return survey.damaged().isEmpty()
                && discrepancies.stream()
                        .map(Discrepancy::kind)
                        .noneMatch(kind ->
                                kind == Discrepancy.Kind.UNLISTED_TERRAIN || kind == Discrepancy.Kind.LOST_LOCATIONS);
    }

    /** Whether an empty slot says nothing, since the header is not as it was written. */
    boolean headerIsLost() {
        return mishaps.byChunk().containsValue(Mishap.TEXT_TRANSFER)
                || survey.damaged().stream().anyMatch(damage -> OF_THE_HEADER.contains(damage.fault()));
    }
}
