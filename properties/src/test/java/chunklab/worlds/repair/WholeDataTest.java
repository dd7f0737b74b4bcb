package chunklab.worlds.repair;

import static chunklab.worlds.repair.PlayedRegion.SECTOR;
import static org.assertj.core.api.Assertions.assertThat;

import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.Nbt;
import chunklab.nbt.Tag;
import chunklab.region.Fault;
import chunklab.region.RegionFile;
import chunklab.store.RawRegion;
import chunklab.worlds.survey.DamagedChunk;
import chunklab.worlds.survey.Mishap;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Mishaps from public bug reports that leave the data whole, or that only a backup can mend. */
class WholeDataTest {
    private static final ChunkPos A = new ChunkPos(0, 0);
    private static final ChunkPos B = new ChunkPos(1, 0);
    private static final RepairOptions PLAIN = RepairOptions.defaults();
    private static final RepairOptions DROP = PLAIN.withDrop(true);

    @TempDir
    Path top;

    private final PlayedWorld played = new PlayedWorld(1);

    private Path worldOf(ChunkPos... chunks) throws IOException {
        Stream.of(chunks).forEach(chunk -> played.saveTerrain(chunk, 0));
        played.writeTo(top.resolve("backup"));
        return played.writeTo(top.resolve("world"));
    }

    private void assertIsAsItsBackup(RepairReport report) throws IOException {
        assertThat(report.isWhole()).as("%s", report.regions()).isTrue();
        assertThat(OnDisk.differences(top.resolve("world"), top.resolve("backup")))
                .isEmpty();
    }

    /** The stream of A has 4,094 bytes and one sector, so its record ends 3 bytes into that of B. */
    private Path overrun(boolean nextIsWrittenLast) throws IOException {
        worldOf(A, B);
        CompoundTag first = IntStream.range(3000, 4096)
                .mapToObj(padding -> played.terrain(A, padding))
                .filter(nbt -> PlayedRegion.deflated(Nbt.write(nbt)).length == 4094)
                .findFirst()
                .orElseThrow();
        OnDisk.change(top.resolve("world/region/r.0.0.mca"), bytes -> {
            byte[] next = Arrays.copyOfRange(bytes, 3 * SECTOR, 4 * SECTOR);
            ByteBuffer file = ByteBuffer.wrap(bytes).position(2 * SECTOR);
            file.putInt(4095).put((byte) 2).put(PlayedRegion.deflated(Nbt.write(first)));
            return (nextIsWrittenLast ? file.put(3 * SECTOR, next) : file).array();
        });
        played.save("region", A, first).writeTo(top.resolve("backup"));
        return top.resolve("world");
    }

    @ParameterizedTest
    @CsvSource({"true,0", "false,0", "true,8192", "false,8192"})
    void aRecordThatOverranAndTheNextBothComeBackFromTheFile(boolean nextIsWrittenLast, int wiped) throws IOException {
        Path world = overrun(nextIsWrittenLast);
        OnDisk.zero(world.resolve("region/r.0.0.mca"), wiped);
        assertIsAsItsBackup(OnDisk.repair(world, DROP));
    }

    @Test
    void wipedRegionsThatTheBackupLacksComeBackBesideAnOverrun() throws IOException {
        Path world = overrun(true);
        for (int x = 1; x <= 3; x++) {
            ChunkPos chunk = new ChunkPos(32 * x, 0);
            byte[] file = played.saveTerrain(chunk, 0).regionOf("region", chunk).file();
            OnDisk.zero(OnDisk.write(world.resolve(PlayedWorld.nameOf("region", chunk)), file), 2 * SECTOR);
        }
        assertThat(OnDisk.repair(world, PLAIN.withBackup(top.resolve("backup"))).isWhole())
                .isTrue();
        assertThat(OnDisk.chunks(world, "region")).hasSize(5);
    }

    @Test
    void aLengthThatIsOneShortIsPutRightWhereItLies() throws IOException {
        Path file = worldOf(A, B).resolve("region/r.0.0.mca");
        byte[] sound = Files.readAllBytes(file);
        OnDisk.change(
                file,
                bytes -> ByteBuffer.wrap(bytes)
                        .putInt(2 * SECTOR, ByteBuffer.wrap(sound).getInt(2 * SECTOR) - 1)
                        .array());
        OnDisk.repair(top.resolve("world"), PLAIN);
        assertThat(file).hasBinaryContent(sound);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aTransferInTextModeIsUndoneInEitherDirection(boolean towardsWindows) throws IOException {
        for (int x = 0; x < 32; x++) {
            played.saveTerrain(new ChunkPos(x, 0), 7000);
        }
        Path file = worldOf().resolve("region/r.0.0.mca");
        byte[] sound = Files.readAllBytes(file);
        OnDisk.change(file, bytes -> asText(bytes, towardsWindows));
        assertThat(Files.size(file)).isNotEqualTo(sound.length);
        assertIsAsItsBackup(OnDisk.repair(top.resolve("world"), DROP));
    }

    @Test
    void aSidecarAndALevelDatThatWereSentAsTextComeBackToo() throws IOException {
        Path world = worldOf(A);
        byte[] nbt = Nbt.write(played.terrain(B, 9000));
        new RawRegion().addSidecar(B, nbt, 2, 0).writeTo(world.resolve("region"));
        OnDisk.writeDat(world.resolve("level.dat"), played.levelDat().put("filler", played.terrain(A, 9000)));
        for (String name : List.of("region/c.1.0.mcc", "level.dat")) {
            OnDisk.change(world.resolve(name), bytes -> asText(bytes, true));
        }
        assertThat(OnDisk.repair(world, DROP).isWhole()).isTrue();
        assertThat(OnDisk.chunks(world, "region")).containsEntry(B, Nbt.read(nbt));
    }

    private static byte[] asText(byte[] bytes, boolean towardsWindows) {
        String text = new String(bytes, StandardCharsets.ISO_8859_1);
        return (towardsWindows ? text.replace("\n", "\r\n") : text.replace("\r\n", "\n"))
                .getBytes(StandardCharsets.ISO_8859_1);
    }

    @ParameterizedTest
    @ValueSource(ints = {300_000, 1_100_000})
    void whatATransferHasSpoiledPastMendingKeepsItsCauseInTheFileAndInASidecar(int padding) throws IOException {
        Path world = worldOf(A);
        byte[] nbt = Nbt.write(played.terrain(B, padding));
        try (RegionFile file = RegionFile.open(world.resolve("region/r.0.0.mca"))) {
            file.write(B, nbt);
        }
        for (Path file : OnDisk.contents(world).keySet()) {
            OnDisk.change(world.resolve(file), WholeDataTest::withoutReturns);
        }

        for (int run = 0; run < 2; run++) {
            assertThat(WorldRepair.run(world, PLAIN).damaged())
                    .extracting(DamagedChunk::mishap)
                    .containsExactly(Optional.of(Mishap.TEXT_TRANSFER));
        }
    }

    @Test
    void aFileOfAPlayerGetsBackTheReturnThatATransferTook() throws IOException {
        byte[] whole = IntStream.range(0, 1000)
                .mapToObj(
                        x -> RawRegion.stream(Nbt.write(played.saveTerrain(A, 0).terrain(A, 2000)), 1))
                .filter(bytes -> withoutReturns(bytes).length == bytes.length - 1)
                .findFirst()
                .orElseThrow();
        Path file = OnDisk.write(
                worldOf(B).resolve("playerdata/00000000-0000-4000-8000-000000000001.dat"), withoutReturns(whole));

        assertThat(OnDisk.repair(top.resolve("world"), PLAIN).isWhole()).isTrue();
        assertThat(file).hasBinaryContent(whole);
    }

    private static byte[] withoutReturns(byte[] bytes) {
        return new String(bytes, StandardCharsets.ISO_8859_1)
                .replace("\r\n", "\n")
                .getBytes(StandardCharsets.ISO_8859_1);
    }

    @Test
    void recordsThatHaveSlippedOffTheirSectorsAreFound() throws IOException {
        Path world = worldOf(A, B, A.offset(2, 0));
        OnDisk.change(
                world.resolve("region/r.0.0.mca"),
                bytes -> ByteBuffer.allocate(bytes.length - 700)
                        .put(bytes, 0, 3 * SECTOR - 700)
                        .put(bytes, 3 * SECTOR, 2 * SECTOR)
                        .array());
        assertIsAsItsBackup(OnDisk.repair(world, DROP));
    }

    @Test
    void aRegionUnderAnotherNameIsNeverDroppedAndNorAreItsEntities() throws IOException {
        played.move(1, A);
        Path world = worldOf(A, B);
        Files.move(world.resolve("region/r.0.0.mca"), world.resolve("region/r.-3.-1.mca"));
        Map<Path, ByteBuffer> before = OnDisk.contents(world);
        RepairReport report = OnDisk.repair(world, DROP);
        assertThat(OnDisk.contents(world)).isEqualTo(before);
        assertThat(report.damaged()).hasSize(2).allMatch(one -> one.trueRegion().equals(Optional.of(A.region())));
        assertThat(report.regions()).allMatch(region -> region.gaps().chunksGone() == 0);
    }

    @Test
    void aRegionThatAnotherWasCopiedOverComesBackWholeFromTheBackup() throws IOException {
        Path world = worldOf(A, A.offset(2, 0), B.offset(32, 0), B.offset(32, 1));
        OnDisk.write(world.resolve("region/r.0.0.mca"), Files.readAllBytes(world.resolve("region/r.1.0.mca")));
        assertIsAsItsBackup(OnDisk.repair(world, PLAIN.withBackup(top.resolve("backup"))));
        try (RegionFile file = RegionFile.open(world.resolve("region/r.0.0.mca"))) {
            assertThat(file.chunks()).hasSize(2);
            assertThat(file.unlistedChunks()).isEmpty();
        }
    }

    @Test
    void aChunkThatTheGameWouldThrowAwayIsTakenFromTheBackup() throws IOException {
        worldOf(A, B);
        CompoundTag broken = played.saveTerrain(A, 0).terrain(B, 0);
        broken.getCompounds("sections")
                .get(0)
                .getCompound("block_states")
                .orElseThrow()
                .put("data", new Tag.LongArrayTag(new long[3]));
        Path world = played.save("region", B, broken).saveTerrain(A, 0).writeTo(top.resolve("world"));
        RepairReport report = OnDisk.repair(world, PLAIN.withBackup(top.resolve("backup")));
        assertThat(report.isWhole()).isTrue();
        assertThat(OnDisk.differences(world, top.resolve("backup"))).containsExactly("region " + A + " differs");
    }

    @Test
    void aChunkOfANewerGameComesBackAndIsNeverDropped() throws IOException {
        played.save("region", B, played.terrain(B, 0).putInt("DataVersion", PlayedWorld.VERSION + 1));
        Path world = worldOf(A);
        OnDisk.zero(world.resolve("region/r.0.0.mca"), 2 * SECTOR);
        assertThat(OnDisk.repair(world, DROP).damaged())
                .extracting(DamagedChunk::fault)
                .containsExactly(Fault.NEWER_THAN_WORLD);
        assertThat(OnDisk.chunks(world, "region")).containsOnlyKeys(A, B);
    }

    @Test
    void aFileThatFailsStopsNoOther() throws IOException {
        Path world = worldOf(A, A.offset(32, 0), A.offset(64, 0));
        for (int x = 0; x < 3; x++) {
            OnDisk.zero(world.resolve("region/r." + x + ".0.mca"), 2 * SECTOR);
        }
        OnDisk.write(world.resolve("region/r.0.0.mca.tmp/in-the-way"), new byte[1]);
        OnDisk.write(world.resolve("region/unreadable/r.1.0.mca.1.tmp/in-the-way"), new byte[1]);
        List<RegionOutcome> regions = WorldRepair.run(world, PLAIN).regions();
        assertThat(regions.get(0).remarks()).containsOnlyKeys(Remark.NAME_TAKEN);
        assertThat(regions.get(1).failure()).isPresent();
        assertThat(regions).extracting(RegionOutcome::rewritten).containsExactly(false, false, true);
        assertThat(OnDisk.chunks(world, "region")).containsOnlyKeys(A.offset(64, 0));
    }

    @ParameterizedTest
    @ValueSource(ints = {100, SECTOR, 2 * SECTOR})
    void aFileThatHasLostItsFirstBytesComesBackWhole(int bytesLost) throws IOException {
        Path world = worldOf(A, B, new ChunkPos(2, 0));
        OnDisk.change(world.resolve("region/r.0.0.mca"), bytes -> Arrays.copyOfRange(bytes, bytesLost, bytes.length));
        assertIsAsItsBackup(OnDisk.repair(world, PLAIN));
    }
}
