package chunklab.reports;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;

/** Pool sizes, pregeneration and flight. */
record ScalingSections(Results results) {
    private static final List<Integer> RADII_IN_BLOCKS = List.of(1_000, 5_000, 10_000, 25_000);

    List<Section> all() {
        return List.of(workers(), pregeneration(), flight());
    }

    private Scaling scaling() {
        return results.scaling();
    }

    private String calibration() {
        return scaling().calibrated()
                ? "Step costs are from " + scaling().profile() + "."
                : "Absolute rates are uncalibrated: step costs are a published estimate, and a real server may be twice as"
                        + " fast or slow. The calibrate command makes a profile from your own.";
    }

    private Section workers() {
        List<String> schedulers = scaling().points().stream()
                .map(Scaling.Point::scheduler)
                .distinct()
                .toList();
        List<Figure.Curve> simulated = new ArrayList<>();
        List<Figure.Curve> both = new ArrayList<>();
        StringJoiner answer = new StringJoiner("\n");
        for (String scheduler : schedulers) {
            Scaling.Point knee = scaling().knee(scheduler, Integer.MAX_VALUE);
            List<Scaling.Point> curve = scaling().curve(scheduler);
            answer.add(scheduler + ": "
                    + (knee.equals(curve.get(curve.size() - 1))
                            ? "still gaining at " + Figures.count(knee.workers(), "worker") + ", the most simulated"
                            : "no gain past " + Figures.count(knee.workers(), "worker") + ", where the limit is the "
                                    + knee.bottleneck())
                    + " (" + Figures.number(knee.chunksPerSecond()) + " chunks a second).");
            int colour = schedulers.indexOf(scheduler);
            simulated.add(new Figure.Curve(
                    scheduler + ", simulated",
                    false,
                    colour,
                    curve.stream()
                            .map(point -> new Figure.Point(
                                    point.workers(), point.chunksPerSecond(), point.low(), point.high()))
                            .toList()));
            List<Figure.Point> measured = results.measurements().stream()
                    .filter(one -> one.benchmark().equals("Generation.square")
                            && one.param("scheduler").equals(scheduler))
                    .map(ScalingSections::measuredRate)
                    .toList();
            if (!measured.isEmpty()) {
                both.add(new Figure.Curve(scheduler + ", measured with the sample generator", true, colour, measured));
            }
        }
        both.addAll(0, simulated);
        return new Section(
                "Where do more workers stop helping?",
                answer.toString(),
                List.of(Basis.SIMULATED, Basis.MEASURED),
                List.of(new Figure.Curves("Pregeneration, " + scaling().game(), "workers", "chunks a second", both)),
                List.of(Section.Table.of(
                        schedulers.stream()
                                .flatMap(scheduler -> scaling().curve(scheduler).stream())
                                .toList(),
                        point -> List.of(
                                point.scheduler(),
                                point.workers(),
                                Figures.number(point.chunksPerSecond()),
                                Figures.number(point.low()) + " to " + Figures.number(point.high()),
                                Figures.number(point.busyWorkers()),
                                point.bottleneck()),
                        "Scheduler",
                        "Workers",
                        "Chunks a second",
                        "Over the profile's range",
                        "Busy workers",
                        "Bottleneck")),
                List.of(
                        "lane is the game's scheduler. area is a model of the approach of Paper and C2ME. Each simulated point"
                                + " is a whole square of " + scaling().side() + " by "
                                + scaling().side() + " chunks with "
                                + scaling().inFlight()
                                + " in flight, its unfinished rim included, and gives every worker a core."
                                + " The sample generator has other costs than the game, so compare slopes and not heights.",
                        calibration()));
    }

    /** An interval of time that reaches down to nothing would be an endless rate, so it is cut at ten times the mean. */
    private static Figure.Point measuredRate(Measurement square) {
        double micros = 1e6 * Math.pow(Integer.parseInt(square.param("side")), 2);
        return new Figure.Point(
                Integer.parseInt(square.param("workers")),
                micros / square.micros(),
                micros / Math.min(square.high(), 10 * square.micros()),
                micros / Math.max(square.low(), square.micros() / 10));
    }

    private Section pregeneration() {
        Scaling.Point best =
                scaling().knee(scaling().scheduler(), Math.max(1, scaling().cores() - 1));
        Function<Integer, Double> chunks = radius -> Math.pow(2 * Math.ceil(radius / 16.0) + 1, 2);
        double deflate = results.world().size("deflate").finishedChunkBytes();
        int headline = RADII_IN_BLOCKS.get(1);
        return new Section(
                "How long does pregeneration take, and how much disk?",
                "A radius of " + Figures.count(headline) + " blocks takes about "
                        + Figures.duration(scaling().secondsFor(chunks.apply(headline), best.chunksPerSecond()))
                        + " with "
                        + Figures.count(best.workers(), "worker") + ", and "
                        + Figures.bytes(chunks.apply(headline) * deflate) + " with deflate.",
                List.of(Basis.SIMULATED, Basis.MEASURED),
                List.of(),
                List.of(Section.Table.of(
                        RADII_IN_BLOCKS,
                        radius -> List.of(
                                Figures.count(radius),
                                Figures.count(chunks.apply(radius).longValue()),
                                Figures.duration(scaling().secondsFor(chunks.apply(radius), best.chunksPerSecond())),
                                Figures.duration(scaling().secondsFor(chunks.apply(radius), best.high())) + " to "
                                        + Figures.duration(scaling().secondsFor(chunks.apply(radius), best.low())),
                                Figures.bytes(chunks.apply(radius) * deflate),
                                Figures.bytes(chunks.apply(radius)
                                        * results.world().size("lz4").finishedChunkBytes())),
                        "Radius in blocks",
                        "Chunks",
                        "Time",
                        "Over the profile's range",
                        "With deflate",
                        "With LZ4")),
                List.of(
                        "Times are simulated, with the rim's share taken out by comparing squares of two sizes. Sizes are measured, and leave out entities and points of interest. "
                                + calibration()));
    }

    private Section flight() {
        Scaling.Flight first = scaling().flights().get(scaling().flights().size() / 2);
        return new Section(
                "How fast can one player fly over new land?",
                Figures.number(first.blocksPerSecond()) + " blocks a second at view distance " + first.viewDistance()
                        + " with " + Figures.count(first.workers(), "worker") + ". The limit is the "
                        + first.bottleneck() + ".",
                List.of(Basis.SIMULATED),
                List.of(),
                List.of(Section.Table.of(
                        scaling().flights(),
                        one -> List.of(
                                one.viewDistance(),
                                one.workers(),
                                Figures.number(one.blocksPerSecond()),
                                Figures.number(one.busyWorkers()),
                                one.bottleneck()),
                        "View distance",
                        "Workers",
                        "Blocks a second",
                        "Busy workers",
                        "Bottleneck")),
                List.of(
                        "Generation keeps up while the finished land is at most two chunks short of the edge of the view."));
    }
}
