package chunklab.tune.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import chunklab.reports.json.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import jdk.jfr.Event;
import jdk.jfr.Name;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** On synthetic recordings, each from a JVM of its own, since JDK 17 can lose the strings of a second one. */
class CalibrationTest {
    private static final Map<String, Integer> MILLIS = Map.of("biomes", 4, "terrain", 16, "features", 9, "nameless", 1);
    private static final int CHUNKS = 15;

    @TempDir
    Path folder;

    @Name("minecraft.ChunkGeneration")
    static final class ChunkGeneration extends Event {
        String status;
        String level = "minecraft:overworld";
    }

    /**
     * Takes a file, the digit of the worker for each chunk in turn, and steps. All are queued before any runs, so each event's duration is mostly
     * its wait.
     */
    static final class Server {
        public static void main(String[] arguments) throws Exception {
            List<ExecutorService> workers = IntStream.rangeClosed(0, 9)
                    .mapToObj(n -> Executors.newSingleThreadExecutor(task -> new Thread(task, "Worker-Main-" + n)))
                    .toList();
            try (Recording recording = new Recording()) {
                recording.start();
                CompletableFuture<Void> allQueued = new CompletableFuture<>();
                CompletableFuture<Void> last = allQueued;
                for (int chunk = 0; chunk < CHUNKS; chunk++) {
                    for (String step : Arrays.copyOfRange(arguments, 2, arguments.length)) {
                        last = last.thenRunAsync(
                                queued(step), workers.get(arguments[1].charAt(chunk % arguments[1].length()) - '0'));
                    }
                }
                allQueued.complete(null);
                last.join();
                recording.dump(Path.of(arguments[0]));
            } finally {
                workers.forEach(ExecutorService::shutdown);
            }
        }

        private static Runnable queued(String step) {
            ChunkGeneration event = new ChunkGeneration();
            event.status = step.equals("nameless") ? null : "minecraft:" + step;
            event.begin();
            return () -> {
                new CompletableFuture<>()
                        .completeOnTimeout(0, MILLIS.get(step), TimeUnit.MILLISECONDS)
                        .join();
                event.commit();
            };
        }
    }

    private Calibration calibrate(String... arguments) throws Exception {
        Path file = folder.resolve("server.jfr");
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Server.class.getName(),
                file.toString()));
        command.addAll(List.of(arguments));
        Process server = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(server.getInputStream().readAllBytes(), UTF_8);
        assertThat(server.waitFor()).as(output).isZero();
        return Calibration.of(file);
    }

    /** However slow the machine, a step takes at least as long as its timer, and each moment is charged to just one step. */
    @Test
    void eachStepIsChargedItsOwnTimeAndNotItsWait() throws Exception {
        Calibration calibration = calibrate("1", "biomes", "terrain", "features");
        List<RecordedEvent> events = RecordingFile.readAllEvents(folder.resolve("server.jfr")).stream()
                .filter(event -> event.hasField("status"))
                .toList();
        double chargedMs = 0;
        for (String step : List.of("biomes", "terrain", "features")) {
            double meanMs = calibration.profile().steps().get(step).meanMs();
            // The recorder's clock and the timer's need not run at quite one rate.
            assertThat(meanMs).as(step).isGreaterThan(0.9 * MILLIS.get(step));
            assertThat(calibration.profile().steps().get(step).highMs()).isGreaterThan(1.24 * meanMs);
            chargedMs += CHUNKS * meanMs;
        }
        Duration firstQueuedToLastDone = Duration.between(
                Collections.min(events.stream().map(RecordedEvent::getStartTime).toList()),
                Collections.max(events.stream().map(RecordedEvent::getEndTime).toList()));
        assertThat(chargedMs).isCloseTo(firstQueuedToLastDone.toNanos() / 1e6, within(0.01));
        assertThat(calibration.measured()).containsExactly("biomes", "terrain", "features");
        assertThat(CostProfile.read(
                        Files.writeString(folder.resolve("costs.json"), Json.compact(calibration.profile()))))
                .isEqualTo(calibration.profile());
    }

    @Test
    void aSpareThreadWithASmallShareOfTheWorkAndAReplacedWorkerAreAccepted() throws Exception {
        assertThat(calibrate("111211113333333", "terrain", "features").measured())
                .containsExactly("terrain", "features");
    }

    @ParameterizedTest
    @CsvSource({
        "123 biomes features,several workers",
        "112 biomes features,several workers",
        "1 terrain,0 events for features",
        "1,no minecraft.ChunkGeneration events",
        "1 nameless,lost the names"
    })
    void aRecordingThatCannotBeUsedIsRefusedWithHowToRecordAgain(String arguments, String cause) {
        assertThatThrownBy(() -> calibrate(arguments.split(" ", -1)))
                .hasMessageContainingAll(cause, "-Dmax.bg.threads=1");
    }
}
