package chunklab.tune.advice;

import chunklab.generation.Scheduler;
import chunklab.sim.QueueScheduler;
import chunklab.tune.server.Server;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Chooses the settings for a pregeneration, among those that the server obeys. It has no words. */
record Planner(Server server, Forecast forecast) {
    /** A smaller gain than this is within what the forecast can tell. */
    static final double WORTH_A_CHANGE = 1.10;

    /** Neither disk space nor safety is given up for less. */
    static final double WORTH_A_PRICE = 1.15;

    /** What the published runs used. More gains little, and each request keeps its neighbours in memory. */
    static final int MANY_IN_FLIGHT = 256;

    private static final int MOST_IO_THREADS = 4;

    /** Saving is sized for what generation could do, and generation then for what saving can take. */
    Plan pregeneration() {
        Plan present = forecast.present();
        Plan unhindered = generation(present, forecast::generated);
        return generation(present.savingAs(saving(unhindered)), forecast::rate);
    }

    int mostWorkersToPregenerate() {
        return besideTickThreads(forecast.cores().roomToPregenerate());
    }

    /** An assumption: ticking, the network and the collector take a quarter of the cores, and at least two. */
    int mostWorkersInPlay() {
        int cores = forecast.cores().count();
        return besideTickThreads(cores - Math.max(2, cores / 4));
    }

    /** Idle workers take no core, so it is the busy ones that count. */
    boolean crowdsPlay(Plan plan) {
        return !server.leavesGenerationToTheGame(plan.scheduler())
                && forecast.of(plan).busyWorkers() > mostWorkersInPlay() + 0.25;
    }

    /** Folia wants all its threads within 80% of the cores. The network and the collector are taken to need an eighth. */
    private int besideTickThreads(int most) {
        int cores = forecast.cores().count();
        int ticks = server.tickThreads().value();
        int left = cores * 4 / 5 - ticks - server.ioThreads().value() - Math.max(1, cores / 8);
        return Math.max(1, ticks == 0 ? most : Math.min(most, left));
    }

    /** The {@link Knee} of the pools that the server can be given. */
    Plan knee(Plan plan, IntStream pools, ToDoubleFunction<Plan> rate) {
        List<Plan> plans = IntStream.concat(pools, IntStream.of(1))
                .sorted()
                .filter(workers ->
                        workers <= server.mostWorkers() && server.workers().canBe(workers))
                .mapToObj(plan::withWorkers)
                .toList();
        return plans.isEmpty() ? plan : Knee.of(plans, rate);
    }

    private Plan generation(Plan start, ToDoubleFunction<Plan> rate) {
        Plan best = withBestPool(start, rate);
        for (Scheduler.Factory other : List.of(QueueScheduler.PARALLEL, Scheduler.AREA)) {
            if (server.scheduler().canBe(other)) {
                best = better(best, withBestPool(start.with(other), rate), rate);
            }
        }
        if (start.inFlight() < MANY_IN_FLIGHT && server.inFlight().canBe(MANY_IN_FLIGHT) && !server.ranOutOfMemory()) {
            best = better(best, withBestPool(start.with(best.scheduler()).withInFlight(MANY_IN_FLIGHT), rate), rate);
        }
        return best;
    }

    /** A pool that the server has really run with is allowed, whatever the rule for leaving cores says. */
    private Plan withBestPool(Plan plan, ToDoubleFunction<Plan> rate) {
        IntStream pools = IntStream.concat(
                IntStream.rangeClosed(1, mostWorkersToPregenerate()),
                forecast.observed().keySet().stream().mapToInt(Integer::intValue));
        return better(plan, knee(plan, pools, rate), rate);
    }

    private static Plan better(Plan kept, Plan changed, ToDoubleFunction<Plan> rate) {
        return rate.applyAsDouble(changed) >= WORTH_A_CHANGE * rate.applyAsDouble(kept) ? changed : kept;
    }

    /** The remedies in the order of their price: threads, then disk space, then safety. */
    private Plan saving(Plan start) {
        Plan plan = start;
        for (int threads = start.ioThreads() + 1;
                threads <= MOST_IO_THREADS && server.ioThreads().canBe(threads);
                threads++) {
            plan = better(plan, plan.withIoThreads(threads), forecast::rate);
        }
        return new SavingChoice(server, forecast).applyTo(plan);
    }
}
