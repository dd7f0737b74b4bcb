package chunklab.region;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import chunklab.grid.ChunkPos;
import chunklab.grid.RegionPos;
import chunklab.sim.Contents;
import chunklab.sim.DiskOperation.Fault;
import chunklab.sim.DiskOperation.Kind;
import chunklab.sim.DiskState;
import chunklab.sim.SimulatedDisk;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class RegionFileProperties {
    private static final Path FILE = Path.of("/r.-1.-1.mca").toAbsolutePath();
    private static final RegionPos REGION = new RegionPos(-1, -1);

    /** A size of -1 deletes. Before it the file is reopened, if {@code reopenWith} is there. */
    record Write(int slot, int size, Optional<StorageOptions> reopenWith) {
        byte[] bytes(int salt) {
            byte[] bytes = new byte[size];
            new Random(salt).nextBytes(bytes);
            return bytes;
        }
    }

    @Provide
    Arbitrary<List<Write>> writes() {
        Arbitrary<StorageOptions> options = Combinators.combine(
                        Arbitraries.of(Compression.class),
                        Arbitraries.of(DeflateEngine.class),
                        Arbitraries.of(WriteMode.class))
                .as((compression, engine, mode) ->
                        StorageOptions.defaults().with(compression).with(engine).with(mode));
        Arbitrary<Integer> sizes = Arbitraries.integers().between(0, 39).flatMap(kind -> switch (kind) {
            case 0, 1, 2, 3, 4, 5 -> Arbitraries.just(-1);
            case 6, 7 -> Arbitraries.of(4091, 4092, 0);
            case 20 -> Arbitraries.of(600_000, 1_044_475, 1_044_476);
            default -> Arbitraries.integers().between(1, 20_000);
        });
        return Combinators.combine(Arbitraries.of(0, 1, 2, 33, 1023), sizes, options.optional(0.25))
                .as(Write::new)
                .list()
                .ofMaxSize(30);
    }

    private interface Check {
        void after(RegionFile file, SimulatedDisk disk, Map<ChunkPos, byte[]> model) throws IOException;
    }

    private static void play(List<Write> writes, Check check) throws IOException {
        // Every write is short, so every caller has to loop.
        SimulatedDisk disk =
                new SimulatedDisk().watchedBy(operation -> operation.length() < 9000 ? Fault.SHORT_WRITE : Fault.NONE);
        Map<ChunkPos, byte[]> model = new HashMap<>();
        RegionFile file = RegionFile.open(FILE, StorageOptions.defaults().with(disk));
        int salt = 0;
        for (Write write : writes) {
            if (write.reopenWith().isPresent()) {
                file.close();
                file = RegionFile.open(FILE, write.reopenWith().get().with(disk));
            }
            ChunkPos chunk = REGION.chunkAt(write.slot());
            if (write.size() < 0) {
                file.delete(chunk);
                model.remove(chunk);
            } else {
                model.put(chunk, write.bytes(salt++));
                file.write(chunk, model.get(chunk));
            }
            check.after(file, disk, model);
        }
        file.close();
        assertThat(disk.openFiles()).isZero();
    }

    @Property(tries = 60)
    void aRegionFileAgreesWithAPlainMapUnderRandomWritesAndReopening(@ForAll("writes") List<Write> writes)
            throws IOException {
        play(writes, (file, disk, model) -> {
            assertThat(file.chunks()).containsExactlyInAnyOrderElementsOf(model.keySet());
            for (ChunkPos chunk : model.keySet()) {
                assertThat(Arrays.equals(file.read(chunk).orElseThrow(), model.get(chunk)))
                        .as("chunk %s", chunk)
                        .isTrue();
            }
            assertThat(file.read(REGION.chunkAt(7))).isEmpty();
        });
    }

    @Property(tries = 60)
    void liveSectorsNeverOverlapAndNoSidecarIsLeftOver(@ForAll("writes") List<Write> writes) throws IOException {
        play(writes, (file, disk, model) -> {
            if (model.isEmpty() && disk.state().files().isEmpty()) {
                return;
            }
            Contents contents = disk.state().contentsOf(FILE).orElseThrow();
            List<Integer> sectors = new ArrayList<>(List.of(0, 1));
            int stubs = 0;
            for (ByteBuffer header = ByteBuffer.wrap(contents.read(0, 4096)); header.hasRemaining(); ) {
                int entry = header.getInt();
                IntStream.range(entry >>> 8, (entry >>> 8) + (entry & 255)).forEach(sectors::add);
                stubs += entry != 0 && contents.read((entry >>> 8) * 4096L + 4, 1)[0] < 0 ? 1 : 0;
            }
            assertThat(sectors)
                    .doesNotHaveDuplicates()
                    .allMatch(sector -> contents.size() == 0 || (sector + 1) * 4096L <= contents.size());
            assertThat(disk.state().files()).hasSize(1 + stubs);
        });
    }

    @Property
    void allocationTakesTheFirstRunThatFits(@ForAll @Size(max = 60) List<@IntRange(min = -6, max = 6) Integer> steps) {
        RegionBitmap bitmap = new RegionBitmap();
        StringBuilder model = new StringBuilder("##" + ".".repeat(400));
        List<int[]> taken = new ArrayList<>();
        for (int step : steps) {
            if (step > 0) {
                int first = model.indexOf(".".repeat(step));
                assertThat(bitmap.allocate(step)).isEqualTo(first);
                model.replace(first, first + step, "#".repeat(step));
                taken.add(new int[] {first, step});
            } else if (!taken.isEmpty()) {
                int[] run = taken.remove(-step % taken.size());
                bitmap.free(run[0], run[1]);
                model.replace(run[0], run[0] + run[1], ".".repeat(run[1]));
            }
        }
    }

    @Property
    void aPayloadGoesBeforeItsHeaderAndOldSectorsAreFreedLast(@ForAll WriteMode mode) throws IOException {
        Kind write = mode == WriteMode.SYNC ? Kind.WRITE_DSYNC : Kind.WRITE;
        IntFunction<List<String>> toSector = sector -> mode == WriteMode.BATCHED
                ? List.of("WRITE " + sector, "SYNC 0", "WRITE 0", "SYNC 0")
                : List.of(write + " " + sector, write + " 0");
        // The first record has sector 2. The second must not reuse it, and the third must.
        assertThat(callsOfRewrites(mode, 100, 2))
                .isEqualTo(Stream.of(3, 2)
                        .flatMap(sector -> toSector.apply(sector).stream())
                        .toList());
    }

    @Example
    void theGameMovesASidecarAfterItsHeaderAndBatchedWritesBefore() throws IOException {
        assertThat(callsOfRewrites(WriteMode.SYNC, 1_044_476, 1))
                .containsExactly(
                        "WRITE_DSYNC 3",
                        "CREATE 0",
                        "WRITE 0",
                        "SYNC 0",
                        "WRITE_DSYNC 0",
                        "RENAME 0",
                        "SYNC_DIRECTORY 0");
        assertThat(callsOfRewrites(WriteMode.BATCHED, 1_044_476, 1))
                .containsExactly(
                        "WRITE 3",
                        "CREATE 0",
                        "WRITE 0",
                        "SYNC 0",
                        "SYNC 0",
                        "RENAME 0",
                        "SYNC_DIRECTORY 0",
                        "WRITE 0",
                        "SYNC 0");
        assertThat(callsOfRewrites(WriteMode.SYNC, 1_044_475, 1)).containsExactly("WRITE_DSYNC 3", "WRITE_DSYNC 0");
    }

    private static List<String> callsOfRewrites(WriteMode mode, int size, int times) throws IOException {
        SimulatedDisk disk = new SimulatedDisk();
        List<String> calls = new ArrayList<>();
        try (RegionFile file = RegionFile.open(
                FILE, StorageOptions.defaults().with(disk).with(mode).with(Compression.NONE))) {
            file.write(REGION.chunkAt(0), new byte[1]);
            disk.watchedBy(operation -> {
                if (operation.kind().changesTheDisk()) {
                    calls.add(operation.kind() + " " + operation.position() / 4096);
                }
                return Fault.NONE;
            });
            for (int time = 0; time < times; time++) {
                file.write(REGION.chunkAt(0), new byte[size]);
            }
            return List.copyOf(calls);
        }
    }

    @Property
    void afterAFailedWriteAFileTakesNoMoreUntilItIsOpenedAgain(@ForAll WriteMode mode) throws IOException {
        SimulatedDisk disk = new SimulatedDisk();
        StorageOptions options = StorageOptions.defaults().with(disk).with(mode);
        ChunkPos chunk = REGION.chunkAt(0);
        try (RegionFile file = RegionFile.open(FILE, options)) {
            file.write(chunk, new byte[] {1});
            disk.watchedBy(operation -> Fault.DISK_FULL);
            assertThatThrownBy(() -> file.write(chunk, new byte[] {2})).hasMessageContaining("No space");
            disk.watchedBy(operation -> Fault.NONE);
            assertThatThrownBy(() -> file.write(chunk, new byte[] {3})).hasMessageContaining("open the file again");
        }
        try (RegionFile file = RegionFile.open(FILE, options)) {
            assertThat(file.read(chunk).orElseThrow()).containsExactly(1);
            file.write(chunk, new byte[] {4});
        }
    }

    @Property
    void aFailedSyncOfUnsyncedWritesLetsTheFileGoAndIsReportedUntilTheyAreMadeAgain(@ForAll boolean closing)
            throws IOException {
        SimulatedDisk disk = new SimulatedDisk();
        try (RegionFileStorage storage = new RegionFileStorage(
                FILE.getParent(), StorageOptions.defaults().with(disk).with(WriteMode.UNSYNCED))) {
            storage.file(REGION).write(REGION.chunkAt(0), new byte[1]);
            AtomicBoolean struck = new AtomicBoolean();
            disk.watchedBy(operation -> struck.getAndSet(true) ? Fault.NONE : Fault.SYNC_FAILS);
            assertThatThrownBy(closing ? storage::close : storage::flush)
                    .isInstanceOf(IOException.class)
                    .hasMessageContaining(REGION.fileName());
            assertThat(disk.openFiles()).isZero();
            assertThatThrownBy(storage::flush).hasMessageContaining("Input/output error");
            storage.file(REGION).write(REGION.chunkAt(0), new byte[1]);
        }
    }

    @Example
    void atMost256FilesStayOpenAndTheLeastRecentlyUsedIsFlushedAndClosed() throws IOException {
        SimulatedDisk disk = new SimulatedDisk();
        StorageOptions options = StorageOptions.defaults().with(disk).with(WriteMode.UNSYNCED);
        try (RegionFileStorage storage = new RegionFileStorage(FILE.getParent(), options)) {
            for (int x = 0; x <= 256; x++) {
                storage.file(new RegionPos(x, 0)).write(new ChunkPos(32 * x, 0), new byte[1]);
                storage.file(new RegionPos(0, 0));
            }
            assertThat(disk.openFiles()).isEqualTo(256);
            DiskState durable = disk.state().durablePart();
            assertThat(durable.files().stream()
                            .filter(path ->
                                    durable.contentsOf(path).orElseThrow().size() > 0))
                    .containsExactly(FILE.resolveSibling("r.1.0.mca"));
        }
        assertThat(disk.openFiles()).isZero();
    }

    @Property
    void eachDeflateEngineReadsWhatTheOtherWrites(
            @ForAll @IntRange(max = 100_000) int size, @ForAll DeflateEngine writer, @ForAll DeflateEngine reader)
            throws IOException {
        byte[] nbt = new byte[size];
        IntStream.range(0, size).forEach(i -> nbt[i] = (byte) (i * i % 7));
        byte[] stream = Payload.compress(nbt, Compression.DEFLATE, writer).bytes();
        assertThat(Arrays.equals(
                        new Payload(Compression.DEFLATE, Arrays.copyOf(stream, stream.length + 9)).decompress(reader),
                        nbt))
                .isTrue();
    }
}
