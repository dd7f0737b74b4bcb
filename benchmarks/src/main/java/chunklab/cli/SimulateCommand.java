package chunklab.cli;

import chunklab.exec.InOrder;
import chunklab.generation.Scheduler;
import chunklab.pyramid.Pyramids;
import chunklab.reports.records.Scaling;
import chunklab.reports.text.Numbers;
import chunklab.tune.Progress;
import chunklab.tune.model.Experiment;
import chunklab.tune.model.Order;
import chunklab.tune.model.OutsideChecks;
import chunklab.tune.model.RealThreadChecks;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "simulate",
        description = "Pregenerates a square on virtual cores, with steps that cost what the game's do.",
        footer = Subcommand.EXAMPLE + "simulate --scheduler area --workers 4,8,16 --side 64")
final class SimulateCommand extends Subcommand {
    record Run(int workers, double chunksPerSecond, double busyWorkers, String bottleneck) {}

    record Output(
            String game, String scheduler, String order, int side, int inFlight, boolean calibrated, List<Run> runs) {}

    @Option(names = "--game", paramLabel = "G", description = "The game's version. Default: 26.3.")
    private Pyramids game = Pyramids.V26_3;

    @Option(
            names = "--scheduler",
            paramLabel = "S",
            description = "lane, which is the game's; queue or serial-queue, Paper's; or area, C2ME's. Default: lane.")
    private Scheduler.Factory scheduler = Scheduler.LANE;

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
        String orderName = order.name().toLowerCase(Locale.ROOT);
        Arguments.inRange("--side", side, 1, 256);
        Arguments.inRange("--in-flight", inFlight, 1, 256 * 256);
        workers.forEach(count -> Arguments.inRange("--workers", count, 1, 64));
        Experiment experiment = new Experiment(game, scheduler, 1, Arguments.costs(costs), seed);
        if (check) {
            return check(experiment, progress);
        }
        List<Run> runs = new ArrayList<>();
        progress.show("Simulating", 0, workers.size());
        InOrder.run(
                workers,
                Runtime.getRuntime().maxMemory() / Experiment.heapBytesFor(side),
                count -> experiment.withWorkers(count).pregenerate(order, side, inFlight),
                (count, outcome, done) -> {
                    runs.add(new Run(count, outcome.chunksPerSecond(), outcome.busyWorkers(), outcome.limit().words));
                    progress.show("Simulating", done, workers.size());
                });
        if (json) {
            printJson(new Output(
                    game.name(),
                    scheduler.id(),
                    orderName,
                    side,
                    inFlight,
                    experiment.costs().calibrated(),
                    runs));
            return Main.OK;
        }
        print("Simulated: " + game.name() + ", " + scheduler.id() + " scheduler, " + side + " by " + side
                + " chunks in " + orderName + " order, "
                + inFlight + " in flight. Costs: " + experiment.costs().source()
                + (experiment.costs().calibrated() ? "." : "; absolute rates are uncalibrated."));
        print("workers  chunks/s  busy  bottleneck");
        runs.forEach(run -> print(String.format(
                Locale.ROOT,
                "%7d  %8.1f  %4.1f  %s",
                run.workers,
                run.chunksPerSecond,
                run.busyWorkers,
                run.bottleneck)));
        return Main.OK;
    }

    private int check(Experiment experiment, Progress progress) throws IOException {
        List<Scaling.Check> checks = new ArrayList<>();
        progress.show("Timing real threads", 0, 0);
        RealThreadChecks.run(experiment, checks::add);
        progress.show("Simulating published set-ups", 0, 0);
        checks.addAll(OutsideChecks.all(seed));
        if (json) {
            printJson(Map.of("checks", checks));
            return Main.OK;
        }
        for (Scaling.Check one : checks) {
            print((one.hit() ? "hit   " : "MISS  ") + one.what() + ": predicted " + one.prediction()
                    + ", measured " + Numbers.number(one.measured()) + " (" + one.source() + ")."
                    + (one.hit() ? "" : " " + one.causeOfMiss()));
        }
        return Main.OK;
    }
}
