package chunklab.check;

import chunklab.chunk.ChunkAccess;
import chunklab.chunk.ChunkSnapshot;
import chunklab.generation.Scheduler;
import chunklab.grid.ChunkPos;
import chunklab.level.Failure;
import chunklab.level.Level;
import chunklab.level.LevelListener;
import chunklab.level.LevelOptions;
import chunklab.nbt.CompoundTag;
import chunklab.pyramid.ChunkLevel;
import chunklab.pyramid.Pyramids;
import chunklab.region.StorageOptions;
import chunklab.sample.SampleGenerator;
import chunklab.sim.SimulatedDisk;
import chunklab.sim.VirtualCores;
import chunklab.ticket.TicketType;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;

/** The sample generator's world, as one scheduler makes it under one workload's timings. */
final class SampleRun {
    private record Reference(List<Object> key, Map<ChunkPos, CompoundTag> world) {}

    /** To shrink a failure, or to judge the next scheduler, needs the same one again. */
    private static volatile Reference last = new Reference(List.of(), Map.of());

    private SampleRun() {}

    static Map<ChunkPos, CompoundTag> withOneLane(Pyramids pyramids, long seed, List<ChunkPos> chunks) {
        Reference reference = last;
        List<Object> key = List.of(pyramids, seed, chunks);
        if (!reference.key.equals(key)) {
            reference = new Reference(
                    key, chunks(Scheduler.LANE, pyramids, new Workload(1, List.of(), List.of()), seed, chunks));
            last = reference;
        }
        return reference.world;
    }

    static Map<ChunkPos, CompoundTag> chunks(
            Scheduler.Factory scheduler, Pyramids pyramids, Workload workload, long seed, List<ChunkPos> chunks) {
        try (VirtualCores threads = new VirtualCores(workload.workers(), workload.delayNanos())) {
            SampleGenerator sample = new SampleGenerator(seed);
            LongSupplier costs = workload.delayNanos();
            List<String> trespasses = new ArrayList<>();
            LevelOptions options = LevelOptions.of(region -> {
                        threads.spend(costs.getAsLong());
                        sample.run(region);
                    })
                    .pyramids(pyramids)
                    .scheduler(scheduler)
                    .threads(threads)
                    .listener(new LevelListener() {
                        @Override
                        public void onWarning(String message) {
                            trespasses.add(message);
                        }

                        @Override
                        public void onFailure(Failure failure) {
                            // It fails the request as well, which is where it is reported.
                        }
                    })
                    .storage(StorageOptions.defaults().with(new SimulatedDisk()));
            Level level = Level.open(Path.of("/world").toAbsolutePath(), options);
            for (ChunkPos chunk : chunks) {
                level.addTicket(TicketType.FORCED, chunk, ChunkLevel.FULL);
                level.idle(Duration.ofNanos(100 * costs.getAsLong()));
            }
            Map<ChunkPos, CompoundTag> world = new HashMap<>();
            for (ChunkPos chunk : chunks) {
                world.put(chunk, new ChunkSnapshot((ChunkAccess) level.getChunk(chunk)).toTag());
            }
            Breach.unless(trespasses.isEmpty(), Guarantee.RESERVATIONS_SUFFICE, () -> trespasses.get(0));
            return world;
        } catch (IOException failure) {
            throw new Breach(Guarantee.THE_WORLD_IS_THE_SAME, String.valueOf(failure.getMessage()));
        }
    }
}
