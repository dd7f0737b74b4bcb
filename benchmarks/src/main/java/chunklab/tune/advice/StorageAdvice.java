package chunklab.tune.advice;

import chunklab.reports.records.Advice;
import chunklab.reports.records.CrashVerdict;
import chunklab.reports.records.WorldSample;
import chunklab.tune.server.Server;
import java.util.List;
import java.util.stream.Stream;

/**
 * Words for what {@link SavingChoice} chose.
 *
 * @param rateCheck how to see that the whole plan reaches its rate
 */
record StorageAdvice(
        Server server,
        Forecast forecast,
        Plan advised,
        WorldSample world,
        List<CrashVerdict> crashes,
        String rateCheck) {
    List<Advice> all() {
        if (server.savesAsLinear()) {
            return List.of();
        }
        Room room = new Room(server, forecast);
        return Stream.concat(
                        new CompressionAdvice(room, advised, world, rateCheck).all().stream(),
                        new SyncAdvice(room, advised, crashes, rateCheck).all().stream())
                .toList();
    }
}
