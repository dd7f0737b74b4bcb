package chunklab.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import chunklab.chunk.BlockState;
import chunklab.disk.Disk;
import chunklab.disk.InUseException;
import chunklab.disk.SoleWriter;
import chunklab.generation.ChunkGenerator;
import chunklab.grid.ChunkPos;
import chunklab.harness.Jvm;
import chunklab.level.Failure;
import chunklab.level.Level;
import chunklab.level.LevelListener;
import chunklab.level.LevelOptions;
import chunklab.nbt.CompoundTag;
import chunklab.region.RegionFile;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WorldLockTest {
    private static Process rival;

    @TempDir
    Path world;

    /** Another process. For each folder that it is told, it lets go of the last one and says whether it got this one. */
    public static final class Rival {
        public static void main(String[] arguments) throws IOException {
            BufferedReader folders = new BufferedReader(new InputStreamReader(System.in, UTF_8));
            Closeable held = () -> {};
            for (String folder = folders.readLine(); folder != null; folder = folders.readLine()) {
                held.close();
                try {
                    held = WorldLock.acquire(Path.of(folder));
                    System.out.println(true);
                } catch (IOException refused) {
                    System.out.println(false);
                }
            }
        }

        private Rival() {}
    }

    @BeforeAll
    static void startRival() throws IOException {
        rival = new ProcessBuilder(Jvm.running(Rival.class)).start();
    }

    @AfterAll
    static void stopRival() throws InterruptedException {
        rival.destroyForcibly().waitFor();
    }

    private static void tellRival(Path folder) throws IOException {
        rival.outputWriter(UTF_8).append(folder + "\n").flush();
    }

    private static boolean rivalGotIt() throws IOException {
        return Boolean.parseBoolean(rival.inputReader(UTF_8).readLine());
    }

    private static boolean rivalGets(Path folder) throws IOException {
        tellRival(folder);
        return rivalGotIt();
    }

    private Closeable share() throws IOException {
        SoleWriter writer = new SoleWriter(Disk.real());
        writer.lockWorld(world);
        return writer;
    }

    @Test
    void aWorldIsAcquiredOnceAtATime() throws IOException {
        try (WorldLock first = WorldLock.acquire(world)) {
            assertThatThrownBy(() -> WorldLock.acquire(world)).hasMessageContaining("in use");
            assertThat(rivalGets(world)).isFalse();
        }
        assertThat(rivalGets(world)).isTrue();
        assertThatThrownBy(() -> WorldLock.acquire(world)).hasMessageContaining("in use");
        assertThatThrownBy(() -> share()).hasMessageContaining("in use");
    }

    @Test
    void theLockGoesWithTheLastHolderEvenOnAnInterruptedThread() throws IOException {
        Thread.currentThread().interrupt();
        List<Closeable> holders = List.of(share(), WorldLock.acquire(world), share());
        assertThat(Thread.interrupted()).isTrue();
        for (Closeable holder : holders) {
            assertThat(rivalGets(world)).isFalse();
            holder.close();
            holder.close();
        }
        assertThat(rivalGets(world)).isTrue();
    }

    @Test
    void aLockThatTheProgramTookItselfIsSharedAndNeverDropped() throws IOException {
        try (FileChannel own = FileChannel.open(world.resolve("session.lock"), CREATE, WRITE)) {
            own.lock();
            share().close();
            assertThatThrownBy(() -> WorldLock.acquire(world)).hasMessageContaining("in use");
            assertThat(rivalGets(world)).isFalse();
        }
        try (WorldLock ours = WorldLock.acquire(world)) {
            assertThat(rivalGets(world)).isFalse();
        }
    }

    /** On Linux and macOS the copy drops the lock. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    @DisabledOnOs(OS.WINDOWS)
    void afterAProgramHasCopiedItsOwnWorldThereIsStillOnlyOneWriter(boolean rivalComesFirst) throws IOException {
        WorldLock.acquire(world).close();
        try (RegionFile file = RegionFile.open(world.resolve("region/r.0.0.mca"))) {
            file.write(new ChunkPos(0, 0), new byte[1]);
            Files.readAllBytes(world.resolve("session.lock"));
            if (rivalComesFirst) {
                assertThat(rivalGets(world)).isTrue();
                assertThatThrownBy(() -> file.write(new ChunkPos(1, 0), new byte[1]))
                        .isInstanceOf(InUseException.class);
            } else {
                file.write(new ChunkPos(1, 0), new byte[1]);
                assertThat(rivalGets(world)).isFalse();
            }
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    @DisabledOnOs(OS.WINDOWS)
    void aLevelThatARivalHasOvertakenSavesNothingEvenAfterTheRivalHasGone(boolean savedData, @TempDir Path elsewhere)
            throws IOException {
        Level level = openQuietly();
        Files.readAllBytes(world.resolve("session.lock"));
        assertThat(rivalGets(world)).isTrue();
        if (savedData) {
            level.savedData().put("test:stale", new CompoundTag());
        } else {
            level.setBlock(0, 0, 0, BlockState.of("test:stale"));
        }
        assertThatThrownBy(level::flush).hasRootCauseInstanceOf(InUseException.class);
        assertThat(rivalGets(elsewhere)).isTrue();
        assertThatThrownBy(level::close).hasRootCauseInstanceOf(InUseException.class);
        try (Stream<Path> files = Files.walk(world)) {
            assertThat(files.filter(Files::isRegularFile))
                    .allMatch(file -> file.toFile().length() == 0);
        }
        WorldLock.acquire(world).close();
    }

    /** The other program comes and goes between two calls, so no lock and no open file gives it away. */
    @ParameterizedTest
    @ValueSource(strings = {"is new", "was only read", "was written"})
    void aLevelNeverSavesOverARegionThatAnotherProgramHasWrittenMeanwhile(String region) throws IOException {
        Path file = world.resolve("region/r.0.0.mca");
        byte[] theirs = new RawRegion().freeSectors(1).add(new ChunkPos(16, 16)).file();
        if (!region.equals("is new")) {
            new RawRegion().add(new ChunkPos(0, 0)).writeTo(world.resolve("region"));
        }
        Level level = openQuietly();
        if (region.equals("was written")) {
            level.setBlock(256, 0, 256, BlockState.of("test:early"));
            level.flush();
        }
        level.setBlock(256, 0, 256, BlockState.of("test:stale"));
        Files.createDirectories(file.getParent());
        Files.write(file, theirs);
        assertThatThrownBy(level::flush).hasRootCauseInstanceOf(InUseException.class);
        assertThatThrownBy(level::close).hasRootCauseInstanceOf(InUseException.class);
        assertThat(file).hasBinaryContent(theirs);
    }

    private Level openQuietly() {
        return Level.open(world, LevelOptions.of(ChunkGenerator.VOID).listener(new LevelListener() {
            @Override
            public void onFailure(Failure failure) {}
        }));
    }

    @Test
    void aProcessThatOpenedTheFileBeforeWeLetGoStillKeepsOthersOut() throws IOException {
        WorldLock first = WorldLock.acquire(world);
        try (FileChannel game = FileChannel.open(world.resolve("session.lock"), WRITE)) {
            first.close();
            game.lock();
            assertThat(rivalGets(world)).isFalse();
        }
    }

    @Test
    void ofTwoProcessesThatRaceForANewFolderExactlyOneWins() throws IOException {
        for (int race = 0; race < 200; race++) {
            Path folder = Files.createDirectory(world.resolve("w" + race));
            tellRival(folder);
            WorldLock ours;
            try {
                ours = WorldLock.acquire(folder);
            } catch (IOException refused) {
                ours = null;
            }
            try (WorldLock held = ours) {
                assertThat(rivalGotIt()).isEqualTo(held == null);
            }
            assertThat(folder.toFile().list()).containsExactly("session.lock");
        }
    }

    @Test
    void aLockFileThatRootMakesBelongsToTheWorldsOwner() throws IOException {
        assumeTrue(System.getProperty("user.name").equals("root"), "only root may give a file to another user");
        Files.setAttribute(world, "unix:uid", 4321);
        Files.setAttribute(world, "unix:gid", 8765);
        Files.setPosixFilePermissions(world, PosixFilePermissions.fromString("rwxrwx---"));
        try (WorldLock held = WorldLock.acquire(world)) {
            Path file = world.resolve("session.lock");
            assertThat(Files.getAttribute(file, "unix:uid")).isEqualTo(4321);
            assertThat(Files.getAttribute(file, "unix:gid")).isEqualTo(8765);
            assertThat(Files.getPosixFilePermissions(file)).isEqualTo(PosixFilePermissions.fromString("rw-rw----"));
        }
    }
}
