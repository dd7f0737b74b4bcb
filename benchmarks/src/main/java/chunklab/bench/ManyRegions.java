package chunklab.bench;

import chunklab.exec.Threads;
import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.Nbt;
import chunklab.region.RegionFile;
import chunklab.store.RegionPlan;
import chunklab.store.UpgradeOptions;
import chunklab.store.WorldUpgrader;
import chunklab.worlds.find.Worlds;
import chunklab.worlds.repair.RepairOptions;
import chunklab.worlds.repair.RepairReport;
import chunklab.worlds.repair.WorldRepair;
import chunklab.worlds.survey.WorldSurvey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** What does each world tool spend on a region that holds next to nothing? {@link #inspect} is the control. */
@OperationsPerInvocation(ManyRegions.REGIONS)
public class ManyRegions extends Defaults {
    static final int REGIONS = 8000;

    private Scratch scratch;

    /** Each file is compact, so that the dry run must compare all of it. Its one chunk names no position. */
    @Setup
    public void setUp() throws IOException {
        scratch = Scratch.create();
        Path first = scratch.folder().resolve("region/r.0.0.mca");
        try (RegionFile file = RegionFile.open(first)) {
            file.write(new ChunkPos(0, 0), Nbt.write(new CompoundTag().putString("Status", "minecraft:full")));
        }
        for (int index = 1; index < REGIONS; index++) {
            Files.copy(first, first.resolveSibling("r." + index % 100 + "." + index / 100 + ".mca"));
        }
    }

    @Benchmark
    public WorldSurvey inspect() throws IOException {
        return WorldSurvey.of(scratch.folder());
    }

    @Benchmark
    public List<RegionPlan> optimizeDryRun() throws IOException {
        UpgradeOptions recreate = UpgradeOptions.defaults().withRecreate(true);
        try (Threads threads = Threads.real(Runtime.getRuntime().availableProcessors())) {
            return new WorldUpgrader(
                            Worlds.find(scratch.folder()).main(), recreate, threads, (writing, done, total) -> {})
                    .plan();
        }
    }

    @Benchmark
    public RepairReport repairDryRun() throws IOException {
        return WorldRepair.run(scratch.folder(), RepairOptions.defaults().withDryRun(true));
    }

    @TearDown
    public void tearDown() throws IOException {
        scratch.close();
    }
}
