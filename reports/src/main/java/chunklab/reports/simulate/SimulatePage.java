package chunklab.reports.simulate;

import static chunklab.reports.simulate.SimulatedSquare.grouped;
import static chunklab.reports.simulate.SimulatedSquare.nameOf;

import chunklab.reports.page.Figure;
import chunklab.reports.page.Page;
import chunklab.reports.page.Section;
import chunklab.reports.records.Basis;
import chunklab.reports.records.IdleCause;
import chunklab.reports.records.Machine;
import chunklab.reports.records.Scaling;
import chunklab.reports.records.SimulatedRun;
import chunklab.reports.text.Numbers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The page that {@code simulate --out} writes.
 *
 * @param timelines one for each of {@link SimulatedSquare#ofLargestPool}
 */
public record SimulatePage(SimulatedSquare square, List<PyramidFacts> pyramids, List<List<Scaling.Span>> timelines) {
    private static final List<Basis> SIMULATED = List.of(Basis.SIMULATED);

    public Page page() {
        List<Section> sections = new ArrayList<>(List.of(idleTime(), timeline()));
        if (square.ofLargestPool().get(0).workers() > 1) {
            sections.add(1, scaling());
        }
        pyramids.forEach(pyramid -> sections.add(pyramid.section(square.calibrated())));
        Map<String, String> setup = new LinkedHashMap<>(Machine.describe());
        setup.put("Seed", String.valueOf(square.seed()));
        return new Page(
                square.scheduler().replace(",", ", ") + " on " + square.game().replace(",", ", "),
                square.conditions(),
                List.of(),
                List.of(),
                sections,
                setup,
                Page.Download.of("simulate.json", square));
    }

    /** Why the slower are slower, or with nothing to compare, where the one's time goes. */
    public static List<String> answers(SimulatedSquare square) {
        List<Shortfall> shortfalls = Shortfall.of(square);
        SimulatedRun run = square.ofLargestPool().get(0);
        return shortfalls.isEmpty()
                ? List.of(nameOf(run) + " makes " + Numbers.number(run.chunksPerSecond())
                        + " chunks a second, and leaves "
                        + tenths(run.idleWorkers()) + " workers idle"
                        + run.notableCause()
                                .map(idle -> ", " + tenths(idle.workers()) + " of them because of " + idle.words())
                                .orElse("")
                        + ".")
                : shortfalls.stream().map(Shortfall::words).toList();
    }

    static String tenths(double workers) {
        return String.format(Locale.ROOT, "%.1f", workers);
    }

    private String pool() {
        return Numbers.count(square.ofLargestPool().get(0).workers(), "worker");
    }

    private Section idleTime() {
        List<SimulatedRun> runs = square.ofLargestPool();
        List<String> causes =
                Arrays.stream(IdleCause.values()).map(cause -> cause.words).toList();
        Figure.Shares shares = new Figure.Shares(
                "What " + pool() + " do, on average",
                "workers",
                Stream.concat(Stream.of("busy"), causes.stream().map(words -> "idle: " + words))
                        .toList(),
                runs.stream()
                        .map(run -> new Figure.Whole(nameOf(run), workersOf(run)))
                        .toList());
        List<String> columns = new ArrayList<>(List.of("Workers idle because of"));
        runs.forEach(run -> columns.add(nameOf(run)));
        return new Section(
                (runs.size() > 1 ? "Why is one slower, with " : "Where does the time go, with ") + pool() + "?",
                String.join("\n\n", answers(square)),
                SIMULATED,
                List.of(shares),
                List.of(Section.Table.of(
                        List.of(IdleCause.values()), cause -> idleRow(cause, runs), columns.toArray(String[]::new))),
                Stream.concat(
                                Arrays.stream(IdleCause.values()).map(IdleCause::definition),
                                Stream.of(
                                        "In brackets is the step that was in the way for longest."
                                                + " This page does not say whether a scheduler is safe: PipelineInvariants.checkAll does."))
                        .toList());
    }

    private static List<Double> workersOf(SimulatedRun run) {
        return Stream.concat(Stream.of(run.busyWorkers()), run.idle().stream().map(SimulatedRun.Idle::workers))
                .toList();
    }

    private static List<Object> idleRow(IdleCause cause, List<SimulatedRun> runs) {
        List<Object> row = new ArrayList<>(List.of(cause.words));
        for (SimulatedRun run : runs) {
            SimulatedRun.Idle idle = run.idleFor(cause);
            row.add(tenths(idle.workers()) + (idle.step() == null || !idle.notable() ? "" : " (" + idle.step() + ")"));
        }
        return row;
    }

    private Section scaling() {
        return new Section(
                "How much do more workers gain?",
                square.ofLargestPool().stream()
                        .map(run -> nameOf(run) + ": " + run.range().words() + " times as fast with " + pool()
                                + " as with one.")
                        .collect(Collectors.joining("\n")),
                List.of(Basis.SIMULATED, Basis.ASSUMED),
                grouped(square.runs(), SimulatedRun::game).entrySet().stream()
                        .<Figure>map(game -> new Figure.Curves(
                                "Speed-up on " + game.getKey(),
                                "workers",
                                "times as fast as one worker",
                                curves(game.getValue())))
                        .toList(),
                List.of(Section.Table.of(
                        square.runs(),
                        run -> List.of(
                                nameOf(run),
                                run.workers(),
                                Numbers.number(run.chunksPerSecond()),
                                tenths(run.speedUp()),
                                run.workers() == 1 ? "" : run.range().words(),
                                tenths(run.busyWorkers()),
                                run.notableCause().map(SimulatedRun.Idle::words).orElse("")),
                        "",
                        "Workers",
                        "Chunks a second",
                        "Speed-up",
                        "Range",
                        "Busy workers",
                        "Most idle time is from")),
                List.of(
                        "A line is the simulation under the profile's own costs. Its band is where a real server should lie,"
                                + " given what is not known of the steps' costs, and that two runs of one job differ by 20%."));
    }

    private static List<Figure.Curve> curves(List<SimulatedRun> ofOneGame) {
        List<Figure.Curve> curves = new ArrayList<>();
        grouped(ofOneGame, SimulatedRun::scheduler)
                .forEach((scheduler, runs) ->
                        curves.add(new Figure.Curve(scheduler, false, curves.size(), points(runs))));
        return curves;
    }

    /** From one worker, even if that was not asked for, since a single point has no band. */
    private static List<Figure.Point> points(List<SimulatedRun> runs) {
        return Stream.concat(
                        Stream.of(new Figure.Point(1, 1, 1, 1)),
                        runs.stream()
                                .filter(run -> run.workers() > 1)
                                .sorted(Comparator.comparingInt(SimulatedRun::workers))
                                .map(run -> new Figure.Point(
                                        run.workers(), run.speedUp(), run.speedUpLow(), run.speedUpHigh())))
                .toList();
    }

    private Section timeline() {
        List<SimulatedRun> runs = square.ofLargestPool();
        return new Section(
                "What are the workers doing?",
                runs.stream()
                        .map(run -> nameOf(run) + " keeps " + tenths(run.busyWorkers()) + " of " + pool() + " busy.")
                        .collect(Collectors.joining("\n")),
                SIMULATED,
                IntStream.range(0, runs.size())
                        .<Figure>mapToObj(index -> new Figure.Timeline(
                                nameOf(runs.get(index)),
                                Math.min(
                                        Figure.Timeline.MOST_WORKERS,
                                        runs.get(index).workers()),
                                timelines.get(index)))
                        .toList(),
                List.of(),
                List.of(Figure.Timeline.NOTE));
    }
}
