package chunklab.crash;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import chunklab.exec.Futures;
import chunklab.exec.Threads;
import chunklab.grid.ChunkPos;
import chunklab.harness.Jvm;
import chunklab.harness.SeedHook;
import chunklab.harness.Seeded;
import chunklab.harness.Tried;
import chunklab.region.RegionFileStorage;
import chunklab.region.StorageOptions;
import chunklab.sim.Fingerprint;
import chunklab.store.IOWorker;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** No simulation: another JVM writes to a real folder and is killed. This tests kills only; it cannot cut the power. */
class RealKillTest {
    private static final int KILLS = 20;
    private static final int CHUNKS = 24;

    /** Stores ever newer versions of each chunk, and prints each one that is acknowledged. */
    public static final class Writer {
        public static void main(String[] arguments) throws InterruptedException {
            IOWorker worker = new IOWorker(Path.of(arguments[0]), StorageOptions.defaults(), Threads.real(1));
            Semaphore inFlight = new Semaphore(16);
            for (long version = Long.parseLong(arguments[1]); !System.out.checkError(); version++) {
                long own = version;
                inFlight.acquire();
                Futures.whenDone(worker.store(chunkOf(own), contents(own)), failure -> {
                    System.out.println((failure == null ? own : failure) + ".");
                    inFlight.release();
                });
            }
        }

        private Writer() {}
    }

    private static ChunkPos chunkOf(long version) {
        return new ChunkPos((int) (version % CHUNKS) - 4, 0);
    }

    private static byte[] contents(long version) {
        Random random = new Random(Fingerprint.mix(0, version));
        byte[] bytes = new byte[random.nextInt(30) == 0 ? 1_100_000 : 8 + random.nextInt(20_000)];
        random.nextBytes(bytes);
        return ByteBuffer.wrap(bytes).putLong(version).array();
    }

    @Test
    @Seeded
    @Timeout(value = 30, unit = TimeUnit.MINUTES)
    void everyAcknowledgedChunkSurvives20KillsOfARealJvm(@TempDir Path folder) throws Exception {
        Random random = new Random(SeedHook.seed());
        Map<ChunkPos, Long> acknowledged = new HashMap<>();
        for (int kill = 0; kill < KILLS; kill++) {
            Path log = folder.resolve("acknowledged");
            Process child = new ProcessBuilder(Jvm.with(
                            List.of("-Djava.io.tmpdir=" + folder),
                            Writer.class.getName(),
                            folder.resolve("region"),
                            kill * 1_000_000L))
                    .redirectOutput(log.toFile())
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
            try {
                do {
                    Thread.sleep(2);
                    readAcknowledged(log, acknowledged);
                } while ((Files.size(log) == 0 || acknowledged.size() < CHUNKS) && child.isAlive());
                // This only moves the kill about: any moment will do.
                Thread.sleep(random.nextInt(120));
                assertThat(child.isAlive()).isTrue();
            } finally {
                child.destroyForcibly().waitFor();
            }
            readAcknowledged(log, acknowledged);
            Tried.count(1, "kill");

            try (RegionFileStorage storage = new RegionFileStorage(
                    folder.resolve("region"), StorageOptions.defaults(), (dropped, cause) -> fail(cause))) {
                for (Map.Entry<ChunkPos, Long> owed : acknowledged.entrySet()) {
                    byte[] found = storage.file(owed.getKey().region())
                            .read(owed.getKey())
                            .orElseThrow();
                    long version = ByteBuffer.wrap(found).getLong();
                    assertThat(version).isGreaterThanOrEqualTo(owed.getValue());
                    assertThat(chunkOf(version)).isEqualTo(owed.getKey());
                    assertThat(Arrays.equals(found, contents(version))).isTrue();
                }
            }
        }
    }

    private static void readAcknowledged(Path log, Map<ChunkPos, Long> acknowledged) throws IOException {
        Files.readAllLines(log).stream()
                .filter(line -> line.endsWith("."))
                .map(line -> Long.valueOf(line.substring(0, line.length() - 1)))
                .forEach(version -> acknowledged.merge(chunkOf(version), version, Math::max));
    }
}
