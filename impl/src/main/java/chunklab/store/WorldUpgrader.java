package chunklab.store;

import chunklab.disk.Disk;
import chunklab.disk.SoleWriter;
import chunklab.exec.Futures;
import chunklab.exec.InOrder;
import chunklab.exec.Threads;
import chunklab.region.Compression;
import chunklab.region.StorageOptions;
import chunklab.store.RegionUpgrader.Sizing;
import java.io.IOException;
import java.nio.file.FileStore;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * The offline upgrader: it passes every chunk of a world through a hook, changes its compression, and compacts files.
 * It reads the whole world before it writes anything, so that a refusal leaves the world as it was. A region that
 * changes is always written afresh and renamed into place, so a crash or a full disk leaves every chunk readable, and
 * a second run finishes the job. A region is not touched if it has damage, if it holds whole records that no entry lists
 * (unless the options drop them), or if its game could not read the result.
 */
public final class WorldUpgrader {
    /** Hears of each region that has been read or written, on the thread that called the upgrader. */
    public interface Progress {
        void onRegion(boolean writing, int done, int total);
    }

    private final WorldFolder world;
    private final UpgradeOptions options;
    private final Threads threads;
    private final Progress progress;

    public WorldUpgrader(WorldFolder world, UpgradeOptions options, Threads threads, Progress progress) {
        this.world = world;
        this.options = options;
        this.threads = threads;
        this.progress = progress;
    }

    /** Only reads, and takes no lock. Throws where {@link #run} would refuse, except for a world in use. */
    public List<RegionPlan> plan() throws IOException {
        return plan(regionUpgrader(), Sizing.EXACT, FileStore::getUsableSpace);
    }

    private RegionUpgrader regionUpgrader() throws IOException {
        return new RegionUpgrader(options, StorageOptions.defaults(), world.sidecars());
    }

    private List<RegionPlan> plan(RegionUpgrader regions, Sizing sizes, Futures.IOFunction<FileStore, Long> freeBytes)
            throws IOException {
        Optional<Compression> compression = options.compression();
        OptionalInt lastSaved = world.dataVersion();
        if (lastSaved.isPresent()) {
            UpgradeChecks.gameCanRead(compression, lastSaved.getAsInt());
        }
        List<RegionPlan> plans =
                forEach(world.files(), false, file -> UpgradeChecks.sparingLinks(regions.plan(file, lastSaved, sizes)));
        if (lastSaved.isEmpty() && plans.stream().anyMatch(plan -> plan.chunks() > 0)) {
            UpgradeChecks.gameCanRead(
                    compression,
                    plans.stream().mapToInt(RegionPlan::dataVersion).max().orElse(0));
        }
        UpgradeChecks.canBeWritten(plans, threads.workerCount(), freeBytes);
        return plans;
    }

    /**
     * Is the world's one writer throughout, and returns the plan that it has carried out.
     *
     * @throws chunklab.disk.InUseException if the world has another writer, even one that takes no lock
     */
    public List<RegionPlan> run() throws IOException {
        return run(FileStore::getUsableSpace);
    }

    List<RegionPlan> run(Futures.IOFunction<FileStore, Long> freeBytes) throws IOException {
        try (SoleWriter writer = new SoleWriter(Disk.real())) {
            writer.claimFolders(world.stores().stream().map(StoreFolder::path).toList());
            writer.lockWholeWorlds(world.roots());
            return planAndRewrite(writer, freeBytes);
        }
    }

    /** Compressing is most of the work, so the plan does none unless room is short: a guess is no ground to refuse. */
    private List<RegionPlan> planAndRewrite(SoleWriter writer, Futures.IOFunction<FileStore, Long> freeBytes)
            throws IOException {
        RegionUpgrader regions = regionUpgrader();
        List<RegionPlan> plans;
        try {
            plans = plan(regions, Sizing.GENEROUS, freeBytes);
        } catch (UpgradeChecks.NoRoomException byAGuess) {
            plans = plan(regions, Sizing.EXACT, freeBytes);
        }
        Iterator<Long> newSizes = rewrite(regions, plans, writer).iterator();
        List<RegionPlan> done = new ArrayList<>();
        for (RegionPlan plan : plans) {
            done.add(plan.rewrite() ? plan.withBytesAfter(newSizes.next()) : plan);
        }
        return done;
    }

    private List<Long> rewrite(RegionUpgrader regions, List<RegionPlan> plans, SoleWriter writer) throws IOException {
        return forEach(
                plans.stream().filter(RegionPlan::rewrite).map(RegionPlan::file).toList(), true, file -> {
                    try {
                        return regions.rewrite(file, writer);
                    } catch (IOException failure) {
                        String reason = Disk.reason(failure).replace(file + ": ", "");
                        throw new IOException(
                                file + ": " + reason + "; no chunk is lost, so mend that and run it again", failure);
                    }
                });
    }

    private <T> List<T> forEach(List<Path> files, boolean writing, Futures.IOFunction<Path, T> work)
            throws IOException {
        List<T> results = new ArrayList<>();
        InOrder.run(threads, files, work, (file, result, done) -> {
            results.add(result);
            progress.onRegion(writing, done, files.size());
        });
        return results;
    }
}
