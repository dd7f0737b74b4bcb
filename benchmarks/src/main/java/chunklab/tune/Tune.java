package chunklab.tune;

import chunklab.bench.ChunkSample;
import chunklab.bench.Flame;
import chunklab.bench.Scratch;
import chunklab.crash.Verdicts;
import chunklab.idle.Trace;
import chunklab.pyramid.ChunkStatus;
import chunklab.region.WriteMode;
import chunklab.reports.json.Json;
import chunklab.reports.json.OutputFile;
import chunklab.reports.records.Advice;
import chunklab.reports.records.CrashVerdict;
import chunklab.reports.records.Machine;
import chunklab.reports.records.Results;
import chunklab.reports.records.Scaling;
import chunklab.reports.records.WorldSample;
import chunklab.reports.stats.Measurement;
import chunklab.reports.stats.Ratio;
import chunklab.reports.text.Numbers;
import chunklab.reports.tune.TunePage;
import chunklab.tune.advice.Advisor;
import chunklab.tune.model.CostProfile;
import chunklab.tune.model.Experiment;
import chunklab.tune.model.Order;
import chunklab.tune.model.OutsideChecks;
import chunklab.tune.server.Server;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;

/** Measures, simulates and advises, one after another, so that nothing runs beside a benchmark. */
public final class Tune {
    private static final int TRACED_SIDE = 24;

    /** {@code given} is the path that the target was found from. */
    public record Request(
            Optional<Path> given,
            Path out,
            Optional<Path> scratch,
            CostProfile costs,
            Advisor.Questions questions,
            boolean quick,
            boolean flame) {}

    private final Target target;
    private final Server server;
    private final Request request;
    private final Progress progress;
    private final UnaryOperator<ChainedOptionsBuilder> jmhOptions;
    private final Function<WriteMode, CrashVerdict> crashSearch;
    private final List<String> warnings;
    private final Map<String, String> setup = new LinkedHashMap<>(Machine.describe());

    public Tune(Target target, Request request, Progress progress) {
        this(
                target,
                request,
                progress,
                options -> options,
                mode -> Verdicts.of(mode, Verdicts.Budget.SMALL, Simulation.SEED));
    }

    /** The last two are where the time goes, so a test can make them brief. */
    Tune(
            Target target,
            Request request,
            Progress progress,
            UnaryOperator<ChainedOptionsBuilder> jmhOptions,
            Function<WriteMode, CrashVerdict> crashSearch) {
        this.jmhOptions = jmhOptions;
        this.crashSearch = crashSearch;
        this.target = target;
        this.server = target.server();
        this.request = request;
        this.progress = progress;
        this.warnings = new ArrayList<>(target.warnings());
    }

    /** Writes the page, {@code results.json}, {@code jmh.json} and {@code trace.json}. */
    public Results run() throws IOException {
        Experiment experiment =
                new Experiment(target.game(), server.scheduler().value(), 1, request.costs(), Simulation.SEED);
        progress.show("Sampling chunks", 0, 0);
        ChunkSample sample = target.needsSampleChunks() ? ChunkSample.generated() : target.sample();
        if (sample.chunks().isEmpty()) {
            throw new IOException(request.given().orElseThrow() + " has no chunk that can be read"
                    + sample.damaged().stream()
                            .findFirst()
                            .map(first -> "; the first: " + first)
                            .orElse(""));
        }
        Path out = outputFolder();
        WorldSample world = Sampling.summary(target, sample);

        List<Measurement> measurements = measure(sample, out);
        progress.show("Exploring crashes", 0, 0);
        List<CrashVerdict> crashes =
                Arrays.stream(WriteMode.values()).parallel().map(crashSearch).toList();
        progress.show("Simulating pool sizes", 0, 0);
        Advisor advisor = new Advisor(
                server,
                target.observed(),
                new Simulation(experiment, server.cores().value(), request.quick()),
                measurements,
                request.questions());
        List<Advice> advice = advisor.advice(world, crashes);
        warnOfNoise(advisor.ratios());

        setup.put(
                "Run",
                request.quick()
                        ? "quick: one JVM for each group of benchmarks"
                        : "full: several JVMs for what the advice depends on");
        setup.put("Seeds", Simulation.SEED + " for the sample, the simulation and the crash explorer");
        Results results = new Results(
                Results.FORMAT_VERSION,
                setup,
                world,
                target.facts(),
                target.troubles(),
                target.observed(),
                warnings,
                advice,
                advisor.outlook(world),
                measurements,
                advisor.ratios(),
                scaling(experiment, advisor, out.resolve("trace.json")),
                crashes);
        OutputFile.write(out.resolve("results.json"), Json.compact(results));
        TunePage.of(results).writeTo(out.resolve("index.html"));
        return results;
    }

    private Path outputFolder() throws IOException {
        if (target.world().isPresent()) {
            Folders.checkOutside("--out", request.out(), target.world().get());
            if (request.scratch().isPresent()) {
                Folders.checkOutside(
                        "--scratch", request.scratch().get(), target.world().get());
            }
        }
        Path out = Files.createDirectories(request.out()).toAbsolutePath();
        if (!Files.isWritable(out)) {
            throw new AccessDeniedException(out.toString());
        }
        return out;
    }

    private List<Measurement> measure(ChunkSample sample, Path out) throws IOException {
        boolean flame = request.flame() && Flame.isSupported();
        if (request.flame() && !flame) {
            warnings.add("There are no flame graphs on this platform.");
        }
        try (Scratch scratch = Scratch.in(scratchParent(out))) {
            FileStore disk = Files.getFileStore(scratch.folder());
            setup.put("File system", disk.type());
            if (target.world().isPresent()
                    && !disk.equals(
                            Files.getFileStore(Folders.ofChunks(target.world().get())))) {
                warnings.add(
                        "The scratch folder is not on the world's disk, so the advice on saving is about another disk. Give --scratch a folder on the world's.");
            }
            Jmh jmh = new Jmh(
                    scratch.folder(), sample.saveForBenchmarks(scratch.folder().resolve("sample.nbt")), jmhOptions);
            return new Benchmarks(server, request.quick(), flame, progress).run(jmh, out);
        }
    }

    private Path scratchParent(Path out) throws IOException {
        if (request.scratch().isPresent()) {
            return Files.createDirectories(request.scratch().get());
        }
        Path beside = target.world().isPresent()
                ? Folders.beside(request.given().orElseThrow(), target.world().get())
                : out;
        return Files.isWritable(beside) ? beside : out;
    }

    private void warnOfNoise(List<Ratio> ratios) {
        long noisy = ratios.stream()
                .filter(ratio -> ratio.error() > Ratio.TARGET_ERROR)
                .count();
        if (noisy > 0 && !request.quick()) {
            warnings.add("This run was noisy: of the " + ratios.size() + " measured ratios behind the advice, " + noisy
                    + " may be off by more than " + Numbers.percent(Ratio.TARGET_ERROR)
                    + ". An idle machine gives sharper ones.");
        }
    }

    private Scaling scaling(Experiment experiment, Advisor advisor, Path traceFile) throws IOException {
        Trace trace = experiment
                .withWorkers(Math.min(Simulation.MOST_WORKERS, advisor.advisedWorkers()))
                .trace(Order.CHUNKY, TRACED_SIDE, server.inFlight().value());
        trace.writeTo(traceFile);
        if (!request.quick()) {
            progress.show("Checking the simulation against published runs", 0, 0);
        }
        return new Scaling(
                target.game().name(),
                request.costs().source(),
                request.costs().calibrated(),
                server.cores().value(),
                Order.REGION_SIDE,
                server.inFlight().value(),
                experiment.scheduler().id(),
                advisor.savedPerSecond(),
                1,
                target.game().generation().step(ChunkStatus.FULL).accumulatedDependencies().stream()
                        .map(status -> status.name().toLowerCase(Locale.ROOT))
                        .toList(),
                advisor.points(),
                advisor.flights(),
                request.quick() ? List.of() : OutsideChecks.of(experiment.scheduler(), Simulation.SEED),
                trace.excerpt());
    }
}
