package chunklab.region;

import static org.assertj.core.api.Assertions.assertThat;

import chunklab.crash.PlainReader;
import chunklab.crash.PlainReader.Reading;
import chunklab.generators.Chains;
import chunklab.generators.Places;
import chunklab.grid.ChunkPos;
import chunklab.grid.RegionPos;
import chunklab.harness.Reaches;
import chunklab.harness.Tried;
import chunklab.sim.DiskOperation;
import chunklab.sim.DiskOperation.Fault;
import chunklab.sim.DiskState;
import chunklab.sim.SimulatedDisk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.RandomDistribution;
import net.jqwik.api.Tuple;
import net.jqwik.api.state.ActionChain;

class SectorProperties {
    private static final int SECTOR = 4096;
    private static final int MOST_IN_A_FILE = 255 * SECTOR - 5;

    enum Situation {
        A_REUSED_GAP,
        A_GAP_THAT_IS_TOO_SMALL,
        A_RECORD_THAT_FILLS_ITS_LAST_SECTOR,
        A_SIDECAR,
        A_RETURN_FROM_A_SIDECAR,
        A_DELETE,
        SEVERAL_CHUNKS_IN_ONE_BATCH,
        A_CHANGE_OF_WRITE_MODE
    }

    /** A size of -1 deletes. */
    record Change(int slot, int size) {}

    record Settings(WriteMode mode, Compression compression, DeflateEngine engine) {}

    record Commit(Optional<Settings> afterReopening, List<Change> changes) {}

    private Model model;

    @Provide
    Arbitrary<ChunkPos> places() {
        return Places.anywhere();
    }

    @Provide
    Arbitrary<Settings> settings() {
        return Combinators.combine(
                        Arbitraries.of(WriteMode.class),
                        Arbitraries.oneOf(Arbitraries.just(Compression.NONE), Arbitraries.of(Compression.class)),
                        Arbitraries.of(DeflateEngine.class))
                .as(Settings::new);
    }

    @Provide
    Arbitrary<ActionChain<Model>> chains() {
        Arbitrary<Integer> sizes = Arbitraries.frequencyOf(
                Tuple.of(20, Arbitraries.integers().between(0, 20_000).withDistribution(RandomDistribution.uniform())),
                Tuple.of(5, Arbitraries.just(-1)),
                Tuple.of(4, Arbitraries.of(SECTOR - 5, SECTOR - 4, 2 * SECTOR - 5, 0)),
                Tuple.of(
                        1,
                        Arbitraries.of(
                                MOST_IN_A_FILE + 1, MOST_IN_A_FILE + 1, MOST_IN_A_FILE + 1, MOST_IN_A_FILE, 600_000)));
        Arbitrary<List<Change>> changes = Combinators.combine(Arbitraries.of(0, 1, 2, 33, 1023), sizes)
                .as(Change::new)
                .list()
                .ofMinSize(1)
                .ofMaxSize(3)
                .uniqueElements(Change::slot);
        return Chains.of(
                () -> model,
                16,
                Combinators.combine(settings().optional(0.2), changes)
                        .as(Commit::new)
                        .withoutEdgeCases(),
                Model::play);
    }

    @Property(tries = 80)
    @Reaches(Situation.class)
    void aRegionFileTakesTheFirstRunThatFitsWritesItBeforeItsHeaderAndFreesOldSectorsLast(
            @ForAll("places") ChunkPos place,
            @ForAll("settings") Settings settings,
            @ForAll("chains") ActionChain<Model> chain)
            throws IOException {
        model = new Model(place.region(), settings);
        chain.run().finish();
    }

    /** A plain map, and a row of sectors. It looks at the disk through a reader that shares no code with the library. */
    static final class Model implements SimulatedDisk.Watcher {
        private final SimulatedDisk disk = new SimulatedDisk().watchedBy(this);
        private final Map<ChunkPos, byte[]> contents = new HashMap<>();
        private final Map<ChunkPos, Reading<Integer>> records = new HashMap<>();
        private final Map<ChunkPos, Compression> compressions = new HashMap<>();
        private final BitSet taken = new BitSet();
        private final List<DiskState> duringTheCommit = new ArrayList<>();
        private final RegionPos region;
        private final Path path;
        private final PlainReader<Integer> reader;
        private Settings settings;
        private RegionFile file;
        private int versions;

        Model(RegionPos region, Settings settings) throws IOException {
            this.region = region;
            this.path = Path.of("/region", region.fileName()).toAbsolutePath();
            this.reader = new PlainReader<>(path, (compression, payload) -> Arrays.hashCode(payload));
            taken.set(0, 2);
            open(settings);
        }

        private void open(Settings wanted) throws IOException {
            settings = wanted;
            file = RegionFile.open(
                    path,
                    StorageOptions.defaults().with(disk).with(wanted.mode()).with(wanted.engine()));
        }

        void play(Commit commit) throws IOException {
            if (commit.afterReopening().isPresent()) {
                Tried.reach(
                        Situation.A_CHANGE_OF_WRITE_MODE,
                        commit.afterReopening().get().mode() != settings.mode());
                file.close();
                open(commit.afterReopening().get());
                checkContents(contents.keySet());
            }
            Map<ChunkPos, Optional<Payload>> changes = new LinkedHashMap<>();
            for (Change change : commit.changes()) {
                ChunkPos chunk = region.chunkAt(change.slot());
                byte[] bytes = contents.compute(chunk, (key, old) -> change.size() < 0 ? null : noise(change.size()));
                changes.put(
                        chunk,
                        Optional.ofNullable(bytes)
                                .map(raw -> Payload.compress(raw, settings.compression(), settings.engine())));
            }
            duringTheCommit.clear();
            file.commit(changes);
            boolean batched = settings.mode() == WriteMode.BATCHED;
            BitSet freed = new BitSet();
            changes.forEach((chunk, payload) -> {
                Reading<Integer> now = reader.read(disk.state(), chunk);
                Reading<Integer> old = payload.isPresent() ? records.put(chunk, now) : records.remove(chunk);
                payload.ifPresent(given -> {
                    checkPlace(
                            now,
                            asStored(chunk, given, batched && old != null && old.inSidecar())
                                    .bytes()
                                    .length);
                    checkOrder(chunk, now);
                });
                if (old != null) {
                    // The game frees after each chunk, and a batch only after all of its chunks.
                    (batched ? freed : taken).flip(old.firstSector(), old.firstSector() + old.sectors());
                    Tried.reach(Situation.A_DELETE, payload.isEmpty());
                    Tried.reach(Situation.A_RETURN_FROM_A_SIDECAR, old.inSidecar() && !now.inSidecar());
                }
            });
            taken.andNot(freed);
            Tried.reach(Situation.SEVERAL_CHUNKS_IN_ONE_BATCH, batched && changes.size() > 1);
            checkContents(changes.keySet());
            checkDisk(
                    settings.mode() == WriteMode.UNSYNCED
                            ? disk.state()
                            : disk.state().durablePart(),
                    changes.keySet());
        }

        /** A batch puts no other compression into a sidecar. In the one that it keeps, the chunk may then fit the file. */
        private Payload asStored(ChunkPos chunk, Payload given, boolean sidecarIsKept) {
            Payload stored = sidecarIsKept && given.bytes().length > MOST_IN_A_FILE
                    ? Payload.compress(contents.get(chunk), compressions.get(chunk), settings.engine())
                    : given;
            compressions.put(chunk, stored.compression());
            return stored;
        }

        /** Noise does not compress, and no two versions are alike. */
        private byte[] noise(int size) {
            byte[] bytes = new byte[size];
            new SplittableRandom(versions++).nextBytes(bytes);
            return bytes;
        }

        private void checkPlace(Reading<Integer> record, int bytes) {
            boolean sidecar = bytes > MOST_IN_A_FILE;
            int sectors = sidecar ? 1 : (bytes + 5 + SECTOR - 1) / SECTOR;
            int first = 0;
            while (!taken.get(first, first + sectors).isEmpty()) {
                first++;
            }
            assertThat(List.of(record.firstSector(), record.sectors(), record.inSidecar()))
                    .as("first sector, sectors and sidecar, with %s taken", taken)
                    .isEqualTo(List.of(first, sectors, sidecar));
            Tried.reach(Situation.A_REUSED_GAP, first < taken.length());
            Tried.reach(Situation.A_GAP_THAT_IS_TOO_SMALL, first > taken.nextClearBit(0));
            Tried.reach(Situation.A_RECORD_THAT_FILLS_ITS_LAST_SECTOR, (bytes + 5) % SECTOR == 0);
            Tried.reach(Situation.A_SIDECAR, sidecar);
            taken.set(first, first + sectors);
        }

        /** When the header first names a record, that record is whole. The exception is the game's sidecar, which comes later. */
        private void checkOrder(ChunkPos chunk, Reading<Integer> record) {
            int entry = reader.entry(disk.state(), chunk);
            DiskState named = duringTheCommit.stream()
                    .filter(state -> reader.entry(state, chunk) == entry)
                    .findFirst()
                    .orElseThrow();
            Reading<Integer> then =
                    reader.follow(settings.mode() == WriteMode.UNSYNCED ? named : named.durablePart(), chunk, entry);
            assertThat(then.equals(record))
                    .as("as its entry was written, chunk %s led to %s", chunk, then)
                    .isEqualTo(!record.inSidecar() || settings.mode() == WriteMode.BATCHED);
        }

        private void checkDisk(DiskState promised, Set<ChunkPos> changed) {
            changed.forEach(
                    chunk -> assertThat(reader.read(promised, chunk)).isEqualTo(reader.read(disk.state(), chunk)));
            assertThat(file.chunks()).containsExactlyInAnyOrderElementsOf(contents.keySet());
            records.forEach((chunk, record) -> {
                assertThat(reader.entry(promised, chunk)).isEqualTo(record.firstSector() << 8 | record.sectors());
                assertThat(promised.contentsOf(path).orElseThrow().size())
                        .isGreaterThanOrEqualTo((long) SECTOR * (record.firstSector() + record.sectors()));
            });
            assertThat(disk.state().files().stream().filter(other -> !other.equals(path)))
                    .containsExactlyInAnyOrderElementsOf(records.keySet().stream()
                            .filter(chunk -> records.get(chunk).inSidecar())
                            .map(chunk -> PlainReader.sidecarOf(path, chunk))
                            .toList());
        }

        private void checkContents(Set<ChunkPos> chunks) throws IOException {
            for (ChunkPos chunk : chunks) {
                assertThat(Arrays.equals(file.read(chunk).orElse(null), contents.get(chunk)))
                        .as("chunk %s reads as written", chunk)
                        .isTrue();
            }
        }

        void finish() throws IOException {
            checkContents(contents.keySet());
            file.close();
            assertThat(disk.openFiles()).isZero();
        }

        /** Writes are short, so every caller has to loop. */
        @Override
        public Fault before(DiskOperation operation) {
            return operation.length() < 9000 ? Fault.SHORT_WRITE : Fault.NONE;
        }

        @Override
        public void after(DiskOperation operation, Fault fault, DiskState state, boolean midway) {
            duringTheCommit.add(state);
        }
    }
}
