package chunklab.tune.server;

import chunklab.tune.logs.Pregeneration;

/**
 * How fast a run can have generated its chunks, in chunks a second, by what others have published.
 *
 * @param believable nobody is known to have been faster
 */
record SpeedLimit(double believable) {
    private static final double ONE_WORKER = 68;
    /** C2ME also makes the steps themselves cheaper. */
    private static final double ONE_OF_C2MES = 100;
    /** How many times as fast the Nether and the End may be. */
    private static final double CHEAP_DIMENSION = 3;

    private static final int BUSY_WORKERS_OF_A_LANE = 4;
    private static final int BUSY_WORKERS_OF_A_QUEUE = 13;

    static SpeedLimit of(Server server, Pregeneration run) {
        // The game's pool is not in its log, and the machine may not be this one.
        int workers = run.startup()
                .workers()
                .orElse(server.logsItsPool() ? server.workers().value() : BUSY_WORKERS_OF_A_LANE);
        double inOverworld = server.kind().value() == ServerKind.C2ME
                        || run.startup().software().contains("c2me")
                ? ONE_OF_C2MES * workers
                : ONE_WORKER * Math.min(workers, BUSY_WORKERS_OF_A_QUEUE);
        return new SpeedLimit(
                inOverworld * (run.dimension() == Pregeneration.Dimension.OVERWORLD ? 1 : CHEAP_DIMENSION));
    }

    /** With room for machines to come. Whatever is faster met chunks that existed. */
    double possible() {
        return 1.5 * believable;
    }
}
