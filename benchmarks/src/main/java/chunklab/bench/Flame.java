package chunklab.bench;

import chunklab.reports.json.OutputFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import one.profiler.AsyncProfilerLoader;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.runner.IterationType;

/** {@code -prof chunklab.bench.Flame[:DIR]} draws a flame graph of each benchmark, with nothing to install. */
public final class Flame implements InternalProfiler {
    private final Path folder;
    private int measured;

    public Flame(String folder) {
        this.folder = Path.of(folder.isEmpty() ? "flame" : folder);
        if (!isSupported()) {
            System.err.println("There are no flame graphs on this platform.");
        }
    }

    public static boolean isSupported() {
        return AsyncProfilerLoader.isSupported();
    }

    /** {@code benchmark} is its class and method. */
    public static String fileName(String benchmark, Map<String, String> params) {
        return (benchmark + " " + String.join(" ", new TreeMap<>(params).values()))
                        .strip()
                        .replaceAll("[^\\w.]+", "-") + ".html";
    }

    @Override
    public String getDescription() {
        return "flame graphs from the bundled async-profiler";
    }

    @Override
    public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {
        if (iteration.getType() == IterationType.MEASUREMENT && measured++ == 0 && isSupported()) {
            // itimer needs no access to perf events, which containers rarely give.
            execute("start,event=itimer,interval=1ms");
        }
    }

    @Override
    public List<Result<?>> afterIteration(
            BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
        if (measured == iteration.getCount() && iteration.getType() == IterationType.MEASUREMENT && isSupported()) {
            measured = 0;
            Map<String, String> params =
                    benchmark.getParamsKeys().stream().collect(Collectors.toMap(key -> key, benchmark::getParam));
            String name = benchmark.getBenchmark().replaceFirst(".*\\.([^.]+\\.[^.]+)$", "$1");
            try {
                execute("stop");
                OutputFile.write(
                        Files.createDirectories(folder).resolve(fileName(name, params)), execute("flamegraph"));
            } catch (IOException unwritable) {
                throw new UncheckedIOException(unwritable);
            }
        }
        return List.of();
    }

    private static String execute(String command) {
        try {
            return AsyncProfilerLoader.load().execute(command);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
