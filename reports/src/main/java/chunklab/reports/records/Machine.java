package chunklab.reports.records;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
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
        facts.put("chunklab", build());
        return facts;
    }

    /** The version, and the commit if it was built in a clone. */
    public static String build() {
        Properties build = new Properties();
        try (InputStream in = Machine.class.getResourceAsStream("build.properties")) {
            build.load(in);
        } catch (IOException unreadable) {
            throw new UncheckedIOException(unreadable);
        }
        String commit = build.getProperty("commit", "");
        return build.getProperty("version") + (commit.matches("[0-9a-f]+.*") ? ", commit " + commit : "");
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
