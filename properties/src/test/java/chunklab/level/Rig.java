package chunklab.level;

import chunklab.byo.SmallPyramids;
import chunklab.chunk.ChunkView;
import chunklab.generation.ChunkGenerator;
import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.Nbt;
import chunklab.pyramid.ChunkStatus;
import chunklab.pyramid.ChunkStep;
import chunklab.pyramid.FullChunkStatus;
import chunklab.region.RegionFile;
import chunklab.region.StorageOptions;
import chunklab.sim.DiskOperation.Fault;
import chunklab.sim.SimulatedDisk;
import chunklab.sim.VirtualCores;
import chunklab.ticket.TicketType;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A level on virtual cores and a simulated disk, with a record of all that it reports. */
public final class Rig implements AutoCloseable, LevelListener {
    public static final Path FOLDER = Path.of("/world").toAbsolutePath();
    public static final ChunkPos ORIGIN = new ChunkPos(0, 0);

    public record Step(ChunkPos chunk, ChunkStatus status, boolean generating) {}

    public record Save(ChunkView chunk, SaveMoment moment) {}

    public final VirtualCores threads = new VirtualCores(3);
    public final SimulatedDisk disk = new SimulatedDisk();
    public final List<Step> steps = new ArrayList<>();
    public final List<Save> saves = new ArrayList<>();
    public final List<ChunkPos> unloads = new ArrayList<>();
    public final List<Failure> failures = new ArrayList<>();
    public final List<String> warnings = new ArrayList<>();
    public final List<String> statusChanges = new ArrayList<>();

    /** These may be changed at any time. */
    public ChunkGenerator generator = ChunkGenerator.VOID;

    public Consumer<Step> onStep = step -> {};
    public Level level;

    private final LevelOptions options;

    public Rig() {
        this(options -> options);
    }

    /** The small pyramids unless {@code change} says otherwise. */
    public Rig(UnaryOperator<LevelOptions> change) {
        this.options = change.apply(LevelOptions.of(region -> generator.run(region))
                .pyramids(SmallPyramids.PYRAMIDS)
                .threads(threads)
                .storage(StorageOptions.defaults().with(disk))
                .listener(this));
        this.level = Level.open(FOLDER, options);
    }

    /** Closes the level, does something to its files, and opens it again with a clean record. */
    public void restart(Offline offline) throws IOException {
        level.close();
        offline.run();
        Stream.of(steps, saves, unloads, failures, statusChanges).forEach(List::clear);
        level = Level.open(FOLDER, options);
    }

    public void restart() throws IOException {
        restart(() -> {});
    }

    public interface Offline {
        void run() throws IOException;
    }

    /** Runs all the work that there is, without a tick. */
    public void settle() {
        level.idle(Duration.ofSeconds(1));
    }

    public void ticks(int count) {
        for (int tick = 0; tick < count; tick++) {
            level.tick();
            level.idle(Duration.ofMillis(50));
        }
    }

    public void force(ChunkPos chunk, int ticketLevel) {
        level.addTicket(TicketType.FORCED, chunk, ticketLevel);
        settle();
    }

    public void fail(String folder, Fault fault) {
        disk.watchedBy(operation -> operation.path().startsWith(FOLDER.resolve(folder)) ? fault : Fault.NONE);
    }

    public Optional<CompoundTag> onDisk(String store, ChunkPos chunk) throws IOException {
        try (RegionFile file = RegionFile.open(
                fileOf(store, chunk), StorageOptions.defaults().with(new SimulatedDisk(disk.state())))) {
            Optional<byte[]> nbt = file.read(chunk);
            return nbt.isEmpty() ? Optional.empty() : Optional.of(Nbt.read(nbt.get()));
        }
    }

    public void putOnDisk(String store, ChunkPos chunk, byte[] nbt) throws IOException {
        try (RegionFile file =
                RegionFile.open(fileOf(store, chunk), StorageOptions.defaults().with(disk))) {
            file.write(chunk, nbt);
        }
    }

    private static Path fileOf(String store, ChunkPos chunk) {
        return FOLDER.resolve(store).resolve(chunk.region().fileName());
    }

    public long count(SaveMoment moment) {
        return saves.stream().filter(save -> save.moment() == moment).count();
    }

    @Override
    public void onStep(ChunkPos chunk, ChunkStep step, boolean generating) {
        steps.add(new Step(chunk, step.status(), generating));
        onStep.accept(steps.get(steps.size() - 1));
    }

    @Override
    public void onSave(ChunkView chunk, SaveMoment moment) {
        saves.add(new Save(chunk, moment));
    }

    @Override
    public void onUnload(ChunkPos chunk) {
        unloads.add(chunk);
    }

    @Override
    public void onFailure(Failure failure) {
        failures.add(failure);
    }

    @Override
    public void onWarning(String message) {
        warnings.add(message);
    }

    @Override
    public void onFullStatusChange(ChunkPos chunk, FullChunkStatus status) {
        statusChanges.add(chunk + " " + status);
    }

    @Override
    public void close() {
        threads.close();
    }
}
