package chunklab.bench;

import static org.assertj.core.api.Assertions.assertThat;

import chunklab.grid.ChunkPos;
import chunklab.level.ChunkState;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** A benchmark that finds nothing to do still prints a figure, so its starting point is checked here. */
class LevelWorkTest {
    private final LevelWork work = new LevelWork();

    @Test
    void eachLoadStartsWithNothingLoaded() throws IOException {
        LevelWork.Unloaded world = new LevelWork.Unloaded();
        world.generate();
        try {
            ChunkPos loaded = work.load(world, new Latency()).pos();
            assertThat(world.level.stateOf(loaded)).isPresent();
            world.unload();
            assertThat(world.level.stateOf(loaded)).isEmpty();
        } finally {
            world.delete();
        }
    }

    @Test
    void eachSaveCopiesEveryChunk() throws IOException {
        LevelWork.Edited world = new LevelWork.Edited();
        world.generate();
        try {
            for (int round = 0; round < 2; round++) {
                world.edit();
                assertThat(unsaved(world)).isEqualTo(LevelWork.CHUNKS.size());
                work.saveOnServerThread(world);
                assertThat(unsaved(world)).isZero();
            }
        } finally {
            world.delete();
        }
    }

    private static long unsaved(LevelWork.World world) {
        return LevelWork.CHUNKS.stream()
                .flatMap(chunk -> world.level.stateOf(chunk).stream())
                .filter(ChunkState::unsaved)
                .count();
    }
}
