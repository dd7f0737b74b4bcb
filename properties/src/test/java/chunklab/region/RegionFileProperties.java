package chunklab.region;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.fail;

import chunklab.grid.ChunkPos;
import chunklab.grid.RegionPos;
import chunklab.sim.DiskOperation.Fault;
import chunklab.sim.DiskOperation.Kind;
import chunklab.sim.DiskState;
import chunklab.sim.SimulatedDisk;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class RegionFileProperties {
    private static final Path FILE = Path.of("/r.-1.-1.mca").toAbsolutePath();
    private static final RegionPos REGION = new RegionPos(-1, -1);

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
    void aFailedSyncOfUnsyncedWritesLetsTheFileGoAndNamesWhatItMayHaveDropped(@ForAll boolean closing)
            throws IOException {
        SimulatedDisk disk = new SimulatedDisk();
        Map<ChunkPos, IOException> dropped = new HashMap<>();
        StorageOptions options = StorageOptions.defaults().with(disk).with(WriteMode.UNSYNCED);
        try (RegionFileStorage storage = new RegionFileStorage(FILE.getParent(), options, dropped::put)) {
            storage.file(REGION).write(REGION.chunkAt(0), new byte[1]);
            AtomicBoolean struck = new AtomicBoolean();
            disk.watchedBy(operation -> struck.getAndSet(true) ? Fault.NONE : Fault.SYNC_FAILS);
            Closeable sync = closing ? storage : storage::flush;
            sync.close();
            assertThat(dropped).containsOnlyKeys(REGION.chunkAt(0));
            assertThat(dropped.get(REGION.chunkAt(0))).hasMessageContaining(REGION.fileName());
            assertThat(disk.openFiles()).isZero();
            storage.file(REGION).write(REGION.chunkAt(0), new byte[1]);
        }
    }

    @Example
    void atMost256FilesStayOpenAndTheLeastRecentlyUsedIsFlushedAndClosed() throws IOException {
        SimulatedDisk disk = new SimulatedDisk();
        StorageOptions options = StorageOptions.defaults().with(disk).with(WriteMode.UNSYNCED);
        try (RegionFileStorage storage =
                new RegionFileStorage(FILE.getParent(), options, (dropped, cause) -> fail(cause))) {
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
