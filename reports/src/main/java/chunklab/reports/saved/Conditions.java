package chunklab.reports.saved;

import chunklab.reports.page.Section;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What two runs were made under, side by side. Where they differ, a change in a result may come from that. */
record Conditions(List<Row> rows) {
    enum Subject {
        WORLDS("worlds", "so a change may be the data's"),
        SERVERS("servers", "so their advice and rates answer different questions"),
        OPTIONS("options", "so the runs did not measure in the same way"),
        MACHINES("machines", "so a change may be the machine's and not the code's");

        final String plural;
        final String consequence;

        Subject(String plural, String consequence) {
            this.plural = plural;
            this.consequence = consequence;
        }
    }

    record Fact(Subject subject, String name, String value) {}

    /**
     * A value is null if that run's file does not record it.
     *
     * @param advised whether the baseline told the server to change this
     */
    record Row(
            Subject subject,
            String name,
            @Nullable String baseline,
            @Nullable String now,
            boolean advised) {
        boolean changed() {
            return baseline != null && now != null && !baseline.equals(now);
        }

        /** A change that was advised is what the runs are compared for, and a world in use always changes a little. */
        boolean differs() {
            return changed() && !advised && !(name.equals(RunFacts.CHUNK_SIZE) && isClose());
        }

        private boolean isClose() {
            return Math.abs(Math.log(bytes(now) / bytes(baseline))) < Math.log(1.1);
        }

        private static double bytes(@Nullable String count) {
            return Double.parseDouble(String.valueOf(count).replace(",", ""));
        }
    }

    /** The row that each piece of advice changes. */
    private static final Map<String, String> ROW_OF_ADVICE = Map.of(
            "pregeneration-workers", "Workers",
            "play-workers", "Workers",
            "compression", "Compression",
            "sync-writes", "Synchronous writes",
            "io-threads", "IO threads",
            "chunky-in-flight", "Chunky's requests at a time",
            "parallel-generation", "Scheduler");

    /** {@code shared} names the benchmarks in both runs, since the options of any others do not matter. */
    static Conditions of(SavedRun before, SavedRun after, Set<String> shared) {
        List<Fact> old = RunFacts.of(before, shared);
        List<Fact> now = RunFacts.of(after, shared);
        return new Conditions(Stream.concat(now.stream(), old.stream())
                .map(fact -> new Row(
                        fact.subject, fact.name, valueIn(old, fact), valueIn(now, fact), wasAdvised(before, fact)))
                .distinct()
                .toList());
    }

    private static boolean wasAdvised(SavedRun baseline, Fact fact) {
        return baseline.tuning().stream()
                .flatMap(results -> results.advice().stream())
                .anyMatch(advice -> advice.change() != null && fact.name.equals(ROW_OF_ADVICE.get(advice.id())));
    }

    private static @Nullable String valueIn(List<Fact> facts, Fact wanted) {
        return facts.stream()
                .filter(fact -> fact.name.equals(wanted.name))
                .map(Fact::value)
                .findFirst()
                .orElse(null);
    }

    /** A sentence on the advised settings that have changed, if any has. */
    Optional<String> followed() {
        List<String> changes = rows.stream()
                .filter(row -> row.changed() && row.advised)
                .map(Conditions::words)
                .toList();
        return changes.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        "Of the settings that the baseline advised on, these have changed: " + listed(changes) + ".");
    }

    private static String words(Row row) {
        return row.name + " (" + row.baseline + ", now " + row.now + ")";
    }

    private List<Row> differing() {
        return rows.stream().filter(Row::differs).toList();
    }

    List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        for (Subject subject : Subject.values()) {
            List<String> differences = differing().stream()
                    .filter(row -> row.subject == subject)
                    .map(Conditions::words)
                    .toList();
            if (!differences.isEmpty()) {
                warnings.add("The " + subject.plural + " differ in " + listed(differences) + ", " + subject.consequence
                        + ".");
            }
        }
        return warnings;
    }

    private static String listed(List<String> items) {
        int last = items.size() - 1;
        return (last == 0 ? "" : String.join(", ", items.subList(0, last)) + " and ") + items.get(last);
    }

    Section section(List<String> notes) {
        List<String> differing =
                differing().stream().map(row -> row.subject.plural).distinct().toList();
        List<String> unknown = Stream.concat(
                        rows.stream()
                                .filter(row -> row.baseline == null || row.now == null)
                                .map(Row::name),
                        RunFacts.MACHINE.stream().filter(name -> rows.stream().noneMatch(row -> row.name.equals(name))))
                .toList();
        return new Section(
                "Are the two runs alike?",
                (differing.isEmpty()
                                ? "As far as the two files say, yes"
                                        + (followed().isPresent() ? ", apart from what was advised." : ".")
                                : "No: their " + listed(differing) + " differ.")
                        + (unknown.isEmpty() ? "" : " Not recorded in both: " + listed(unknown) + "."),
                List.of(),
                List.of(),
                List.of(Section.Table.of(
                        rows,
                        row -> List.of(
                                row.differs() ? Section.Cell.verdict(false, row.name) : row.name,
                                row.baseline == null ? "–" : row.baseline,
                                row.now == null ? "–" : row.now),
                        "",
                        "Baseline",
                        "Now")),
                notes);
    }
}
