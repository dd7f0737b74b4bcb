package chunklab.sharing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import chunklab.disk.Disk;
import chunklab.exec.Threads;
import chunklab.grid.ChunkPos;
import chunklab.grid.RegionPos;
import chunklab.region.Compression;
import chunklab.region.Payload;
import chunklab.region.RegionFile;
import chunklab.region.StorageOptions;
import chunklab.region.WriteMode;
import chunklab.sharing.OtherProgram.Order;
import chunklab.store.IOWorker;
import chunklab.store.UpgradeOptions;
import chunklab.store.WorldFolder;
import chunklab.store.WorldLock;
import chunklab.store.WorldUpgrader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Writers that meet on the real disk: in one process, in two, and beside a program that takes no lock. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "It makes links, and looks at other processes through /proc.")
class OneWriterTest {
    private static final ChunkPos A = new ChunkPos(1, 1);
    private static final ChunkPos B = new ChunkPos(3, 3);
    private static final List<Handle.Kind> WRITERS =
            List.of(Handle.Kind.REGION_FILE, Handle.Kind.STORE, Handle.Kind.LEVEL);

    private static OtherProgram other;

    private final Threads threads = Threads.real(1);
    private Path world;
    private Path file;

    @BeforeAll
    static void start() throws IOException {
        other = new OtherProgram();
    }

    @AfterAll
    static void stop() {
        other.close();
    }

    @BeforeEach
    void name(@TempDir Path folder) {
        world = folder.resolve("world");
        file = world.resolve("region/r.0.0.mca");
    }

    @AfterEach
    void letGo() throws IOException {
        threads.close();
        other.does(Order.LET_GO, world);
    }

    private Handle open(Handle.Kind kind) throws IOException {
        return kind.open(world, Disk.real(), threads);
    }

    private void write(Handle.Kind kind, Spelling spelling) throws IOException {
        try (Handle handle = kind.open(spelling.of(world), spelling.disk(), threads)) {
            handle.write(A, 7);
        }
    }

    private void upgrade(WorldUpgrader.Progress progress) throws IOException {
        UpgradeOptions options = UpgradeOptions.defaults().withHook(tag -> tag.putInt("upgraded", 1));
        new WorldUpgrader(WorldFolder.find(world), options, threads, progress).run();
    }

    private static void assertRefused(ThrowingCallable call) {
        assertThatThrownBy(call).matches(Handle::isRefusal, "a refusal");
    }

    private Map<Path, Integer> contents() throws IOException {
        Map<Path, Integer> contents = new HashMap<>();
        try (Stream<Path> all = Files.walk(world)) {
            for (Path path : all.toList()) {
                contents.put(path, Files.isDirectory(path) ? 0 : Arrays.hashCode(Files.readAllBytes(path)));
            }
        }
        return contents;
    }

    @ParameterizedTest
    @EnumSource
    void aSecondWriterOfAnyKindIsRefusedByAnySpellingUntilTheFirstCloses(Spelling spelling) throws IOException {
        Handle.writeOnce(file, A, 1);
        Handle.writeOnce(file, B, 1);
        for (Handle.Kind first : WRITERS) {
            try (Handle writer = open(first)) {
                writer.write(B, 2);
                WRITERS.forEach(second -> assertRefused(() -> write(second, spelling)));
                assertRefused(() -> upgrade((writing, done, total) -> {}));
                writer.write(B, 3);
            }
            write(first, spelling);
            assertThat(List.of(Handle.readOnce(file, A), Handle.readOnce(file, B)))
                    .containsExactly(7, 3);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aLevelClaimsFoldersThatDoNotExistYet(Spelling spelling) throws IOException {
        try (Handle level = Handle.Kind.LEVEL.open(spelling.of(world), spelling.disk(), threads)) {
            WRITERS.forEach(second -> assertRefused(() -> write(second, Spelling.PLAIN)));
            assertThat(other.does(Order.WRITE, file)).isFalse();
            assertThat(world.toFile().list()).containsExactly("session.lock");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aLevelHasALinkedRegionToItselfBeforeItsFirstWrite(boolean hard, @TempDir Path far) throws IOException {
        Path target = far.resolve("region/r.0.0.mca");
        Handle.writeOnce(target, A, 1);
        Files.createFile(far.resolve("session.lock"));
        Files.createDirectories(file.getParent());
        Path link = hard ? Files.createLink(file, target) : Files.createSymbolicLink(file, target);
        try (Handle level = open(Handle.Kind.LEVEL)) {
            assertRefused(() -> Handle.writeOnce(target, A, 2));
            assertRefused(() -> Handle.Kind.LEVEL.open(far, Disk.real(), threads));
            assertThat(other.does(Order.WRITE, hard ? link : target)).isFalse();
            level.write(A, 3);
        }
        try (Handle writer = new Handle.OfFile(RegionFile.open(target))) {
            writer.write(B, 4);
            assertRefused(() -> open(Handle.Kind.LEVEL));
        }
        assertThat(Handle.readOnce(link, A)).isEqualTo(3);
    }

    @Test
    void aLockFileFarAboveAStoreDoesNotMakeThatFolderItsWorld(@TempDir Path far) throws IOException {
        Path region = far.resolve("a/b/world/region/r.0.0.mca");
        Handle.writeOnce(region, A, 1);
        Files.createFile(far.resolve("session.lock"));
        assertThat(WorldFolder.find(region).roots()).containsExactly(far.resolve("a/b/world"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"hard", "symbolic", "dangling"})
    void aLinkToTheFileIsTheFile(String kind) throws IOException {
        Path link = Files.createDirectories(world.resolve("elsewhere")).resolve("r.0.0.mca");
        if (!kind.equals("dangling")) {
            Handle.writeOnce(file, B, 1);
        }
        link = kind.equals("hard") ? Files.createLink(link, file) : Files.createSymbolicLink(link, file);
        try (Handle writer = new Handle.OfFile(RegionFile.open(link))) {
            writer.write(A, 1);
            assertRefused(() -> Handle.writeOnce(file, B, 2));
            assertThat(other.does(Order.WRITE, file)).isFalse();
        }
        assertThat(Handle.readOnce(file, A)).isOne();
    }

    @Test
    void twoProcessesKeepEachOtherOutOfAFileThatIsInNoWorld() throws IOException {
        try (Handle early = open(Handle.Kind.REGION_FILE)) {
            assertThat(other.does(Order.WRITE, file)).isTrue();
            assertRefused(() -> early.write(A, 1));
            other.does(Order.LET_GO, file);
            early.write(A, 1);
            assertThat(other.does(Order.WRITE, file)).isFalse();
            assertThat(early.read(OtherProgram.CHUNK)).isEqualTo(9);
        }
        assertThat(contents()).containsOnlyKeys(world, file.getParent(), file);
    }

    @Test
    void aReaderInTheWritersProcessDoesNotFreeItsLock() throws IOException {
        Handle.writeOnce(file, A, 1);
        try (Handle writer = open(Handle.Kind.REGION_FILE)) {
            try (Handle earlier = open(Handle.Kind.STORE)) {
                earlier.read(A);
                writer.write(A, 2);
            }
            Handle.readOnce(file, A);
            assertRefused(() -> Handle.writeOnce(file, A, 3));
            assertThat(other.does(Order.LOCK_FILE, file)).isFalse();
            // This does free the lock, as only the system could prevent. The open file still gives the writer away.
            Files.readAllBytes(file);
            assertThat(other.does(Order.WRITE, file)).isFalse();
        }
        assertThat(other.does(Order.WRITE, file)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "region",
                "poi",
                "DIM-1/region",
                "dimensions/pack/deep/caves/entities",
                "mod/own/dimension/region"
            })
    void aWriteInsideAWorldTakesItsLockAndAReadTakesNothing(String store) throws IOException {
        Path inside = Files.createDirectories(world.resolve(store)).resolve("r.0.0.mca");
        Files.createFile(world.resolve("level.dat"));
        Map<Path, Integer> before = contents();
        try (RegionFile region = RegionFile.open(inside)) {
            region.read(A);
            region.delete(A);
            assertThat(contents()).isEqualTo(before);
            assertThat(other.does(Order.LOCK_WORLD, world)).isTrue();
            assertRefused(() -> region.write(A, Handle.nbt(A, 1)));
            assertThat(inside).doesNotExist();
            other.does(Order.LET_GO, world);
            region.write(A, Handle.nbt(A, 1));
            assertThat(other.does(Order.LOCK_WORLD, world)).isFalse();
        }
        assertThat(other.does(Order.LOCK_WORLD, world)).isTrue();
    }

    @Test
    void aDimensionWithALevelDatOfItsOwnIsLockedWithItsWorld() throws IOException {
        Path nether = Files.createDirectories(world.resolve("DIM-1"));
        Files.createFile(nether.resolve("level.dat"));
        WorldLock.acquire(nether).close();
        other.does(Order.LOCK_WORLD, world);
        assertRefused(() -> Handle.writeOnce(nether.resolve("region/r.0.0.mca"), A, 1));
    }

    @Test
    void aProgramThatHoldsTheWorldsLockWritesAnyOfItsDimensionsAndKeepsTheLock() throws IOException {
        Handle.writeOnce(file, A, 1);
        try (WorldLock own = WorldLock.acquire(world);
                Handle nether = Handle.Kind.LEVEL.open(world.resolve("DIM-1"), Disk.real(), threads)) {
            for (Handle.Kind kind : WRITERS) {
                write(kind, Spelling.PLAIN);
            }
            assertThat(other.does(Order.LOCK_WORLD, world)).isFalse();
        }
        assertThat(other.does(Order.LOCK_WORLD, world)).isTrue();
    }

    @Test
    void aRegionThatAnotherProcessHasOpenForWritingIsNeitherReplacedNorWritten() throws IOException {
        Handle.writeOnce(file, A, 1);
        Map<Path, Integer> before = contents();
        other.does(Order.OPEN_WITHOUT_A_LOCK, file);
        assertRefused(() -> upgrade((writing, done, total) -> {}));
        assertRefused(() -> RegionFile.open(file).recreate(chunk -> Optional.empty()));
        WRITERS.forEach(kind -> assertRefused(() -> write(kind, Spelling.PLAIN)));
        assertThat(contents()).isEqualTo(before);

        other.does(Order.OPEN_TO_READ, file);
        upgrade((writing, done, total) -> {});
        assertThat(contents().get(file)).isNotEqualTo(before.get(file));
    }

    @Test
    void aRegionThatIsOpenedWhileItsSuccessorIsBuiltStays() throws IOException {
        Handle.writeOnce(file, A, 1);
        Map<Path, Integer> before = contents();
        assertRefused(() -> RegionFile.open(file).recreate(chunk -> {
            other.does(Order.OPEN_WITHOUT_A_LOCK, file);
            return Optional.of(new Payload(Compression.NONE, Handle.nbt(chunk, 2)));
        }));
        assertThat(contents()).isEqualTo(before);
        assertThat(other.does(Order.WRITE, file)).isTrue();
    }

    @Test
    void nothingElseWritesWhileTheUpgraderRuns() throws IOException {
        Handle.writeOnce(file, A, 1);
        upgrade((writing, done, total) -> WRITERS.forEach(kind -> assertRefused(() -> write(kind, Spelling.PLAIN))));
        write(Handle.Kind.LEVEL, Spelling.PLAIN);
    }

    @Test
    void aRegionThatIsWrittenAfterTheUpgraderHasPlannedItStays() throws IOException {
        Handle.writeOnce(file, A, 1);
        byte[] theirs = Arrays.copyOf(Files.readAllBytes(file), 5 * RegionFile.SECTOR_BYTES);
        assertRefused(() ->
                upgrade((writing, done, total) -> assertThatNoException().isThrownBy(() -> Files.write(file, theirs))));
        assertThat(Files.readAllBytes(file)).isEqualTo(theirs);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aWriterStopsWhenAProgramThatHeedsNoLockHasChangedItsFile(boolean byRename) throws IOException {
        Path theirs = world.resolve("theirs/r.0.0.mca");
        Handle.writeOnce(theirs, B, 2);
        try (Handle writer = open(Handle.Kind.REGION_FILE)) {
            writer.write(A, 1);
            if (byRename) {
                Files.move(theirs, file, StandardCopyOption.ATOMIC_MOVE);
            } else {
                Files.write(file, Files.readAllBytes(theirs));
            }
            assertRefused(() -> writer.write(A, 3));
            if (!byRename) {
                assertRefused(() -> writer.read(A));
            }
        }
        assertThat(Handle.readOnce(file, B)).isEqualTo(2);
    }

    @ParameterizedTest
    @EnumSource
    void aStoreNoticesWhatAnotherProgramDidBeforeItWasAskedToWrite(WriteMode mode) throws IOException {
        Path theirs = world.resolve("theirs/r.0.0.mca");
        Handle.writeOnce(theirs, B, 2);
        IOWorker store =
                new IOWorker(world.resolve("region"), StorageOptions.defaults().with(mode), threads);
        try (Handle writer = new Handle.OfStore(store, threads)) {
            writer.write(A, 1);
            Files.write(file, Files.readAllBytes(theirs));
            assertRefused(() -> writer.write(A, 3));
        }
        assertThat(Handle.readOnce(file, B)).isEqualTo(2);
    }

    @Test
    void aStoreKeepsItsClaimOnAFileThatItClosedToMakeRoom() throws IOException {
        try (Handle.OfStore store = (Handle.OfStore) open(Handle.Kind.STORE)) {
            store.write(A, 1);
            for (int region = 1; region <= 256; region++) {
                threads.await(store.store().load(new RegionPos(region, 0).chunkAt(0)));
            }
            assertRefused(() -> Handle.writeOnce(file, B, 2));
            // Outside a world, another process may have its turn meanwhile. Then neither loses a write.
            assertThat(other.does(Order.WRITE, file)).isTrue();
            other.does(Order.LET_GO, file);
            store.write(B, 3);
        }
        assertThat(Handle.readOnce(file, OtherProgram.CHUNK)).isEqualTo(9);
    }

    @Test
    void aLevelThatIsRefusedOneOfItsFoldersKeepsNone() throws IOException {
        try (Handle points = new Handle.OfFile(RegionFile.open(world.resolve("poi/r.0.0.mca")))) {
            points.write(A, 1);
            assertRefused(() -> open(Handle.Kind.LEVEL));
            assertThat(world.resolve("session.lock")).doesNotExist();
            Handle.writeOnce(file, A, 1);
        }
    }
}
