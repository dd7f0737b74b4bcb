package chunklab.store;

import chunklab.disk.Disk;
import chunklab.disk.SoleWriter;
import chunklab.exec.Futures;
import chunklab.exec.InOrder;
import chunklab.exec.Threads;
import chunklab.region.StorageOptions;
import chunklab.store.RegionUpgrader.Sizing;
import java.io.IOException;
import java.nio.file.FileStore;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;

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

    private List<RegionPlan> plan(RegionUpgrader regions, Sizing sizing, Futures.IOFunction<FileStore, Long> freeBytes)
            throws IOException {
        OptionalInt lastSaved = world.dataVersion();
        UpgradeChecks.gameCanRead(options.compression(), lastSaved);
        List<RegionPlan> plans = forEach(world.files(), false, file -> regions.plan(file, lastSaved, sizing));
        if (lastSaved.isEmpty()) {
            Stream<RegionPlan> withChunks = plans.stream().filter(plan -> plan.chunks() > 0);
            UpgradeChecks.gameCanRead(
                    options.compression(),
                    withChunks.mapToInt(RegionPlan::dataVersion).max());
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
            RegionUpgrader regions = regionUpgrader();
            List<RegionPlan> plans;
            // Compressing is most of the work, so sizes are guessed. A refusal for lack of room needs exact ones.
            try {
                plans = plan(regions, Sizing.GENEROUS, freeBytes);
            } catch (UpgradeChecks.NoRoomException byAGuess) {
                plans = plan(regions, Sizing.EXACT, freeBytes);
            }
            List<RegionPlan> changing =
                    plans.stream().filter(RegionPlan::rewrite).toList();
            Iterator<RegionPlan> done = forEach(changing, true, plan -> rewrite(regions, plan, writer))
                    .iterator();
            return plans.stream()
                    .map(plan -> plan.rewrite() ? done.next() : plan)
                    .toList();
        }
    }

    private static RegionPlan rewrite(RegionUpgrader regions, RegionPlan plan, SoleWriter writer) throws IOException {
        try {
            return regions.rewrite(plan, writer);
        } catch (IOException failure) {
            String reason = plan.file() + ": " + Disk.reason(failure).replace(plan.file() + ": ", "");
            throw new IOException(reason + "; no chunk is lost, so mend that and run it again", failure);
        }
    }

    private <T> List<RegionPlan> forEach(List<T> regions, boolean writing, Futures.IOFunction<T, RegionPlan> work)
            throws IOException {
        List<RegionPlan> results = new ArrayList<>();
        InOrder.run(threads, regions, work, (region, result, done) -> {
            results.add(result);
            progress.onRegion(writing, done, regions.size());
        });
        return results;
    }
}
