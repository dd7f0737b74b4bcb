package chunklab.cli;

import chunklab.reports.records.Scaling;
import chunklab.reports.records.SimulatedRun;
import chunklab.reports.simulate.SimulatePage;
import chunklab.reports.simulate.SimulatedSquare;
import chunklab.reports.text.Numbers;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** What {@code simulate} prints for people. */
final class SimulateText {
    private SimulateText() {}

    static List<String> of(SimulatedSquare square) {
        List<String> lines = new ArrayList<>(List.of(square.conditions(), ""));
        lines.add("With " + Numbers.count(square.ofLargestPool().get(0).workers(), "worker") + ":");
        SimulatePage.answers(square).forEach(answer -> lines.add("  " + answer));
        SimulatedSquare.grouped(square.runs(), SimulatedSquare::nameOf).forEach((name, runs) -> {
            lines.addAll(List.of("", name, "workers  chunks/s  speed-up  range         busy  most idle time is from"));
            runs.forEach(run -> lines.add(row(run)));
        });
        lines.addAll(List.of("", "A speed-up is over one worker. Its range is where a real server's should lie."));
        square.runs().stream()
                .flatMap(run -> run.notableCause().stream())
                .map(idle -> idle.cause().definition())
                .distinct()
                .forEach(lines::add);
        return lines;
    }

    private static String row(SimulatedRun run) {
        return String.format(
                        Locale.ROOT,
                        "%7d  %8.1f  %8.1f  %-12s  %4.1f  %s",
                        run.workers(),
                        run.chunksPerSecond(),
                        run.speedUp(),
                        run.workers() == 1 ? "" : run.range().words(),
                        run.busyWorkers(),
                        run.notableCause().map(SimulatedRun.Idle::words).orElse(""))
                .stripTrailing();
    }

    static List<String> of(List<Scaling.Check> checks) {
        List<String> lines = new ArrayList<>();
        for (Scaling.Check one : checks) {
            lines.add((one.hit() ? "hit   " : "MISS  ") + one.what() + ": predicted " + one.prediction() + ", measured "
                    + Numbers.number(one.measured()) + " (" + one.source() + ")."
                    + (one.hit() ? "" : " " + one.causeOfMiss()));
        }
        lines.add(checks.stream().filter(Scaling.Check::hit).count() + " of " + checks.size() + " hit.");
        return lines;
    }
}
