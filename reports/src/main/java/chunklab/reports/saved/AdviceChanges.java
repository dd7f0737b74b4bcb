package chunklab.reports.saved;

import static java.util.stream.Collectors.joining;

import chunklab.reports.page.Section;
import chunklab.reports.records.Advice;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** How the advice of two runs of {@code tune} differs, topic by topic. */
record AdviceChanges(List<Advice> before, List<Advice> now) {
    Section section() {
        List<String> topics = Stream.concat(now.stream(), before.stream())
                .map(Advice::topic)
                .distinct()
                .toList();
        // Whether an earlier change helped is a finding, and no advice.
        List<String> differing = Stream.concat(now.stream(), before.stream())
                .filter(one -> !one.id().equals("observed-gain"))
                .map(Advice::topic)
                .distinct()
                .filter(topic -> !gist(on(topic, before)).equals(gist(on(topic, now))))
                .toList();
        List<String> lines = new ArrayList<>(List.of(
                before.isEmpty()
                        ? "The baseline has no advice."
                        : differing.isEmpty() ? "No." : "Yes, on: " + String.join("; ", differing) + "."));
        changes(now).forEach(change -> lines.add("Still to do: " + change.line() + " in " + change.where()));
        return new Section(
                "Has the advice changed?",
                String.join("\n", lines),
                List.of(),
                List.of(),
                List.of(Section.Table.of(
                        topics,
                        topic -> List.of(topic, words(on(topic, before)), words(on(topic, now))),
                        "",
                        "Baseline",
                        "Now")),
                List.of("For the reasons, run report on either file without --baseline."));
    }

    private static List<Advice> on(String topic, List<Advice> all) {
        return all.stream().filter(one -> one.topic().equals(topic)).toList();
    }

    private static Stream<Advice.Change> changes(List<Advice> advice) {
        return advice.stream().flatMap(one -> Stream.ofNullable(one.change()));
    }

    /** The lines, and each answer's verdict without its figures, which differ a little in any two runs. */
    private static List<String> gist(List<Advice> advice) {
        return advice.stream()
                .map(one -> one.change() != null
                        ? one.change().line()
                        : one.answer().split(":|\\. ", 2)[0].replaceAll("[\\d.,]+", ""))
                .toList();
    }

    private static String words(List<Advice> advice) {
        return advice.isEmpty()
                ? "–"
                : Stream.concat(
                                advice.stream().map(Advice::answer).distinct(),
                                changes(advice).map(change -> "(" + change.line() + ")"))
                        .collect(joining(" "));
    }
}
