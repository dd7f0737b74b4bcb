package chunklab.tune;

import chunklab.bench.ChunkSample;
import chunklab.bench.Contender;
import chunklab.bench.Extras;
import chunklab.bench.Flame;
import chunklab.bench.Interleaved;
import chunklab.bench.Scratch;
import chunklab.reports.json.OutputFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.results.BenchmarkResult;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.results.format.ResultFormatFactory;
import org.openjdk.jmh.results.format.ResultFormatType;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.WorkloadParams;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs contenders through JMH, in JVMs of their own, on a sample that has been saved in the scratch folder. */
record Jmh(Path scratch, Path sample, UnaryOperator<ChainedOptionsBuilder> adjust) {
    private static final int WARM_UP_ROUNDS = 2;
    private static final int LEAST_WARM_UP_MILLIS = 100;

    static {
        // The lock is a file that is shared by all users of the machine, and that another user's run may have left.
        System.setProperty("jmh.ignoreLock", "true");
    }

    /** One JVM, in which each of the contenders gets a turn of {@code millis} in every round. */
    BenchmarkResult interleave(List<Contender> contenders, int rounds, int millis) throws IOException {
        return run(options(Interleaved.class.getName() + ".turn")
                .param("contenders", Contender.encode(contenders))
                .operationsPerInvocation(contenders.get(0).kind().operations)
                .warmupIterations(WARM_UP_ROUNDS * contenders.size())
                .warmupTime(TimeValue.milliseconds(Math.max(LEAST_WARM_UP_MILLIS, millis)))
                .measurementIterations(rounds * contenders.size())
                .measurementTime(TimeValue.milliseconds(millis))
                .addProfiler(Extras.class));
    }

    /** In a run of its own, so that the profiler slows nothing that is timed. */
    void drawFlameGraph(Contender contender, Path folder) throws IOException {
        ChainedOptionsBuilder options = options(fullName(contender))
                .warmupIterations(1)
                .measurementIterations(1)
                .addProfiler(Flame.class, folder.toString());
        contender.params().forEach(options::param);
        run(options);
    }

    /** Each contender's turns in all these JVMs, as the result that it would have given if run by itself. */
    static List<RunResult> apart(List<Contender> contenders, List<BenchmarkResult> forks) {
        List<RunResult> results = new ArrayList<>();
        for (int first = 0; first < contenders.size(); first++) {
            BenchmarkParams params = renamed(forks.get(0).getParams(), contenders.get(first), forks.size());
            List<BenchmarkResult> own = new ArrayList<>();
            for (BenchmarkResult fork : forks) {
                List<IterationResult> all = List.copyOf(fork.getIterationResults());
                own.add(new BenchmarkResult(
                        params,
                        IntStream.iterate(first, at -> at < all.size(), at -> at + contenders.size())
                                .mapToObj(all::get)
                                .toList()));
            }
            results.add(new RunResult(params, own));
        }
        return results;
    }

    static Path writeJson(List<RunResult> results, Path file) throws IOException {
        ByteArrayOutputStream json = new ByteArrayOutputStream();
        ResultFormatFactory.getInstance(ResultFormatType.JSON, new PrintStream(json, true, "UTF-8"))
                .writeOut(results);
        return OutputFile.write(file, json.toByteArray());
    }

    /** The heap is fixed: left to grow, it takes a quarter of the machine's memory, in pauses that spoil short runs. */
    private ChainedOptionsBuilder options(String benchmark) throws IOException {
        long heapMb = 192 + 16 * (Files.size(sample) >> 20);
        return new OptionsBuilder()
                .include(Pattern.quote(benchmark) + "$")
                .forks(1)
                .shouldFailOnError(true)
                .jvmArgsPrepend("--enable-native-access=ALL-UNNAMED")
                .jvmArgs(
                        "-Xms" + heapMb + "m",
                        "-Xmx" + heapMb + "m",
                        "-Xmn" + heapMb / 3 + "m",
                        "-XX:+AlwaysPreTouch",
                        "-Djava.io.tmpdir=" + System.getProperty("java.io.tmpdir"),
                        "-D" + Scratch.PROPERTY + "=" + scratch,
                        "-D" + ChunkSample.SAVED_PROPERTY + "=" + sample);
    }

    private BenchmarkResult run(ChainedOptionsBuilder options) throws IOException {
        try {
            PrintStream nowhere = new PrintStream(OutputStream.nullOutputStream(), false, "UTF-8");
            return new Runner(
                            adjust.apply(options).build(),
                            OutputFormatFactory.createFormatInstance(nowhere, VerboseMode.SILENT))
                    .runSingle()
                    .getAggregatedResult();
        } catch (RunnerException failed) {
            throw new IOException("a benchmark failed: " + rootOf(failed), failed);
        }
    }

    /** JMH carries a benchmark's own failure as a suppressed one. */
    private static Throwable rootOf(Throwable failure) {
        Throwable next = failure.getSuppressed().length > 0 ? failure.getSuppressed()[0] : failure.getCause();
        return next == null ? failure : rootOf(next);
    }

    private static String fullName(Contender contender) {
        return Interleaved.class.getPackageName() + "." + contender.kind().benchmark;
    }

    private static BenchmarkParams renamed(BenchmarkParams ran, Contender contender, int forks) {
        WorkloadParams values = new WorkloadParams();
        contender.params().forEach((name, value) -> values.put(name, value, 0));
        return new BenchmarkParams(
                fullName(contender),
                ran.generatedBenchmark(),
                ran.shouldSynchIterations(),
                ran.getThreads(),
                ran.getThreadGroups(),
                ran.getThreadGroupLabels(),
                forks,
                ran.getWarmupForks(),
                ran.getWarmup(),
                ran.getMeasurement(),
                ran.getMode(),
                values,
                ran.getTimeUnit(),
                ran.getOpsPerInvocation(),
                ran.getJvm(),
                ran.getJvmArgs(),
                ran.getJdkVersion(),
                ran.getVmName(),
                ran.getVmVersion(),
                ran.getJmhVersion(),
                ran.getTimeout());
    }
}
