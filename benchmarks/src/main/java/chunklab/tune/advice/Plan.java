package chunklab.tune.advice;

import chunklab.generation.Scheduler;
import chunklab.region.Compression;
import chunklab.tune.server.Server;

/** One way to set a server up. */
record Plan(
        Scheduler.Factory scheduler, int workers, int inFlight, int ioThreads, Compression compression, boolean sync) {
    static Plan asItIs(Server server) {
        return new Plan(
                server.scheduler().value(),
                server.workers().value(),
                server.inFlight().value(),
                server.ioThreads().value(),
                server.compression().value(),
                server.syncWrites().value());
    }

    Plan with(Scheduler.Factory other) {
        return new Plan(other, workers, inFlight, ioThreads, compression, sync);
    }

    Plan withWorkers(int count) {
        return new Plan(scheduler, count, inFlight, ioThreads, compression, sync);
    }

    Plan withInFlight(int count) {
        return new Plan(scheduler, workers, count, ioThreads, compression, sync);
    }

    Plan withIoThreads(int count) {
        return new Plan(scheduler, workers, inFlight, count, compression, sync);
    }

    Plan with(Compression other) {
        return new Plan(scheduler, workers, inFlight, ioThreads, other, sync);
    }

    Plan withSync(boolean on) {
        return new Plan(scheduler, workers, inFlight, ioThreads, compression, on);
    }

    Plan savingAs(Plan other) {
        return new Plan(scheduler, workers, inFlight, other.ioThreads, other.compression, other.sync);
    }
}
