package chunklab.tune.advice;

import chunklab.pyramid.Pyramids;
import chunklab.reports.records.Advice;
import chunklab.reports.records.CrashVerdict;
import chunklab.reports.records.ObservedRun;
import chunklab.reports.records.Outlook;
import chunklab.reports.records.Scaling;
import chunklab.reports.records.WorldSample;
import chunklab.reports.stats.Measurement;
import chunklab.reports.stats.Ratio;
import chunklab.tune.server.Server;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Everything that follows for one server, from one {@link Forecast} and one plan, so that no two parts can disagree. */
public final class Advisor {
    /** What the operator wants to know, beyond how to pregenerate faster. */
    public record Questions(Optional<Integer> radiusBlocks, Optional<Integer> players) {}

    private final Server server;
    private final List<ObservedRun> runs;
    private final Questions questions;
    private final Forecast forecast;
    private final Planner planner;
    private final Plan advised;
    private final OtherRemedies remedies;

    /** {@code runs} come oldest first. */
    public Advisor(
            Server server,
            Pyramids game,
            List<ObservedRun> runs,
            Speeds speeds,
            List<Measurement> measurements,
            Questions questions) {
        this.server = server;
        this.runs = runs;
        this.questions = questions;
        this.forecast = new Forecast(
                Plan.asItIs(server),
                game,
                speeds,
                Cores.of(server.cores().value(), measurements),
                new Saving(server, measurements),
                ObservedRun.byPool(runs));
        this.planner = new Planner(server, forecast);
        this.advised = planner.pregeneration();
        this.remedies = new OtherRemedies(server, forecast, advised, planner.mostWorkersToPregenerate());
    }

    /** What was really gained comes first. */
    public List<Advice> advice(WorldSample world, List<CrashVerdict> crashes) {
        PoolAdvice pool = new PoolAdvice(server, forecast, planner, advised);
        StorageAdvice storage = new StorageAdvice(server, forecast, advised, world, crashes, pool.check());
        return Stream.of(
                        ObservedGain.of(runs),
                        pool.all(),
                        storage.all(),
                        remedies.advice(pool.gains()),
                        play().map(PlayAdvice::advice).orElse(List.of()))
                .flatMap(List::stream)
                .toList();
    }

    public Outlook outlook(WorldSample world) {
        Plan present = forecast.present();
        List<Outlook.Curve> curves = new ArrayList<>(List.of(named("As it is set up now", present)));
        if (!advised.equals(present.withWorkers(advised.workers()))
                && !curve(advised).equals(curve(present))) {
            curves.add(named("With the advice", advised));
        }
        remedies.otherScheduler()
                .ifPresent(plan -> curves.add(named("With " + remedies.softwareWith(plan.scheduler()), plan)));
        List<Outlook.Job> jobs = Stream.concat(questions.radiusBlocks.stream(), Outlook.USUAL_RADII.stream())
                .distinct()
                .map(radius -> {
                    long chunks = Outlook.Job.chunksWithin(radius);
                    Function<Plan, Outlook.Cost> cost = plan -> Outlook.Cost.of(
                            chunks,
                            plan.workers(),
                            forecast.rate(plan),
                            world.size(Saving.codec(plan.compression())).finishedChunkBytes());
                    return new Outlook.Job(radius, chunks, cost.apply(present), cost.apply(advised));
                })
                .toList();
        return new Outlook(!forecast.observed().isEmpty(), curves, jobs, questions.players.orElse(0));
    }

    /** The server's own curve as it is set up now, and that of the scheduler that would do better. */
    public List<Scaling.Point> points() {
        return Stream.concat(Stream.of(forecast.present()), remedies.otherScheduler().stream())
                .flatMap(plan -> curve(plan).stream())
                .toList();
    }

    public List<Scaling.Flight> flights() {
        return play().map(PlayAdvice::flights).orElse(List.of());
    }

    /** The measured ratios that the advice depends on. */
    public List<Ratio> ratios() {
        Saving saving = forecast.saving();
        return Stream.concat(
                        Stream.of(saving.compressing(), saving.lz4(advised), saving.unsynced(advised)),
                        Cores.ratios(saving.measurements()).stream())
                .distinct()
                .toList();
    }

    public int advisedWorkers() {
        return advised.workers();
    }

    public double savedPerSecond() {
        return forecast.saved(advised);
    }

    private Optional<PlayAdvice> play() {
        return questions.players.map(players -> new PlayAdvice(server, forecast, planner, players));
    }

    /** Where the two ends of the range level off at different pools, it gives both. */
    private Outlook.Curve named(String name, Plan plan) {
        List<Scaling.Point> points = curve(plan);
        Scaling.Point knee = Knee.of(points, Scaling.Point::chunksPerSecond);
        int latest = Knee.of(points, Scaling.Point::high).workers();
        return new Outlook.Curve(
                name,
                points,
                (knee.equals(points.get(points.size() - 1)) ? "still gaining at " : "no gain past ")
                        + Wording.workers(knee.workers())
                        + (latest > knee.workers() ? ", or " + latest + " by the more hopeful source" : "")
                        + ". The limit is then the " + knee.bottleneck() + ".");
    }

    private List<Scaling.Point> curve(Plan plan) {
        int cores = server.cores().value();
        return Stream.of(
                        IntStream.of(1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64)
                                .filter(workers -> workers <= Math.max(2, cores)),
                        IntStream.of(cores, forecast.present().workers(), advised.workers()),
                        forecast.observed().keySet().stream().mapToInt(Integer::intValue))
                .flatMapToInt(pools -> pools)
                .distinct()
                .sorted()
                .mapToObj(workers -> {
                    Forecast.Estimate at = forecast.of(plan.withWorkers(workers));
                    return new Scaling.Point(
                            plan.scheduler().id(),
                            workers,
                            at.rate(),
                            at.rate(),
                            at.high(),
                            at.busyWorkers(),
                            at.limit().words);
                })
                .toList();
    }
}
