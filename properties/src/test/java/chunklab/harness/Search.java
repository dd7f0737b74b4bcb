package chunklab.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import org.junit.jupiter.api.Test;

/** Runs the seeded checks with one fresh seed after another until the time is up. Only {@code -Dsearch=MINUTES} runs it. */
class Search {
    @Test
    void noCheckFailsWithAFreshSeed() throws IOException, InterruptedException, ExecutionException {
        String minutes = System.getProperty("search");
        assertThat(minutes).as("the minutes, as in -Dsearch=30").matches("[1-9]\\d{0,5}");
        Instant end = Instant.now().plus(Duration.ofMinutes(Long.parseLong(minutes)));
        Path folder = Files.createDirectories(Path.of(System.getProperty("chunklab.root"), "target", "search"));
        Rounds rounds = new Rounds(folder, "[^$]*(Test|Properties)", System.out);
        Callable<Void> oneAfterAnother = () -> {
            while (Instant.now().isBefore(end)) {
                rounds.run(ThreadLocalRandom.current().nextLong(2, 1_000_000_000_000L), end);
            }
            return null;
        };
        ExecutorService pool = Executors.newCachedThreadPool();
        try {
            int jvms = Integer.getInteger("chunklab.forks", 2);
            for (Future<Void> ended : pool.invokeAll(Collections.nCopies(jvms, oneAfterAnother))) {
                ended.get();
            }
        } finally {
            pool.shutdown();
            rounds.sumUp();
        }
        assertThat(rounds.replays.size()).as("failures").isZero();
        assertThat(rounds.counts).as("what was tried before the time was up").isNotEmpty();
    }
}
