package chunklab.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import chunklab.disk.Disk;
import chunklab.disk.DiskFile;
import chunklab.generators.Picks;
import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.Nbt;
import chunklab.nbt.Tag;
import chunklab.region.Compression;
import chunklab.region.DeflateEngine;
import chunklab.region.Payload;
import chunklab.region.RegionFile;
import chunklab.region.StorageOptions;
import chunklab.region.WriteMode;
import chunklab.sim.Contents;
import chunklab.sim.DiskOperation;
import chunklab.sim.SimulatedDisk;
import chunklab.worlds.survey.ChunkSummary;
import chunklab.worlds.survey.RegionSurvey;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

class SurveyProperties {
    private static final Path FOLDER = Path.of("/world/region").toAbsolutePath();
    private static final ChunkPos A = new ChunkPos(0, 0);
    private static final ChunkPos B = new ChunkPos(1, 0);

    private static RegionSurvey survey(RawRegion region) throws IOException {
        SimulatedDisk disk = new SimulatedDisk();
        return Surveys.of(
                region.writeTo(FOLDER, disk), StorageOptions.defaults().with(disk));
    }

    private static List<String> damage(RawRegion region) throws IOException {
        return survey(region).damaged().stream()
                .map(one -> one.chunk() + " " + one.problem())
                .toList();
    }

    @Example
    void aSummarySaysWhatTheChunkIs() throws IOException {
        byte[] nbt = RawRegion.padded(B, 5000, false);
        assertThat(survey(new RawRegion().freeSectors(1).add(B, nbt, 4, 1)).chunks())
                .extracting(
                        ChunkSummary::entry,
                        ChunkSummary::compression,
                        ChunkSummary::storedBytes,
                        ChunkSummary::nbtBytes,
                        ChunkSummary::status,
                        ChunkSummary::dataVersion)
                .containsExactly(tuple(
                        new RegionFile.Entry(B, 3, 2, RawRegion.TIMESTAMP + 1, false),
                        Compression.LZ4,
                        RawRegion.stream(nbt, 4).length,
                        nbt.length,
                        "full",
                        4903));
    }

    @Example
    void twoEntriesOnOneSectorAndAChunkInTheWrongSlotAreNamed() throws IOException {
        assertThat(damage(new RawRegion().add(A).add(B).change(file -> file.bytes.putInt(0, 0x202))))
                .containsExactly("(1, 0) it shares sector 3 with chunk (0, 0)");
        assertThat(damage(new RawRegion().add(B).add(A).change(file -> file.bytes.putInt(4, 0x202))))
                .containsExactly("(1, 0) it shares sector 3 with chunk (0, 0)");
        for (CompoundTag tag : List.of(
                RawRegion.terrain(A),
                new CompoundTag().put("Level", RawRegion.terrain(A)),
                new CompoundTag().put("Position", new Tag.IntArrayTag(new int[2])))) {
            assertThat(damage(new RawRegion().add(B, Nbt.write(tag), 2, 0)))
                    .containsExactly("(1, 0) it is in the wrong slot: its data says that it is chunk (0, 0)");
        }
    }

    @Example
    void aShortHeaderIsDamageOnceAndNotForEverySlot() throws IOException {
        for (int length : new int[] {1, 4096, 8191}) {
            assertThat(damage(new RawRegion().change(file -> file.length = length)))
                    .containsExactly("(0, 0) the file ends inside its header, after " + length + " bytes");
        }
        assertThat(damage(new RawRegion())).isEmpty();
        assertThat(damage(new RawRegion().change(file -> file.length = 0))).isEmpty();
    }

    @Example
    void aWipedHeaderIsToldFromAFileWhoseEntitiesWereAllDeleted() throws IOException {
        for (int wiped : new int[] {4096, 8192}) {
            RawRegion terrain = new RawRegion()
                    .add(B, RawRegion.padded(B, 9000, true), 3, 0)
                    .add(B.offset(0, 1));
            RawRegion entities = new RawRegion().add(B, Nbt.write(new CompoundTag().putInt("DataVersion", 1)), 2, 0);
            Stream.of(terrain, entities).forEach(file -> file.bytes.put(0, new byte[wiped]));
            assertThat(survey(terrain).damaged()).extracting(ChunkDamage::chunk).containsExactly(B, B.offset(0, 1));
            assertThat(damage(terrain)).allMatch(line -> line.contains("wiped"));
            assertThat(damage(entities)).hasSize(wiped == 8192 ? 1 : 0);
        }
    }

    @Property(tries = 6)
    void aFileWithAWipedHeaderIsCopiedBeforeAnyWriteAndNeverRecreated(@ForAll WriteMode mode) throws IOException {
        SimulatedDisk disk = new SimulatedDisk();
        StorageOptions options = StorageOptions.defaults().with(disk).with(mode);
        for (int round = 1; round <= 2; round++) {
            RawRegion wiped = new RawRegion()
                    .freeSectors(round)
                    .add(A, RawRegion.padded(A, 1_040_000, true), 3, 0)
                    .add(B)
                    .change(file -> file.bytes.put(0, new byte[8192]));
            Path path = wiped.writeTo(FOLDER, disk);
            assertThatThrownBy(() -> RegionFile.open(path, options).recreate(chunk -> Optional.empty()))
                    .hasMessageContaining("wiped");
            try (RegionFile file = RegionFile.open(path, options)) {
                file.write(B, new byte[50_000]);
            }
            Contents copy = disk.state()
                    .durablePart()
                    .contentsOf(FOLDER.resolve("unreadable/r.0.0.mca." + round))
                    .orElseThrow();
            assertThat(Arrays.equals(copy.read(0, Integer.MAX_VALUE), wiped.file()))
                    .isTrue();
        }
        assertThat(disk.openFiles()).isZero();
    }

    /** The server moves both chunks and gives their sectors to each other, between any two of the survey's reads. */
    @Property(tries = 40)
    void aChunkThatARunningServerMovesIsNotCalledDamaged(
            @ForAll @IntRange(max = 7) int afterReads, @ForAll @IntRange(min = 1, max = 3) int moves)
            throws IOException {
        SimulatedDisk disk = new SimulatedDisk();
        List<byte[]> layouts = List.of(
                new RawRegion().add(A).add(B).file(),
                new RawRegion().add(B).add(A).file());
        Path path = new RawRegion().add(A).add(B).writeTo(FOLDER, disk);
        AtomicInteger reads = new AtomicInteger();
        disk.watchedBy(operation -> {
            int since = operation.kind() == DiskOperation.Kind.READ ? reads.getAndIncrement() - afterReads : -1;
            if (since >= 0 && since % 9 == 0 && since / 9 < moves) {
                try (DiskFile file = disk.open(path, Disk.Access.WRITE)) {
                    file.writeFully(layouts.get((since / 9 + 1) % 2), 0);
                } catch (IOException impossible) {
                    throw new UncheckedIOException(impossible);
                }
            }
            return DiskOperation.Fault.NONE;
        });
        RegionSurvey survey = Surveys.of(path, StorageOptions.defaults().with(disk));
        assertThat(survey.damaged()).isEmpty();
        assertThat(survey.chunks()).extracting(ChunkSummary::chunk).containsExactlyInAnyOrder(A, B);
    }

    @Example
    void aFileThatCannotBeReadIsDamageAndNotTheEndOfTheSurvey() throws IOException {
        for (int failFrom : new int[] {0, 2}) {
            SimulatedDisk disk = new SimulatedDisk();
            Path path = new RawRegion().add(A).writeTo(FOLDER, disk);
            AtomicInteger reads = new AtomicInteger();
            disk.watchedBy(
                    operation -> operation.kind() == DiskOperation.Kind.READ && reads.getAndIncrement() >= failFrom
                            ? DiskOperation.Fault.READ_FAILS
                            : DiskOperation.Fault.NONE);
            assertThat(Surveys.of(path, StorageOptions.defaults().with(disk)).damaged())
                    .singleElement()
                    .matches(one -> one.problem().contains("cannot be read: Input/output error"));
            assertThat(disk.openFiles()).isZero();
        }
    }

    @Property
    void runningOutOfDescriptorsIsNotDamage(@ForAll @IntRange(max = 1) int opensLeft) throws IOException {
        SimulatedDisk disk = new SimulatedDisk();
        Path path = new RawRegion()
                .addSidecar(A, Nbt.write(RawRegion.terrain(A)), 2, 0)
                .writeTo(FOLDER, disk);
        AtomicInteger opens = new AtomicInteger();
        InvocationHandler scarce = (self, method, arguments) -> {
            if (method.getName().equals("open") && opens.getAndIncrement() >= opensLeft) {
                throw new FileSystemException(arguments[0].toString(), null, "Too many open files");
            }
            return method.invoke(disk, arguments);
        };
        Disk limited = (Disk) Proxy.newProxyInstance(Disk.class.getClassLoader(), new Class<?>[] {Disk.class}, scarce);
        assertThatThrownBy(() -> Surveys.of(path, StorageOptions.defaults().with(limited)))
                .isInstanceOf(UncheckedIOException.class)
                .hasMessageContaining("Too many open files");
    }

    /** One byte of a chunk's entry or of its record. */
    record Poke(boolean inTheEntry, int offset, int value) {}

    @Provide
    Arbitrary<List<Poke>> pokes() {
        return Combinators.combine(
                        Arbitraries.of(false, false, true),
                        Arbitraries.oneOf(
                                Picks.any().map(at -> at % 24), Picks.any().map(at -> at % 160)),
                        Arbitraries.oneOf(
                                Arbitraries.of(0x7F, 0xFF), Picks.any().map(value -> value % 256)))
                .as(Poke::new)
                .list()
                .ofMinSize(1)
                .ofMaxSize(4);
    }

    @Property(tries = 400)
    void mutatingAFileBringsNoCrashOrRunawayAllocationAndHarmsOnlyWhatWasTouched(
            @ForAll @IntRange(min = 1, max = 4) int compression, @ForAll("pokes") List<Poke> pokes) throws IOException {
        RawRegion region = new RawRegion();
        for (int id = 1; id <= 4; id++) {
            region.add(new ChunkPos(id, 0), RawRegion.padded(new ChunkPos(id, 0), 40, true), id, 0);
        }
        ChunkPos victim = new ChunkPos(compression, 0);
        for (Poke poke : pokes) {
            int at = poke.inTheEntry() ? 4 * victim.x() + poke.offset() % 4 : (victim.x() + 1) * 4096 + poke.offset();
            region.bytes.put(at, (byte) poke.value());
        }
        com.sun.management.ThreadMXBean memory = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = memory.getCurrentThreadAllocatedBytes();
        RegionSurvey survey = survey(region);
        assertThat(memory.getCurrentThreadAllocatedBytes() - before).isLessThan(96 << 20);
        assertThat(survey.damaged())
                .allMatch(one -> one.chunk().equals(victim) || one.problem().endsWith("with chunk " + victim));
        assertThat(survey.chunks().stream().filter(chunk -> !chunk.chunk().equals(victim)))
                .hasSize(3);
    }

    @Example
    void aChunkPastALimitIsRefusedByNameWithoutBeingHeld() throws IOException {
        ByteArrayOutputStream bomb = new ByteArrayOutputStream();
        try (OutputStream out = new DeflaterOutputStream(bomb, new Deflater(1))) {
            byte[] zeros = new byte[1 << 20];
            for (int megabytes = 0; megabytes < 256; megabytes++) {
                out.write(zeros);
            }
            out.write(0);
        }
        com.sun.management.ThreadMXBean memory = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = memory.getCurrentThreadAllocatedBytes();
        assertThatThrownBy(
                        () -> new Payload(Compression.DEFLATE, bomb.toByteArray()).decompress(DeflateEngine.LIBDEFLATE))
                .hasMessageContaining("limit of 256 MiB");
        assertThat(memory.getCurrentThreadAllocatedBytes() - before).isLessThan(16 << 20);

        ByteBuffer deep = ByteBuffer.allocate(4 * 513);
        IntStream.range(0, 513).forEach(depth -> deep.put(new byte[] {10, 0, 0}));
        assertThat(damage(new RawRegion().add(A, deep.array(), 2, 0)))
                .singleElement()
                .matches(line -> line.contains("limit of 512"));
    }
}
