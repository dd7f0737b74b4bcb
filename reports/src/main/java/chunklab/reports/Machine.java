package chunklab.reports;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What a page says about where it was made. */
public final class Machine {
    private Machine() {}

    public static Map<String, String> describe() {
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put(
                "Made",
                Instant.now().truncatedTo(java.time.temporal.ChronoUnit.SECONDS).toString());
        facts.put("Java", System.getProperty("java.vm.name") + " " + Runtime.version());
        facts.put("System", System.getProperty("os.name") + " on " + System.getProperty("os.arch"));
        facts.put(
                "Processors",
                Runtime.getRuntime().availableProcessors()
                        + processorName().map(name -> ", " + name).orElse(""));
        return facts;
    }

    private static Optional<String> processorName() {
        try (Stream<String> lines = Files.lines(Path.of("/proc/cpuinfo"))) {
            return lines.filter(line -> line.startsWith("model name"))
                    .findFirst()
                    .map(line -> line.replaceFirst(".*?:\\s*", ""));
        } catch (IOException notLinux) {
            return Optional.ofNullable(System.getenv("PROCESSOR_IDENTIFIER"));
        }
    }
}
