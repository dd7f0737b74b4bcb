package chunklab.cli.findings;

import chunklab.reports.text.Numbers;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Fits findings to a terminal: the first few files of each code, and then what to do about them. */
final class ByCode {
    private static final int MOST_LINES = 20;

    /** Of one file. */
    record Line(String code, String text, String next) {}

    private ByCode() {}

    static List<String> lines(String title, List<Line> all) {
        Map<String, List<Line>> byCode =
                all.stream().collect(Collectors.groupingBy(Line::code, LinkedHashMap::new, Collectors.toList()));
        List<String> lines = new ArrayList<>();
        byCode.forEach((code, alike) -> {
            int shown = Math.min(alike.size(), Math.max(1, MOST_LINES / byCode.size()));
            alike.subList(0, shown).forEach(line -> lines.add(title + ": " + line.text + " [" + code + "]"));
            if (shown < alike.size()) {
                lines.add(title + ": " + Numbers.count(alike.size() - shown, "more file") + ", which --json lists ["
                        + code + "]");
            }
        });
        Map<String, Set<String>> codesByStep = new LinkedHashMap<>();
        all.forEach(line -> codesByStep
                .computeIfAbsent(line.next, first -> new LinkedHashSet<>())
                .add(line.code));
        codesByStep.forEach((next, codes) -> lines.add("Next [" + String.join(", ", codes) + "]: " + next));
        return lines;
    }
}
