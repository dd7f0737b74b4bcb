package chunklab.tune.advice;

import static chunklab.tune.advice.Wording.rate;

import chunklab.reports.records.Advice.Reason;
import chunklab.reports.records.Basis;
import chunklab.reports.text.Numbers;
import chunklab.tune.server.Server;

/** How far saving is ahead of generation under a plan, and the words for that which compression and sync share. */
record Room(Server server, Forecast forecast) {
    /** A server also saves unfinished neighbours, entities and points of interest, so half of the IO lane is left for those. */
    private static final double ENOUGH = 2;

    /** What this disk can go on saving, over the top of the forecast for generation. */
    double times(Plan plan) {
        return sustained(plan) / forecast.generation(plan).high();
    }

    boolean isEnough(Plan plan) {
        return times(plan) >= ENOUGH;
    }

    private double sustained(Plan plan) {
        return forecast.saved(plan) * forecast.saving().steadiness(plan);
    }

    /** Such as "can save 5,000 chunks a second, 18 times what generation may need". */
    String words(Plan plan) {
        return "can save " + rate(sustained(plan))
                + (isEnough(plan)
                        ? ", " + Numbers.number(Math.floor(times(plan))) + " times what generation may need"
                        : ", which is under twice the "
                                + Numbers.number(
                                        Math.ceil(forecast.generation(plan).high()))
                                + " that generation may need");
    }

    String without(Plan lesser) {
        return "Without that it may stop at " + rate(forecast.rate(lesser)) + ".";
    }

    Reason measured(Plan plan) {
        return new Reason(
                Basis.MEASURED,
                "With " + Saving.codec(plan.compression()) + (plan.sync() ? " and sync" : " and no sync")
                        + (forecast.saving().onWorkers(plan)
                                ? ", one IO thread writes what the workers have compressed at "
                                : ", one IO thread saves ")
                        + rate(forecast.saving().lane(plan).perSecond()) + ".");
    }

    String confidence(Plan careful) {
        if (isEnough(careful)) {
            return "Sure: saving was measured at over twice the top of the forecast for generation.";
        }
        return ENOUGH * forecast.saved(careful) <= forecast.generation(careful).rate()
                ? "Sure: saving was measured at under half the forecast for generation."
                : "Close: saving was measured within twofold of the forecast for generation.";
    }
}
