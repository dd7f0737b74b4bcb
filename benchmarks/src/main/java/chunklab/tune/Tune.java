package chunklab.tune;

import chunklab.bench.Flame;
import chunklab.bench.Scratch;
import chunklab.crash.Verdicts;
import chunklab.model.CostProfile;
import chunklab.pyramid.Pyramids;
import chunklab.region.WriteMode;
import chunklab.reports.CrashVerdict;
import chunklab.reports.Json;
import chunklab.reports.Machine;
import chunklab.reports.Measurement;
import chunklab.reports.Results;
import chunklab.reports.Scaling;
import chunklab.reports.TunePage;
import chunklab.reports.WorldSample;
import chunklab.store.WorldFolder;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Samples, measures, simulates and advises, one after another, so that nothing runs beside a benchmark. */
public final class Tune {
    /** What is empty is detected. */
    public record Request(
            Optional<Path> world,
            Path out,
            Optional<Path> scratch,
            Optional<ServerKind> server,
            Optional<Pyramids> game,
            Optional<Integer> cores,
            CostProfile costs,
            boolean quick,
            boolean flame) {}

    private final Request request;
    private final Progress progress;
    private final List<String> warnings = new ArrayList<>();
    private final Map<String, String> setup = new LinkedHashMap<>(Machine.describe());

    public Tune(Request request, Progress progress) {
        this.request = request;
        this.progress = progress;
    }

    /** Writes the page, {@code results.json}, {@code jmh.json} and {@code trace.json}. */
    public Results run() throws IOException {
        Optional<WorldFolder> world = findWorld();
        progress.show("Sampling chunks", 0, 0);
        Target target = Target.of(request, world);
        Server server = target.server();
        double millisPerChunk = request.costs().meanMillisPerChunk(target.game());
        warnings.addAll(target.warnings());
        WorldSample sample = target.summary();
        Path out = Files.createDirectories(request.out()).toAbsolutePath();
        if (!Files.isWritable(out)) {
            throw new AccessDeniedException(out.toString());
        }

        List<Measurement> measurements = measure(target, out);
        progress.show("Exploring crashes", 0, 0);
        List<CrashVerdict> crashes = Arrays.stream(WriteMode.values())
                .map(mode -> Verdicts.of(
                        mode, request.quick() ? Verdicts.Budget.SMALL : Verdicts.Budget.MEDIUM, Simulation.SEED))
                .toList();

        // Storage is decided first, so that the pool is sized for the IO lane that the advice ends with.
        progress.show("Simulating pool sizes", 0, 0);
        Simulation simulation = new Simulation(server, target.game(), request.costs(), request.quick());
        Simulation.Ceiling ceiling = simulation.ceiling();
        StorageAdvice storage = new StorageAdvice(
                server,
                new IoLane(server.kind(), measurements),
                ceiling.chunksPerSecond(),
                millisPerChunk,
                sample,
                crashes);
        Scaling scaling = simulation.run(storage.advisedLane().perSecond(), ceiling, out.resolve("trace.json"));
        PoolAdvice pool = new PoolAdvice(server, scaling);

        setup.put(
                "Run",
                request.quick()
                        ? "quick: all benchmarks of a kind share one JVM"
                        : "full: three JVMs for each benchmark, and one for generation");
        setup.put("Seeds", Simulation.SEED + " for the sample, the simulation and the crash explorer");
        Results results = new Results(
                Results.FORMAT_VERSION,
                setup,
                sample,
                warnings,
                List.of(pool.pregeneration(), pool.play(), storage.compression(), storage.syncWrites()),
                measurements,
                scaling,
                crashes);
        Files.writeString(out.resolve("results.json"), Json.compact(results));
        TunePage.of(results).writeTo(out.resolve("index.html"));
        return results;
    }

    private Optional<WorldFolder> findWorld() throws IOException {
        if (request.world().isEmpty()) {
            return Optional.empty();
        }
        Path given = request.world().get();
        WorldFolder world = WorldFolder.find(given);
        Folders.checkOutside("--out", request.out(), given, world);
        if (request.scratch().isPresent()) {
            Folders.checkOutside("--scratch", request.scratch().get(), given, world);
        }
        return Optional.of(world);
    }

    private List<Measurement> measure(Target target, Path out) throws IOException {
        boolean flame = request.flame() && Flame.isSupported();
        if (request.flame() && !flame) {
            warnings.add("There are no flame graphs on this platform.");
        }
        try (Scratch scratch = Scratch.in(scratchParent(target, out))) {
            FileStore disk = Files.getFileStore(scratch.folder());
            setup.put("File system", disk.type());
            if (target.world().isPresent()
                    && !disk.equals(Files.getFileStore(
                            target.world().get().stores().get(0).path()))) {
                warnings.add(
                        "The scratch folder is not on the world's disk, so the write speeds and the advice on synchronous writes are about another disk. Give --scratch a folder on the world's.");
            }
            List<Measurement> measurements = new Benchmarks(
                            scratch.folder(),
                            out,
                            target.game().name(),
                            target.server().kind().scheduler().id(),
                            request.quick(),
                            flame)
                    .run(target.sample().timed(), progress);
            Measurement.noiseWarning(measurements).ifPresent(warnings::add);
            return measurements;
        }
    }

    private Path scratchParent(Target target, Path out) throws IOException {
        if (request.scratch().isPresent()) {
            return Files.createDirectories(request.scratch().get());
        }
        Path beside = target.world().isPresent()
                ? Folders.beside(request.world().orElseThrow(), target.world().get())
                : out;
        return Files.isWritable(beside) ? beside : out;
    }
}
