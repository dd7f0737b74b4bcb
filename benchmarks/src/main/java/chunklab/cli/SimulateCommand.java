package chunklab.cli;

import chunklab.generation.Scheduler;
import chunklab.idle.Trace;
import chunklab.pyramid.Pyramids;
import chunklab.reports.records.Scaling;
import chunklab.reports.simulate.PyramidFacts;
import chunklab.reports.simulate.SimulatePage;
import chunklab.reports.simulate.SimulatedSquare;
import chunklab.tune.Progress;
import chunklab.tune.model.CostProfile;
import chunklab.tune.model.Experiment;
import chunklab.tune.model.Order;
import chunklab.tune.model.OutsideChecks;
import chunklab.tune.model.RealThreadChecks;
import chunklab.tune.model.Sweep;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "simulate",
        description = "Pregenerates a square on virtual cores, and says why one scheduler or version is slower.",
        footer = Subcommand.EXAMPLE + "simulate --scheduler lane,area --game 26.3,1.21 --out why")
final class SimulateCommand extends Subcommand {
    @Option(names = "--game", paramLabel = "G", split = ",", description = "Versions of the game. Default: 26.3.")
    private List<Pyramids> games = List.of(Pyramids.V26_3);

    @Option(
            names = "--scheduler",
            paramLabel = "S",
            split = ",",
            description =
                    "Any of lane, which is the game's; queue and serial-queue, Paper's; area, C2ME's; and your own. Default: lane.")
    private List<Scheduler.Factory> schedulers = List.of(Scheduler.LANE);

    @Option(names = "--out", paramLabel = "DIR", description = "Writes a page there, and a trace for Perfetto.")
    private @Nullable Path out;

    @Option(
            names = "--workers",
            paramLabel = "N",
            split = ",",
            description = "Pool sizes, from 1 to 64. Default: 1,2,4,8,16.")
    private List<Integer> workers = List.of(1, 2, 4, 8, 16);

    @Option(
            names = "--side",
            paramLabel = "N",
            description = "Of the square, in chunks, up to 256. Default: ${DEFAULT-VALUE}.")
    private int side = 32;

    @Option(names = "--order", paramLabel = "O", description = "Of the requests: rows or chunky. Default: rows.")
    private Order order = Order.ROWS;

    @Option(
            names = "--in-flight",
            paramLabel = "N",
            description = "Requests at a time. Default: 200, or 50 in Chunky's order.")
    private @Nullable Integer requests;

    @Option(
            names = "--costs",
            paramLabel = "FILE",
            description = "A cost profile from calibrate. Default: the published estimate.")
    private @Nullable Path costs;

    @Option(names = "--seed", paramLabel = "S", description = "Of the steps' costs. Default: ${DEFAULT-VALUE}.")
    private long seed = 1;

    @Option(
            names = "--check",
            description =
                    "Instead, checks the simulator against real threads here and against published measurements. Takes about two minutes.")
    private boolean check;

    @Override
    int run(Progress progress) throws IOException {
        int inFlight = requests != null ? requests : order == Order.CHUNKY ? Order.CHUNKY_IN_FLIGHT : 200;
        Arguments.inRange("--side", side, 1, 256);
        Arguments.inRange("--in-flight", inFlight, 1, 256 * 256);
        workers.forEach(count -> Arguments.inRange("--workers", count, 1, 64));
        List<Experiment> setUps = setUps(Arguments.costs(costs));
        if (check) {
            return check(setUps, progress);
        }
        if (out != null) {
            // A folder that cannot be made is better refused now than after the work.
            Files.createDirectories(out);
        }
        Sweep sweep = new Sweep(setUps, named("--workers", workers, String::valueOf), order, side, inFlight);
        Sweep.Swept swept = sweep.run(out != null, (done, total) -> progress.show("Simulating", done, total));
        SimulatedSquare square = new SimulatedSquare(
                names(setUps, setUp -> setUp.pyramids().name()),
                names(setUps, setUp -> setUp.scheduler().id()),
                order.name().toLowerCase(Locale.ROOT),
                side,
                inFlight,
                setUps.get(0).costs().calibrated(),
                setUps.get(0).costs().source(),
                seed,
                swept.runs());
        if (json) {
            printJson(square);
        } else {
            SimulateText.of(square).forEach(this::print);
        }
        if (out != null) {
            Trace.write(swept.traces(), out.resolve("trace.json"));
            List<PyramidFacts> pyramids =
                    setUps.stream().map(Experiment::pyramidFacts).distinct().toList();
            writePage(
                    new SimulatePage(
                                    square,
                                    pyramids,
                                    swept.traces().stream().map(Trace::excerpt).toList())
                            .page(),
                    out);
        }
        return Main.OK;
    }

    private List<Experiment> setUps(CostProfile profile) {
        return named("--game", games, Pyramids::name).stream()
                .flatMap(game -> named("--scheduler", schedulers, Scheduler.Factory::id).stream()
                        .map(scheduler -> new Experiment(game, scheduler, 1, profile, seed)))
                .toList();
    }

    /** Each once. Two versions of the game may stand for the same pipeline. */
    private static <T> List<T> named(String flag, List<T> given, Function<T, String> name) {
        if (given.isEmpty()) {
            throw new IllegalArgumentException(flag + " names nothing");
        }
        Map<String, T> byName = new LinkedHashMap<>();
        given.forEach(one -> byName.putIfAbsent(name.apply(one), one));
        return List.copyOf(byName.values());
    }

    private static String names(List<Experiment> setUps, Function<Experiment, String> name) {
        return setUps.stream().map(name).distinct().collect(Collectors.joining(","));
    }

    private int check(List<Experiment> setUps, Progress progress) throws IOException {
        if (out != null) {
            throw new IllegalArgumentException("--check writes no page, so it takes no --out");
        }
        List<Scaling.Check> checks = new ArrayList<>();
        progress.show("Timing real threads", 0, 0);
        setUps.forEach(setUp -> RealThreadChecks.run(setUp, checks::add));
        progress.show("Simulating published set-ups", 0, 0);
        checks.addAll(OutsideChecks.all(seed));
        if (json) {
            printJson(Map.of("checks", checks));
        } else {
            SimulateText.of(checks).forEach(this::print);
        }
        return Main.OK;
    }
}
