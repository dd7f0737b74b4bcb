package chunklab.cli;

import chunklab.bench.Pregenerator;
import chunklab.check.Registry;
import chunklab.disk.Disk;
import chunklab.exec.Threads;
import chunklab.generation.Scheduler;
import chunklab.grid.ChunkPos;
import chunklab.level.Failure;
import chunklab.level.Level;
import chunklab.level.LevelListener;
import chunklab.level.LevelOptions;
import chunklab.level.LevelStats;
import chunklab.pyramid.ChunkStatus;
import chunklab.pyramid.ChunkStep;
import chunklab.pyramid.Pyramids;
import chunklab.region.Compression;
import chunklab.region.DamagedChunkException;
import chunklab.region.StorageOptions;
import chunklab.region.WriteMode;
import chunklab.reports.text.Numbers;
import chunklab.sample.SampleGenerator;
import chunklab.store.WorldLock;
import chunklab.tune.Progress;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "generate",
        description = "Generates a square of sample terrain and saves it. Run it again to resume or to widen it.",
        footer = Subcommand.EXAMPLE + "generate sample-world --radius 16 --compression lz4")
final class GenerateCommand extends Subcommand {
    /** {@code keptAside} has a sentence for each damaged chunk that was generated again. */
    record Output(long chunks, long newChunks, double seconds, double loadsPerChunk, List<String> keptAside) {}

    private static final int MOST_IN_FLIGHT = 200;
    private static final int MOST_WAITING_TO_BE_SAVED = 600;
    private static final Duration TICK = Duration.ofMillis(20);

    @Parameters(paramLabel = "DIR", description = "A new or empty folder, or one that this command has made.")
    private Path folder;

    @Option(names = "--radius", paramLabel = "R", required = true, description = "In chunks, around 0,0.")
    private int radius;

    @Option(names = "--seed", paramLabel = "S", description = "Default: the folder's, or 0.")
    private @Nullable Long seed;

    @Option(names = "--workers", paramLabel = "N", description = "Default: one for each core.")
    private int workers = Runtime.getRuntime().availableProcessors();

    @Option(names = "--game", paramLabel = "G", description = "26.3 or 1.21. Default: the folder's, or 26.3.")
    private @Nullable Pyramids game;

    @Option(names = "--scheduler", paramLabel = "S", description = "lane or area. Default: area.")
    private Scheduler.Factory scheduler = Scheduler.AREA;

    @Option(names = "--compression", paramLabel = "C", description = "deflate, lz4 or none. Default: deflate.")
    private Compression compression = Compression.DEFLATE;

    @Option(names = "--writes", paramLabel = "W", description = "sync, unsynced or batched. Default: batched.")
    private WriteMode writes = WriteMode.BATCHED;

    @Override
    int run(Progress progress) throws IOException {
        Arguments.inRange("--radius", radius, 0, 100_000);
        Arguments.inRange("--workers", workers, 1, 1024);
        SampleWorld.checkOurs(folder);
        Disk.real().createDirectoriesDurably(folder);
        long start = System.nanoTime();
        long total = (2L * radius + 1) * (2L * radius + 1);
        LoadsAndSteps counts = new LoadsAndSteps();
        try (WorldLock lock = WorldLock.acquire(folder);
                Threads threads = Threads.real(workers)) {
            SampleWorld world = SampleWorld.open(folder, seed, game);
            LevelOptions options = LevelOptions.of(new SampleGenerator(world.seed()))
                    .pyramids(Registry.pyramids(world.game()))
                    .scheduler(scheduler)
                    .storage(StorageOptions.defaults().with(compression).with(writes))
                    .threads(threads)
                    .listener(counts);
            try (Level level = Level.open(folder.resolve("dimensions/minecraft/overworld"), options)) {
                pregenerate(level, counts, done -> progress.show("Generating", done, total));
            }
        }
        double seconds = (System.nanoTime() - start) / 1e9;
        if (json) {
            printJson(new Output(
                    total, counts.generated.sum(), seconds, counts.loads.doubleValue() / total, counts.keptAside));
            return Main.OK;
        }
        print(Numbers.count(total, "chunk") + " FULL and saved, " + Numbers.count(counts.generated.sum())
                + " of them new, in " + Numbers.duration(seconds) + "; "
                + Numbers.number(counts.loads.doubleValue() / total) + " loads for each.");
        return Main.OK;
    }

    private void pregenerate(Level level, LoadsAndSteps counts, LongConsumer onProgress) throws IOException {
        Pregenerator pregenerator = new Pregenerator(level, Pregenerator.regions(-radius, radius), MOST_IN_FLIGHT);
        CompletableFuture<Void> done = pregenerator.start();
        while (!done.isDone()) {
            level.idle(TICK);
            level.tick();
            if (counts.fatal != null) {
                throw new IOException(counts.fatal.toString(), counts.fatal.cause());
            }
            LevelStats stats = level.stats();
            pregenerator.setPaused(stats.chunkWritesInFlight() > MOST_WAITING_TO_BE_SAVED);
            onProgress.accept(pregenerator.finished());
        }
        level.await(done);
    }

    private final class LoadsAndSteps implements LevelListener {
        final LongAdder loads = new LongAdder();
        final LongAdder generated = new LongAdder();
        final List<String> keptAside = new ArrayList<>();

        @Nullable
        Failure fatal;

        @Override
        public void onStep(ChunkPos chunk, ChunkStep step, boolean generating) {
            loads.add(step.status() == ChunkStatus.EMPTY ? 1 : 0);
            generated.add(generating && step.status() == ChunkStatus.FULL ? 1 : 0);
        }

        @Override
        public void onFailure(Failure failure) {
            if (failure.cause() instanceof DamagedChunkException damage) {
                if (json) {
                    keptAside.add(String.valueOf(damage.getMessage()));
                } else {
                    print("Kept aside and generated again: " + damage.getMessage());
                }
            } else if (fatal == null) {
                fatal = failure;
            }
        }
    }
}
