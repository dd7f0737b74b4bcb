package chunklab.reports.invariants;

import chunklab.reports.page.Page;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** The page that {@code verify} writes: what fails, an index, and a chapter for each subject. */
public record InvariantsPage(List<Chapter> chapters, Map<String, String> setup) {
    public void writeTo(Path file) throws IOException {
        Page.render("invariants.jte", this, file);
    }

    public List<Invariant> failures() {
        return chapters.stream()
                .flatMap(chapter -> chapter.with(Invariant.Status.FAILS).stream())
                .toList();
    }

    public String lede() {
        long held = count(chapters, Invariant.Status.HOLDS);
        long skipped = count(chapters, Invariant.Status.SKIPPED);
        String verdict = !failures().isEmpty()
                ? failures().size() + " FAILED, and " + held + " held."
                : held == 0 ? "No check ran." : "Every check that ran holds: " + held + " of them.";
        return verdict + (skipped == 0 ? "" : " " + skipped + " did not run here, and each says why.");
    }

    public String tally(Chapter chapter) {
        StringJoiner parts = new StringJoiner(", ");
        for (Invariant.Status status : Invariant.Status.values()) {
            int count = chapter.with(status).size();
            if (count > 0) {
                parts.add(count
                        + switch (status) {
                            case HOLDS -> " held";
                            case FAILS -> " FAILED";
                            case SKIPPED -> " not run";
                        });
            }
        }
        return parts.toString();
    }

    private static long count(List<Chapter> chapters, Invariant.Status status) {
        return chapters.stream().mapToLong(one -> one.with(status).size()).sum();
    }

    public Page.Download download() {
        return Page.Download.of(
                "invariants.json",
                chapters.stream().flatMap(one -> one.invariants().stream()).toList());
    }

    public String style() {
        return Page.resources("page.css", "invariants.css");
    }

    public String script() {
        return Page.resources("drawings.js", "steps.js", "exhibit.js", "page.js");
    }
}
