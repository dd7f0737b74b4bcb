package chunklab.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import chunklab.reports.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import jdk.jfr.Event;
import jdk.jfr.Name;
import jdk.jfr.Recording;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** On synthetic recordings, each from a JVM of its own. A step's known cost is what that JVM's clock saw it take. */
class CalibrationTest {
    private static final Map<String, Integer> MILLIS = Map.of("biomes", 4, "terrain", 16, "features", 9, "nameless", 1);
    private static final int CHUNKS = 15;

    @TempDir
    Path folder;

    private final Properties spentNanos = new Properties();

    @Name("minecraft.ChunkGeneration")
    static final class ChunkGeneration extends Event {
        String status;
        String level = "minecraft:overworld";
    }

    /** Takes a file, a pool size and steps. All are queued at once, so each event's duration is mostly its wait. */
    static final class Server {
        public static void main(String[] arguments) throws Exception {
            AtomicInteger names = new AtomicInteger();
            Map<String, Long> spent = new ConcurrentHashMap<>();
            ExecutorService pool = Executors.newFixedThreadPool(
                    Integer.parseInt(arguments[1]), task -> new Thread(task, "Worker-Main-" + names.incrementAndGet()));
            try (Recording recording = new Recording()) {
                recording.start();
                for (int chunk = 0; chunk < CHUNKS; chunk++) {
                    for (String step : Arrays.copyOfRange(arguments, 2, arguments.length)) {
                        ChunkGeneration event = new ChunkGeneration();
                        event.status = step.equals("nameless") ? null : "minecraft:" + step;
                        event.begin();
                        pool.execute(() -> {
                            long start = System.nanoTime();
                            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(MILLIS.get(step)));
                            event.commit();
                            spent.merge(step, System.nanoTime() - start, Long::sum);
                        });
                    }
                }
                pool.shutdown();
                pool.awaitTermination(1, TimeUnit.MINUTES);
                recording.dump(Path.of(arguments[0]));
            }
            spent.forEach((step, nanos) -> System.out.println(step + "=" + nanos));
        }
    }

    private Calibration calibrate(String... arguments) throws Exception {
        Path file = folder.resolve("server.jfr");
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                Server.class.getName(),
                file.toString()));
        command.addAll(List.of(arguments));
        Process server = new ProcessBuilder(command).start();
        spentNanos.load(server.getInputStream());
        assertThat(server.waitFor()).isZero();
        return Calibration.of(file);
    }

    @Test
    void eachStepIsChargedItsOwnTimeAndNotItsWait() throws Exception {
        Calibration calibration = calibrate("1", "biomes", "terrain", "features");
        assertThat(spentNanos.stringPropertyNames())
                .hasSize(3)
                .allSatisfy(step -> assertThat(
                                calibration.profile().steps().get(step).meanMs())
                        .isCloseTo(Long.parseLong(spentNanos.getProperty(step)) / 1e6 / CHUNKS, within(4.0)));
        assertThat(calibration.assumed()).contains("full", "light").doesNotContain("terrain");
        assertThat(CostProfile.read(
                        Files.writeString(folder.resolve("costs.json"), Json.compact(calibration.profile()))))
                .isEqualTo(calibration.profile());
    }

    @ParameterizedTest
    @CsvSource({
        "3 biomes features,several workers",
        "1 terrain,0 events for features",
        "1,no minecraft.ChunkGeneration events",
        "1 nameless,lost the names"
    })
    void aRecordingThatCannotBeUsedIsRefusedWithHowToRecordAgain(String arguments, String cause) {
        assertThatThrownBy(() -> calibrate(arguments.split(" ", -1)))
                .hasMessageContainingAll(cause, "-Dmax.bg.threads=1");
    }
}
