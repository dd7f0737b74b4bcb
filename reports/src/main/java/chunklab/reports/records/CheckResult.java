package chunklab.reports.records;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One check of the conformance kit.
 *
 * @param symptom the kind of gap or failure, such as "wrong-data"; null if it passed
 * @param known whether it is a failure that the project has accepted
 * @param story the fewest requests that were found to fail, or the calls that a crash turns on
 * @param files the folder in which a failure's files are kept
 */
@JsonPropertyOrder({"id", "verdict", "detail", "replay"})
public record CheckResult(
        String id,
        CheckVerdict verdict,
        @Nullable String symptom,
        String expected,
        String happened,
        String matters,
        boolean known,
        List<String> story,
        String replay,
        @Nullable String files) {

    @JsonProperty
    public String detail() {
        return "Expected: " + expected + " Happened: " + happened + " Why it matters: " + matters;
    }

    public String label() {
        return known ? "known failure" : verdict.words();
    }

    /** All that there is to say of it, a line at a time. */
    public List<String> told() {
        List<String> lines =
                new ArrayList<>(List.of("Expected: " + expected, "Happened: " + happened, "Matters:  " + matters));
        lines.addAll(numberedStory().stream().map(step -> "  " + step).toList());
        lines.add("Replay:   " + replay);
        if (files != null) {
            lines.add("Files:    " + files);
        }
        return lines;
    }

    public List<String> numberedStory() {
        List<String> steps = new ArrayList<>();
        story.forEach(step -> steps.add((steps.size() + 1) + ". " + step));
        return steps;
    }
}
