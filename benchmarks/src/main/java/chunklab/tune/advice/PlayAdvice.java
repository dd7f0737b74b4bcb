package chunklab.tune.advice;

import static chunklab.tune.advice.Wording.rate;
import static chunklab.tune.advice.Wording.workers;

import chunklab.reports.records.Advice;
import chunklab.reports.records.Advice.Reason;
import chunklab.reports.records.Basis;
import chunklab.reports.records.Scaling;
import chunklab.reports.text.Numbers;
import chunklab.tune.server.Server;
import java.util.List;
import java.util.stream.IntStream;

/** How many workers for play: enough for all the players to explore at once, and no more than leaves room for ticking. */
record PlayAdvice(Server server, Forecast forecast, Planner planner, int players) {
    private static final double SPRINT_BLOCKS_PER_SECOND = 5.6;

    List<Advice> advice() {
        Plan plan = plan();
        int now = forecast.present().workers();
        Forecast.Estimate made = forecast.of(plan);
        String who = Numbers.count(players, "player") + " at view distance " + viewDistance();
        String answer = (plan.workers() == now ? "Keep " : "Use ") + workers(plan.workers()) + " in play. "
                + (made.low() >= needed()
                        ? "That is enough for " + who + " to sprint into new land at once."
                        : "Of " + who + ", that lets " + served(made)
                                + " sprint into new land at once. Pregenerate to be sure of all.");
        return Wording.advice(
                "play-workers",
                "Workers for play",
                answer,
                server.workers().to(plan.workers()),
                "From the forecast for pregeneration. How players move is an assumption.",
                List.of(
                        new Reason(
                                Basis.ASSUMED,
                                "A sprinting player uncovers a row of " + width(viewDistance())
                                        + " chunks every 16 blocks, so all of them need " + rate(needed()) + "."),
                        new Reason(
                                Basis.SIMULATED,
                                "With " + workers(plan.workers())
                                        + ", and without Chunky's limit on requests, the server makes " + rate(made)
                                        + "."),
                        new Reason(
                                Basis.ASSUMED,
                                "Ticking, the network and the collector leave room for "
                                        + Numbers.count(planner.mostWorkersInPlay(), "busy worker") + ".")),
                "Sprint into new land at a busy hour. It should load ahead of you, at 20 ticks a second.");
    }

    /** At the server's own view distance first, and then at shorter ones. */
    List<Scaling.Flight> flights() {
        Plan plan = plan();
        Forecast.Estimate made = forecast.of(plan);
        return IntStream.of(viewDistance(), 8, 6)
                .filter(view -> view <= viewDistance())
                .distinct()
                .mapToObj(view -> new Scaling.Flight(
                        view,
                        plan.workers(),
                        16 * made.rate() / width(view) / players,
                        16 * made.low() / width(view) / players,
                        16 * made.high() / width(view) / players,
                        made.busyWorkers(),
                        made.limit().words))
                .toList();
    }

    private Plan plan() {
        // Players ask for all that they can see, whatever Chunky's limit is.
        Plan present = forecast.present().withInFlight(Planner.MANY_IN_FLIGHT);
        int most = planner.mostWorkersInPlay();
        // Speed beyond what the players need is worth nothing.
        Plan best = planner.knee(
                present, IntStream.rangeClosed(1, most), plan -> Math.min(needed() / 0.95, forecast.rate(plan)));

        boolean fallsShort = forecast.rate(present) < needed()
                && forecast.rate(best) >= Planner.WORTH_A_CHANGE * forecast.rate(present);
        return planner.crowdsPlay(present)
                ? planner.knee(present, IntStream.rangeClosed(1, most), forecast::rate)
                : fallsShort ? best : present;
    }

    private String served(Forecast.Estimate made) {
        int fewest = (int) (made.low() / needed() * players);
        int most = (int) Math.min(players, made.high() / needed() * players);
        return most == 0
                ? "none"
                : fewest == most ? "only " + most : (fewest == 0 ? "at most " : fewest + " to ") + most;
    }

    private double needed() {
        return players * width(viewDistance()) * SPRINT_BLOCKS_PER_SECOND / 16;
    }

    /** Tickets bring chunks to FULL two beyond the view, on each side. */
    private static int width(int viewDistance) {
        return 2 * (viewDistance + 2) + 1;
    }

    private int viewDistance() {
        return server.viewDistance().value();
    }
}
