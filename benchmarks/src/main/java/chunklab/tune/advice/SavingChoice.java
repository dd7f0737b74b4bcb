package chunklab.tune.advice;

import static chunklab.region.Compression.DEFLATE;
import static chunklab.region.Compression.LZ4;

import chunklab.reports.stats.Ratio;
import chunklab.tune.server.Server;

/** Chooses a compression, and whether to sync, among what the server obeys. It has no words. */
record SavingChoice(Server server, Forecast forecast) {
    /** Disk space is given up before safety is, unless the disk has been full. */
    Plan applyTo(Plan start) {
        Plan plan = start;
        if (server.ranOutOfDisk() && server.compression().canBe(DEFLATE)) {
            plan = plan.with(DEFLATE);
        } else if (server.compression().canBe(LZ4) && server.compression().canBe(DEFLATE)) {
            plan = choose(
                    plan, plan.with(DEFLATE), plan.with(LZ4), forecast.saving().lz4(plan));
        }
        if (server.syncWrites().canBe(!plan.sync())) {
            plan = choose(
                    plan,
                    plan.withSync(true),
                    plan.withSync(false),
                    forecast.saving().unsynced(plan));
        }
        return plan;
    }

    /** The fast way if it surely pays, the careful way if it surely costs little, and otherwise what there is. */
    private Plan choose(Plan kept, Plan careful, Plan fast, Ratio measured) {
        double gain = forecast.rate(fast) / forecast.rate(careful);
        if (measured.detectablyMore() && gain >= Planner.WORTH_A_PRICE) {
            return fast;
        }
        return new Room(server, forecast).isEnough(careful) && gain < Planner.WORTH_A_CHANGE ? careful : kept;
    }
}
