package chunklab.generation;

import static org.assertj.core.api.Assertions.assertThat;

import chunklab.byo.SmallPyramids;
import chunklab.chunk.BlockState;
import chunklab.chunk.ChunkAccess;
import chunklab.chunk.ChunkSnapshot;
import chunklab.chunk.ChunkView;
import chunklab.chunk.LightKind;
import chunklab.chunk.WorldHeight;
import chunklab.exec.Futures;
import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.pyramid.ChunkLevel;
import chunklab.pyramid.ChunkStatus;
import chunklab.pyramid.ChunkStep;
import chunklab.pyramid.HeightmapKind;
import chunklab.pyramid.Pyramids;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;

/** The pipeline alone, with every walk and step queued here, so that a test sees the order of things. */
class RequestTest implements GeneratingChunkMap, Scheduler {
    private static final ChunkPos ORIGIN = new ChunkPos(0, 0);
    private static final Pyramids PYRAMIDS = SmallPyramids.PYRAMIDS;

    private final Map<Long, GenerationChunkHolder> holders = new HashMap<>();
    private final Map<ChunkPos, ChunkStatus> onDisk = new HashMap<>();
    private final Queue<Runnable> queue = new ArrayDeque<>();
    private final List<String> log = new ArrayList<>();
    private ChunkGenerator generator = ChunkGenerator.VOID;
    private final ChunkPipeline pipeline =
            new ChunkPipeline(PYRAMIDS, region -> generator.run(region), this, queue::add, this);

    private CompletableFuture<Boolean> request(ChunkStatus status) {
        CompletableFuture<Boolean> request = pipeline.request(holderAt(0), status);
        pipeline.runGenerationTasks();
        return request;
    }

    private void runUntil(BooleanSupplier done) {
        while (!done.getAsBoolean()) {
            queue.remove().run();
        }
    }

    private void setLevel(ChunkPos chunk, int level) {
        holderAt(chunk.key()).setLevel(level);
        pipeline.onLevelChange(holderAt(chunk.key()));
    }

    @Test
    void aRequestIsAnsweredWhenItsStatusIsReachedAndNotWhenTheTaskEnds() {
        CompletableFuture<Boolean> full = request(ChunkStatus.FULL);
        for (ChunkStatus status : List.of(ChunkStatus.STRUCTURE_STARTS, ChunkStatus.BIOMES)) {
            CompletableFuture<Boolean> early = request(status);
            CompletableFuture<Boolean> later = request(ChunkStatus.TERRAIN);
            runUntil(early::isDone);
            assertThat(request(status)).isCompletedWithValue(true);
            assertThat(List.of(later, full)).noneMatch(CompletableFuture::isDone);
        }
        runUntil(request(ChunkStatus.TERRAIN)::isDone);
        assertThat(full).isNotDone();
        assertThat(pipeline.liveTasks()).isEqualTo(1);
    }

    @Test
    void aHigherRequestCancelsTheTaskForALowerOneAndBothAreAnswered() {
        CompletableFuture<Boolean> low = request(ChunkStatus.BIOMES);
        CompletableFuture<Boolean> high = request(ChunkStatus.FULL);
        assertThat(pipeline.liveTasks()).isEqualTo(2);
        queue.remove().run();
        assertThat(log).noneMatch(line -> line.contains("EMPTY"));
        runUntil(queue::isEmpty);
        assertThat(List.of(low.join(), high.join(), pipeline.runGenerationTasks()))
                .containsExactly(true, true, false);
    }

    @Test
    void aFallingCeilingAnswersAtOnceAndStartsNoMoreStepsWhileARisingOneChangesNothing() {
        CompletableFuture<Boolean> full = request(ChunkStatus.FULL);
        setLevel(ORIGIN, 20);
        assertThat(pipeline.runGenerationTasks()).isFalse();
        setLevel(ORIGIN.offset(1, 0), 20);
        setLevel(ORIGIN, ChunkLevel.FULL + 1);
        assertThat(full).isCompletedWithValue(false);
        runUntil(queue::isEmpty);
        assertThat(log).containsExactly("walk (0, 0)", "level (0, 0) 20", "level (0, 0) 34");
    }

    @Test
    void aChunkIsReadyForSavingOnlyOnceItsClaimsAndEveryOtherDependencyHaveEnded() {
        GenerationChunkHolder rim = holderAt(ChunkPos.key(4, 4));
        CompletableFuture<Void> other = new CompletableFuture<>();
        CompletableFuture<Boolean> full = request(ChunkStatus.FULL);
        assertThat(rim.saveSync()).isNotDone();
        rim.addSaveDependency(other);
        other.complete(null);
        assertThat(rim.saveSync()).isNotDone();
        runUntil(queue::isEmpty);
        assertThat(List.of(full, rim.saveSync())).allMatch(CompletableFuture::isDone);
        assertThat(holderAt(0).chunk().setBlock(0, 0, 0, BlockState.of("minecraft:stone")))
                .isFalse();
        log.clear();
        setLevel(ORIGIN, 20);
        assertThat(log).isEmpty();
    }

    @Test
    void tasksAreSubmittedNearestFirst() {
        for (int x = 0; x < 3; x++) {
            setLevel(new ChunkPos(x, 0), 30 - x);
            var unused = pipeline.request(holderAt(ChunkPos.key(x, 0)), ChunkStatus.FULL);
        }
        assertThat(pipeline.runGenerationTasks()).isTrue();
        assertThat(log).containsExactly("walk (2, 0)", "walk (1, 0)", "walk (0, 0)");
    }

    @Test
    void aNeighbourThatMayNotGoFarEnoughEndsTheTaskBeforeItsLayerAndItIsTriedAgain() {
        holderAt(ChunkPos.key(-1, -1)).setLevel(PYRAMIDS.levels().maxLevel());
        CompletableFuture<Boolean> full = request(ChunkStatus.FULL);
        runUntil(queue::isEmpty);
        assertThat(log).noneMatch(line -> line.contains("BIOMES"));
        holderAt(ChunkPos.key(-1, -1)).setLevel(ChunkLevel.FULL);
        pipeline.runGenerationTasks();
        runUntil(queue::isEmpty);
        assertThat(full).isCompletedWithValue(true);
    }

    @Test
    void aFinishedChunkWhoseNeighbourIsMissingHasItGeneratedWithItsWholeSurroundings() {
        ORIGIN.square(1).forEach(chunk -> onDisk.put(chunk, ChunkStatus.FULL));
        onDisk.remove(new ChunkPos(1, 1));
        runUntil(request(ChunkStatus.FULL)::isDone);
        assertThat(log).contains("FEATURES (1, 1)", "TERRAIN (2, 2)").doesNotContain("FEATURES (0, 0)");
    }

    @Test
    void whatAStepWritesIsWhatItsNeighboursReadLater() {
        byte[] light = new byte[2048];
        Arrays.fill(light, (byte) 0x77);
        List<Object> seen = new ArrayList<>();
        generator = region -> {
            ChunkPos at = region.centre();
            switch (region.step().status()) {
                case STRUCTURE_STARTS -> region.putStructureStart("start" + at, new CompoundTag());
                case STRUCTURE_REFERENCES ->
                    region.putStructureReferences(
                            String.join(
                                    "", region.structureStarts(at.offset(1, 0)).keySet()),
                            List.of(at));
                case BIOMES -> region.setBiome(16 * at.x(), 0, 16 * at.z(), "biome" + at);
                case TERRAIN -> region.setBlock(16 * at.x(), 9, 16 * at.z(), BlockState.of("minecraft:stone"));
                case LIGHT -> region.setLight(LightKind.SKY, 0, light);
                case FEATURES -> {
                    if (at.equals(ORIGIN)) {
                        seen.addAll(List.of(
                                region.minY(),
                                region.height(),
                                region.structureReferences(at),
                                region.biome(16, 0, -16),
                                region.heightAt(HeightmapKind.WORLD_SURFACE, 16, -16),
                                region.mayContain(16, 0, 0, block -> !block.isAir()),
                                region.mayContain(16, 32, 0, block -> !block.isAir())));
                    }
                }
                default -> {}
            }
        };
        runUntil(request(ChunkStatus.FULL)::isDone);
        assertThat(seen)
                .containsExactly(-64, 384, Map.of("start(1, 0)", List.of(ORIGIN)), "biome(1, -1)", 10, true, false);
        assertThat(holderAt(0).chunk().light(LightKind.SKY, 1, 1, 1)).hasValue(7);
    }

    @Override
    public GenerationChunkHolder holderAt(long chunkKey) {
        return holders.computeIfAbsent(chunkKey, key -> {
            GenerationChunkHolder holder = new GenerationChunkHolder(ChunkPos.ofKey(key), PYRAMIDS.levels());
            holder.setLevel(ChunkLevel.FULL);
            return holder;
        });
    }

    @Override
    public CompletableFuture<ChunkAccess> load(ChunkPos chunk) {
        log.add("EMPTY " + chunk);
        CompoundTag saved = new CompoundTag()
                .putString(
                        "Status", onDisk.getOrDefault(chunk, ChunkStatus.EMPTY).savedName());
        return Futures.call(queue::add, () -> ChunkSnapshot.parse(chunk, saved, WorldHeight.OVERWORLD));
    }

    @Override
    public void runWalk(Place chunk, Runnable walk) {
        log.add("walk " + chunk.pos());
        queue.add(walk);
    }

    @Override
    public void runStep(Step step) {
        queue.add(() -> step.body().accept(Integer.MAX_VALUE));
    }

    @Override
    public void onLevelChange(ChunkPos chunk, int level) {
        log.add("level " + chunk + " " + level);
    }

    @Override
    public void onStep(ChunkPos chunk, ChunkStep step, boolean generating) {
        if (generating) {
            log.add(step.status() + " " + chunk);
        }
    }

    @Override
    public void onStepFailed(ChunkPos chunk, ChunkStatus status, Throwable cause) {
        queue.add(() -> {
            throw new AssertionError(cause);
        });
    }

    @Override
    public void onFull(ChunkAccess chunk, boolean generated) {}

    @Override
    public void onStructureStarts(ChunkView chunk) {}

    @Override
    public void onWarning(String message) {}
}
