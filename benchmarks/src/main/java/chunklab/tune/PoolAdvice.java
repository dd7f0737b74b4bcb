package chunklab.tune;

import chunklab.reports.Advice;
import chunklab.reports.Advice.Reason;
import chunklab.reports.Basis;
import chunklab.reports.Figures;
import chunklab.reports.Scaling;
import chunklab.reports.Scaling.Point;
import java.util.ArrayList;
import java.util.List;

/** How many workers, for pregeneration and for play. */
record PoolAdvice(Server server, Scaling scaling) {
    /** A smaller gain than this is within what the model can tell. */
    private static final double WORTH_A_CHANGE = 1.05;

    Advice pregeneration() {
        Point now = scaling.at(server.workersThatCanRun());
        Point best = scaling.knee(scaling.scheduler(), server.mostWorkersToPregenerate());
        List<Reason> reasons =
                reasons(best, "The server thread keeps one of the " + Figures.count(server.cores(), "core") + ".");
        if (gains(best, now) || isUnknownAndMatters(best)) {
            return raise("Workers for pregeneration", best, now, reasons);
        }
        return new Advice(
                "Workers for pregeneration",
                "No setting helps: " + rate(now) + " with " + Figures.count(server.poolSize(), "worker")
                        + ", and the limit is " + limit(now) + ".",
                null,
                confidence(),
                reasons);
    }

    Advice play() {
        int budget = server.mostWorkersInPlay();
        Point now = scaling.at(server.workersThatCanRun());
        Point best = scaling.knee(scaling.scheduler(), budget);
        List<Reason> reasons = reasons(
                best,
                "Ticking, the network and the garbage collector take a quarter of the cores and at least two, which leaves "
                        + Figures.count(budget, "worker") + ".");
        Scaling.Flight flight = scaling.flights().get(scaling.flights().size() / 2);
        reasons.add(new Reason(
                Basis.SIMULATED,
                "With " + Figures.count(flight.workers(), "worker") + ", one player at view distance "
                        + flight.viewDistance() + " can fly over new land at "
                        + Figures.number(flight.blocksPerSecond()) + " blocks a second."));
        if (isUnknownAndMatters(best) || gains(best, now)) {
            return raise("Workers for play", best, now, reasons);
        }
        if (crowdsOutTicking(now)) {
            return new Advice(
                    "Workers for play",
                    "Use " + Figures.count(best.workers(), "worker") + ": generation then keeps "
                            + Figures.number(best.busyWorkers()) + " of " + Figures.count(server.cores(), "core")
                            + " busy and not " + Figures.number(now.busyWorkers()) + ", and makes " + rate(best)
                            + " and not " + Figures.number(now.chunksPerSecond()) + ".",
                    server.workers().to(best.workers()),
                    confidence(),
                    reasons);
        }
        return new Advice(
                "Workers for play",
                "No setting helps: generation keeps " + Figures.number(now.busyWorkers()) + " of "
                        + Figures.count(server.cores(), "core") + " busy, and "
                        + (now.workers() == 1 && budget == 1
                                ? "there is none to spare for a second worker."
                                : "that leaves enough for ticking."),
                null,
                confidence(),
                reasons);
    }

    /** The pool that the advice for play ends with. */
    int poolInPlay() {
        Point now = scaling.at(server.workersThatCanRun());
        Point best = scaling.knee(scaling.scheduler(), server.mostWorkersInPlay());
        return isUnknownAndMatters(best) || gains(best, now) || crowdsOutTicking(now) ? best.workers() : now.workers();
    }

    /** Idle workers take no core, so it is the busy ones that count. */
    private boolean crowdsOutTicking(Point now) {
        return now.busyWorkers() > server.mostWorkersInPlay() + 0.25;
    }

    private static boolean gains(Point best, Point now) {
        return best.chunksPerSecond() > WORTH_A_CHANGE * now.chunksPerSecond();
    }

    private boolean isUnknownAndMatters(Point best) {
        return isUnknown() && best.workers() > 1;
    }

    private boolean isUnknown() {
        return server.kind() == ServerKind.C2ME && server.workers().written().isEmpty();
    }

    private Advice raise(String topic, Point best, Point now, List<Reason> reasons) {
        String gain = isUnknown()
                ? ""
                : ", " + Figures.number(best.chunksPerSecond() / now.chunksPerSecond()) + " times as many as now";
        return new Advice(
                topic,
                "Use " + Figures.count(best.workers(), "worker") + ": " + rate(best) + gain + ".",
                server.workers().to(best.workers()),
                confidence(),
                reasons);
    }

    private List<Reason> reasons(Point best, String assumption) {
        List<Reason> reasons = new ArrayList<>();
        reasons.add(new Reason(
                Basis.SIMULATED,
                "Of the pools that have a core for each worker, the smallest within 5% of the best is " + best.workers()
                        + ": " + rate(best) + " ("
                        + Figures.number(best.low()) + " to " + Figures.number(best.high())
                        + " over the profile's range), limited by " + limit(best) + "."));
        reasons.add(new Reason(Basis.ASSUMED, assumption));
        if (best.bottleneck().equals("IO lane")) {
            reasons.add(new Reason(
                    Basis.MEASURED,
                    "The IO lane saves " + Figures.number(scaling.ioLaneChunksPerSecond())
                            + " chunks a second, with the compression and the sync that are advised here."));
        }
        if (!server.kind().isParallel()) {
            reasons.add(new Reason(
                    Basis.ASSUMED,
                    "The game takes one worker fewer than it has cores, and -Dmax.bg.threads can only lower that."));
        }
        return reasons;
    }

    private String limit(Point point) {
        return point.bottleneck().equals("worker pool") && point.workers() >= server.mostWorkersToPregenerate()
                ? "the number of cores"
                : "the " + point.bottleneck();
    }

    private static String rate(Point point) {
        return Figures.number(point.chunksPerSecond()) + " chunks a second";
    }

    private String confidence() {
        return (server.kind().isParallel()
                        ? "Simulated with a model of this server's approach, not its code. "
                        : "Simulated. ")
                + (scaling.calibrated()
                        ? "The step costs are your own server's."
                        : "Speed-ups are good to about 25%; absolute rates are uncalibrated, and may be off twofold.");
    }
}
