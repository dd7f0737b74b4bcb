package chunklab.conform;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How one check ended.
 *
 * @param remark null if it passed
 * @param replay the options that repeat it, if not those that choose this check alone
 */
record Ruling(
        @Nullable Complaint remark,
        List<String> story,
        @Nullable Path files,
        @Nullable Rerun replay) {

    /** @param alone whether the check can be repeated without those before it */
    record Rerun(long seed, int tries, boolean alone) {}

    static Ruling of(@Nullable Complaint remark) {
        return new Ruling(remark, List.of(), null, null);
    }

    static Ruling of(Symptom symptom, String happened) {
        return of(new Complaint(symptom, happened));
    }

    boolean fails() {
        return remark != null && remark.fails();
    }

    Ruling replayedBy(Rerun rerun) {
        return replay == null ? new Ruling(remark, story, files, rerun) : this;
    }
}
