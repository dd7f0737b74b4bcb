package chunklab.sharing;

import static org.assertj.core.api.Assertions.assertThat;

import chunklab.grid.RegionPos;
import chunklab.region.Compression;
import chunklab.region.DeflateEngine;
import chunklab.region.RegionFile;
import chunklab.region.StorageOptions;
import chunklab.region.WriteMode;
import chunklab.sim.DiskOperation;
import chunklab.sim.SimulatedDisk;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Tuple;

/** The records here are bare bytes, which like points of interest say nothing that the library could check. */
class ReaderBesideAWriterProperties {
    private static final Path FILE = Path.of("/region/r.0.0.mca").toAbsolutePath();
    private static final RegionPos REGION = new RegionPos(0, 0);
    private static final int CHUNKS = 3;

    enum Save {
        ONE_SECTOR(100),
        TWO_SECTORS(5000),
        SIDECAR(1_100_000),
        RECREATE(0);

        final int bytes;

        Save(int bytes) {
            this.bytes = bytes;
        }
    }

    record Step(int slot, Save save) {}

    /** What the writer does before each of the reader's calls to the disk. */
    @Provide
    Arbitrary<List<List<Step>>> cuts() {
        Arbitrary<Save> saves = Arbitraries.frequency(
                Tuple.of(30, Save.ONE_SECTOR),
                Tuple.of(4, Save.TWO_SECTORS),
                Tuple.of(1, Save.SIDECAR),
                Tuple.of(2, Save.RECREATE));
        return Combinators.combine(Arbitraries.integers().between(0, CHUNKS - 1), saves)
                .as(Step::new)
                .list()
                .ofMaxSize(4)
                .list()
                .ofMaxSize(12);
    }

    @Property(tries = 300)
    void aReaderGetsItsOwnChunkWhereverAWriterCutsIn(@ForAll("cuts") List<List<Step>> cuts, @ForAll WriteMode mode)
            throws IOException {
        SimulatedDisk disk = new SimulatedDisk();
        // The clock stands still, so timestamps tell the reader nothing.
        StorageOptions options =
                new StorageOptions(Compression.NONE, DeflateEngine.JDK, mode, disk, () -> Instant.EPOCH);
        try (Saver saver = new Saver(options);
                RegionFile reader = RegionFile.open(FILE, options)) {
            Iterator<List<Step>> left = cuts.iterator();
            disk.watchedBy(operation -> {
                if (!saver.busy && left.hasNext()) {
                    left.next().forEach(saver::take);
                }
                return DiskOperation.Fault.NONE;
            });
            for (int slot = 0; left.hasNext(); slot = (slot + 1) % CHUNKS) {
                int oldest = saver.versions.get(slot).size() - 1;
                byte[] read = reader.read(REGION.chunkAt(slot)).orElseThrow();
                assertThat(saver.versions.get(slot).stream().skip(oldest))
                        .anyMatch(version -> Arrays.equals(version, read));
            }
        }
    }

    private static final class Saver implements Closeable {
        final Map<Integer, List<byte[]>> versions = new HashMap<>();
        boolean busy;
        private final StorageOptions options;
        private RegionFile file;
        private byte saves;

        Saver(StorageOptions options) throws IOException {
            this.options = options;
            this.file = RegionFile.open(FILE, options);
            IntStream.range(0, CHUNKS).forEach(slot -> take(new Step(slot, Save.ONE_SECTOR)));
        }

        void take(Step step) {
            busy = true;
            try {
                if (step.save() == Save.RECREATE) {
                    file.recreateDroppingUnlisted(chunk -> Optional.empty());
                    file = RegionFile.open(FILE, options);
                } else {
                    byte[] bytes = new byte[step.save().bytes];
                    Arrays.fill(bytes, ++saves);
                    file.write(REGION.chunkAt(step.slot()), bytes);
                    versions.computeIfAbsent(step.slot(), slot -> new ArrayList<>())
                            .add(bytes);
                }
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
            busy = false;
        }

        @Override
        public void close() throws IOException {
            file.close();
        }
    }
}
