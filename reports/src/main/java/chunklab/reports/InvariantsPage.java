package chunklab.reports;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The page that {@code verify} writes. */
public final class InvariantsPage {
    private InvariantsPage() {}

    public static Page of(List<Invariant> invariants, List<CrashVerdict> crashes, Map<String, String> setup) {
        List<Invariant> failed = with(invariants, Invariant.Status.FAILS);
        List<Section> sections = new ArrayList<>();
        if (!failed.isEmpty()) {
            sections.add(new Section(
                    "What fails?",
                    "Replay one with ./mvnw verify -Dchunklab.seed=SEED.",
                    List.of(),
                    List.of(),
                    List.of(Section.Table.of(
                            failed,
                            one -> List.of(
                                    Section.Cell.verdict(false, one.sentence()),
                                    seed(one),
                                    new Section.Cell(String.valueOf(one.counterexample()), "code", null)),
                            "Invariant",
                            "Seed",
                            "Counterexample")),
                    List.of()));
        }
        invariants.stream()
                .collect(Collectors.groupingBy(Invariant::group, TreeMap::new, Collectors.toList()))
                .forEach((group, members) -> sections.add(new Section(
                        group + ": does everything hold?",
                        tally(members),
                        List.of(),
                        List.of(),
                        List.of(Section.Table.of(
                                members.stream()
                                        .sorted(Comparator.comparing(Invariant::sentence))
                                        .toList(),
                                one -> List.of(one.sentence(), result(one), Figures.count(one.tries()), seed(one)),
                                "Invariant",
                                "Result",
                                "Tries",
                                "Seed")),
                        List.of())));
        if (!crashes.isEmpty()) {
            sections.addAll(CrashSections.of(crashes));
        }
        return new Page(
                "Invariants",
                tally(invariants),
                List.of(),
                List.of(),
                sections,
                setup,
                Page.Download.of("invariants.json", invariants));
    }

    private static String tally(List<Invariant> invariants) {
        int failed = with(invariants, Invariant.Status.FAILS).size();
        int skipped = with(invariants, Invariant.Status.SKIPPED).size();
        return with(invariants, Invariant.Status.HOLDS).size() + " of " + invariants.size() + " hold"
                + (failed == 0 ? "" : ", " + failed + " FAILED") + (skipped == 0 ? "" : ", " + skipped + " skipped")
                + ".";
    }

    private static List<Invariant> with(List<Invariant> invariants, Invariant.Status status) {
        return invariants.stream().filter(one -> one.status() == status).toList();
    }

    private static Object result(Invariant one) {
        return switch (one.status()) {
            case HOLDS -> Section.Cell.verdict(true, "holds");
            case FAILS -> Section.Cell.verdict(false, "fails");
            case SKIPPED -> "skipped";
        };
    }

    private static String seed(Invariant one) {
        return Objects.requireNonNullElse(one.seed(), "–");
    }
}
