package chunklab.store;

import chunklab.region.SidecarIndex;
import chunklab.region.StorageOptions;
import chunklab.worlds.survey.RecordJudge;
import chunklab.worlds.survey.RegionSurvey;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;

/** Surveys one file, without its world. */
public final class Surveys {
    private Surveys() {}

    public static RegionSurvey of(Path file, StorageOptions options) {
        try {
            return RecordJudge.ofFileAlone(file).survey(file, options, SidecarIndex.NONE);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
