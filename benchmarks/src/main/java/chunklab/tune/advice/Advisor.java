package chunklab.tune.advice;

import chunklab.reports.records.Advice;
import chunklab.reports.records.CrashVerdict;
import chunklab.reports.records.ObservedRun;
import chunklab.reports.records.Outlook;
import chunklab.reports.records.Scaling;
import chunklab.reports.records.SpeedUp;
import chunklab.reports.records.WorldSample;
import chunklab.reports.stats.Measurement;
import chunklab.reports.stats.Ratio;
import chunklab.tune.server.ObservedRates;
import chunklab.tune.server.Server;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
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
    private final PoolCurves curves;

    /** {@code runs} come oldest first. */
    public Advisor(
            Server server, List<ObservedRun> runs, Speeds speeds, List<Measurement> measurements, Questions questions) {

        this.server = server;
        this.runs = runs;
        this.questions = questions;
        this.forecast = new Forecast(
                Plan.asItIs(server),
                speeds,
                Cores.of(server.cores().value(), measurements),
                new Saving(server, measurements),
                ObservedRates.byPool(runs));
        this.planner = new Planner(server, forecast);
        this.advised = planner.pregeneration();
        this.remedies = new OtherRemedies(server, forecast, advised, planner.mostWorkersToPregenerate());
        this.curves = new PoolCurves(forecast, advised, planner.mostWorkersToPregenerate(), remedies.software());
    }

    /** What was really gained comes first. */
    public List<Advice> advice(WorldSample world, List<CrashVerdict> crashes) {
        PoolAdvice pool = new PoolAdvice(server, forecast, planner, advised);
        StorageAdvice storage = new StorageAdvice(server, forecast, advised, world, crashes, pool.check());
        return Stream.of(
                        ObservedGain.of(runs),
                        pool.advice(),
                        new AlongWithThePool(server, forecast, advised, pool).all(),
                        storage.all(),
                        remedies.advice(pool.gains()),
                        play().map(PlayAdvice::advice).orElse(List.of()))
                .flatMap(List::stream)
                .toList();
    }

    public Outlook outlook(WorldSample world) {
        Plan present = forecast.present();
        SpeedUp gain = forecast.gain(present, advised);
        List<Outlook.Job> jobs = Stream.concat(questions.radiusBlocks.stream(), Outlook.USUAL_RADII.stream())
                .distinct()
                .map(radius -> {
                    long chunks = Outlook.Job.chunksWithin(radius);
                    Function<Plan, Outlook.Cost> cost = plan -> Outlook.Cost.of(
                            chunks,
                            curves.pointAt(plan),
                            world.size(Saving.codec(plan.compression())).finishedChunkBytes());
                    return new Outlook.Job(radius, chunks, cost.apply(present), cost.apply(advised), gain);
                })
                .toList();
        return new Outlook(!forecast.observed().isEmpty(), curves.all(), jobs, questions.players.orElse(0));
    }

    public List<Scaling.Point> points() {
        return curves.points();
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
}
