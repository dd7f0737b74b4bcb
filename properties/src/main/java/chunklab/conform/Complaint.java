package chunklab.conform;

import chunklab.grid.ChunkPos;
import chunklab.reports.records.CheckVerdict;
import org.jspecify.annotations.Nullable;

/**
 * One thing that a driver did wrong.
 *
 * @param happened a whole sentence
 * @param chunk the one that it happened to, if there is one
 */
record Complaint(Symptom symptom, String happened, @Nullable ChunkPos chunk) {
    Complaint(Symptom symptom, String happened) {
        this(symptom, happened, null);
    }

    boolean fails() {
        return symptom.verdict == CheckVerdict.FAIL;
    }

    static @Nullable Complaint graver(@Nullable Complaint earlier, @Nullable Complaint later) {
        return earlier == null || (later != null && later.symptom.compareTo(earlier.symptom) < 0) ? later : earlier;
    }

    /** A driver's own words, cut to fit in a sentence. */
    static String quote(String text) {
        int most = 160;
        return '"' + (text.length() > most ? text.substring(0, most) + "..." : text) + '"';
    }
}
