package chunklab.tune;

import chunklab.reports.records.ObservedRun;
import chunklab.tune.logs.Pregeneration;
import chunklab.tune.logs.ServerLogs;
import chunklab.tune.model.CostProfile;
import chunklab.tune.model.Experiment;
import chunklab.tune.server.Evidence;
import chunklab.tune.server.LastSave;
import chunklab.tune.server.Observation;
import chunklab.tune.server.ObservedRates;
import chunklab.tune.server.Server;
import chunklab.tune.server.ServerFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * A cost profile from a server's logs. A rate cannot tell the steps apart, so all are scaled by one factor, until the
 * simulation of that server gives the rate that it had.
 *
 * @param runs one for each pool size
 */
public record LogCalibration(CostProfile profile, List<ObservedRun> runs, List<String> warnings) {
    /** {@code shape} gives the steps' shares. {@code cores} is the server's, for one that does not log its pool. */
    public static LogCalibration of(List<Path> files, CostProfile shape, Optional<Integer> cores) throws IOException {
        ServerLogs logs = ServerLogs.read(files);
        List<Pregeneration> found = logs.pregenerations();
        Evidence evidence = new Evidence(ServerFolder.around(files.get(0)), logs, LastSave.NONE, Optional.empty());
        Server server = Server.of(
                evidence,
                new Server.Given(Optional.empty(), Optional.empty(), cores),
                Runtime.getRuntime().availableProcessors());
        List<ObservedRun> all = new Observation(server, evidence).of(found);
        List<ObservedRun> runs = List.copyOf(ObservedRates.byPool(all).values());
        String names = files.get(0) + (files.size() > 1 ? " and the rest" : "");
        if (runs.isEmpty()) {
            throw new IOException(names
                    + " is not a whole flight recording, nor a log with a Chunky run that can be used"
                    + (all.isEmpty()
                            ? ""
                            : "; its last was " + all.get(all.size() - 1).verdict().words)
                    + logs.warnings().stream().map(warning -> ". " + warning).collect(Collectors.joining()));
        }
        Experiment experiment =
                new Experiment(server.version().pyramids(), server.scheduler().value(), 1, shape, Simulation.SEED);
        double factor = Math.exp(runs.parallelStream()
                .mapToDouble(run -> Math.log(experiment
                                .withWorkers(Math.min(run.pool(), Simulation.MOST_WORKERS))
                                .steady(server.inFlight().value())
                                .chunksPerSecond()
                        / run.rate()))
                .average()
                .orElseThrow());
        String source = shape.source() + ", scaled to "
                + runs.stream().map(ObservedRun::source).distinct().collect(Collectors.joining(" and "));
        return new LogCalibration(
                new CostProfile(
                        shape.formatVersion(),
                        source,
                        true,
                        shape.scaled(step -> true, factor).steps()),
                runs,
                logs.warnings());
    }
}
