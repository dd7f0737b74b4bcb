package chunklab.tune;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.DSYNC;
import static java.nio.file.StandardOpenOption.WRITE;

import chunklab.bench.Contender;
import chunklab.region.RegionFile;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A rough time for a synchronous write, by which a run on a slow disk is kept short. No advice rests on it. */
record DiskProbe(double secondsForAWrite) {
    private static final int WRITES = 32;
    private static final int LEAST_ROUNDS = 3;
    private static final double MOST_SECONDS_IN_A_JVM = 4;

    static DiskProbe in(Path scratch) throws IOException {
        try (OutputStream file =
                Files.newOutputStream(scratch.resolve("probe"), CREATE_NEW, WRITE, DSYNC, DELETE_ON_CLOSE)) {
            long start = System.nanoTime();
            for (int i = 0; i < WRITES; i++) {
                file.write(new byte[RegionFile.SECTOR_BYTES]);
            }
            return new DiskProbe((System.nanoTime() - start) / 1e9 / WRITES);
        }
    }

    /** As many of {@code wanted} as there is time for. A chunk takes two writes: its record, and the header. */
    int rounds(List<Contender> contenders, int wanted) {
        int chunks = contenders.stream()
                .filter(Contender::syncs)
                .mapToInt(one -> one.kind().operations)
                .sum();
        return (int) Math.min(wanted, Math.max(LEAST_ROUNDS, MOST_SECONDS_IN_A_JVM / (2 * chunks * secondsForAWrite)));
    }
}
