package chunklab.reports.invariants;

import chunklab.reports.crash.CrashSections;
import chunklab.reports.page.Section;
import chunklab.reports.records.CrashVerdict;
import chunklab.reports.records.Exhibit;
import chunklab.reports.text.Shell;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One subject of {@link InvariantsPage}: a few words, a drawing, and what was checked. */
public record Chapter(
        String title,
        List<String> paragraphs,
        @Nullable Exhibit exhibit,
        List<Invariant> invariants,
        List<CrashVerdict> crashes) {

    public String anchor() {
        return title.toLowerCase(Locale.ROOT).replace(' ', '-');
    }

    public Map<String, List<Invariant>> byGroup() {
        return invariants.stream()
                .sorted(Comparator.comparing(Invariant::sentence))
                .collect(Collectors.groupingBy(Invariant::group, TreeMap::new, Collectors.toList()));
    }

    public List<Section> crashSections() {
        return crashes.isEmpty()
                ? List.of()
                : CrashSections.of(
                        crashes, arguments -> "java -jar benchmarks/target/chunklab.jar " + Shell.line(arguments));
    }

    public List<Invariant> with(Invariant.Status status) {
        return invariants.stream().filter(one -> one.status() == status).toList();
    }
}
