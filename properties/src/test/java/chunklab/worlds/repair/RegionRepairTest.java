package chunklab.worlds.repair;

import static chunklab.worlds.repair.RepairRig.FILE;
import static chunklab.worlds.repair.RepairRig.Run.DROP;
import static chunklab.worlds.repair.RepairRig.Run.FROM_BACKUP;
import static chunklab.worlds.repair.RepairRig.Run.PLAIN;
import static chunklab.worlds.repair.RepairRig.Run.UNLISTED;
import static chunklab.worlds.repair.RepairRig.savedAt;
import static org.assertj.core.api.Assertions.assertThat;

import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.Nbt;
import chunklab.region.Fault;
import chunklab.store.ChunkDamage;
import chunklab.store.RawRegion;
import chunklab.worlds.survey.Gaps;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What becomes of one damaged file of terrain. */
class RegionRepairTest {
    private static final ChunkPos A = new ChunkPos(0, 0);
    private static final ChunkPos B = new ChunkPos(1, 0);
    private static final ChunkPos SOUND = new ChunkPos(2, 0);
    private static final ChunkPos FAR = new ChunkPos(0, 20);

    private static void garble(RawRegion region, int sector) {
        region.bytes.putInt(sector * 4096 + 20, -1);
    }

    @Test
    void theNewerOfTheFileAndTheBackupWinsAndWhatNeitherHasStaysUntilItIsDropped() throws IOException {
        RawRegion region = new RawRegion()
                .add(A, savedAt(A, 1, 9), 2, 0)
                .add(A, savedAt(A, 2, 9), 2, 0)
                .add(B)
                .add(FAR);
        for (int sector = 3; sector <= 5; sector++) {
            garble(region, sector);
        }
        RepairRig rig = new RepairRig(region)
                .withBackup(new RawRegion().add(A).add(B).add(FAR).change(file -> garble(file, 4)));
        RegionOutcome plan = rig.repair(FROM_BACKUP);
        assertThat(plan.restored()).isEqualTo(Map.of(Source.FILE, Set.of(A), Source.BACKUP, Set.of(B)));
        assertThat(plan.mayBeOlder()).containsExactly(A, B);
        assertThat(rig.chunks().get(A)).isEqualTo(ByteBuffer.wrap(savedAt(A, 1, 9)));
        assertThat(rig.damage()).extracting(ChunkDamage::chunk).containsExactly(FAR);
        assertThat(rig.repair(DROP).dropped()).containsExactly(FAR);
        assertThat(rig.chunks()).containsOnlyKeys(A, B);
    }

    @Test
    void swappedEntriesArePutRightWithTheirVeryVersions() throws IOException {
        RawRegion region = new RawRegion().add(A).add(B);
        byte[] sound = region.file();
        RepairRig rig =
                new RepairRig(region.change(file -> file.bytes.putInt(0, 0x301).putInt(4, 0x201)));
        assertThat(rig.repair(PLAIN).mayBeOlder()).isEmpty();
        assertThat(rig.bytesOf(FILE)).contains(ByteBuffer.wrap(sound));
    }

    @Test
    void ofTwoVersionsFromOneTickTheUpgradedOneIsNewerWhereverItLies() throws IOException {
        byte[] upgraded = Nbt.write(RawRegion.terrain(A).putInt("DataVersion", 5000));
        RepairRig rig = new RepairRig(
                new RawRegion().add(A).add(A, upgraded, 2, 0).add(A).change(file -> file.bytes.put(0, new byte[8192])));
        assertThat(rig.repair(PLAIN).mayBeOlder()).isEmpty();
        assertThat(rig.chunks().get(A)).isEqualTo(ByteBuffer.wrap(upgraded));
    }

    @Test
    void aChunkThatAnotherWasWrittenOverIsSaidToBeOlder() throws IOException {
        RawRegion region = new RawRegion().add(A).add(B).change(file -> file.bytes.putInt(0, 0x301));
        assertThat(new RepairRig(region).repair(PLAIN).mayBeOlder()).containsExactly(A);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 'x', 0xFF})
    void aHeaderOfAnyOneByteIsRebuiltWithItsSidecarsAndLongRecords(int filler) throws IOException {
        RawRegion region = new RawRegion()
                .add(A, savedAt(A, 1, 1_100_000), 3, 0)
                .addSidecar(B, savedAt(B, 1, 9), 4, 7)
                .add(FAR)
                .change(file -> Arrays.fill(file.bytes.array(), 0, 8192, (byte) filler));
        RepairRig rig = new RepairRig(region);
        RegionOutcome plan = rig.repair(PLAIN);
        assertThat(plan.restored()).isEqualTo(Map.of(Source.FILE, Set.of(A, FAR), Source.SIDECAR, Set.of(B)));
        assertThat(plan.isWhole()).isTrue();
        assertThat(rig.chunks().get(A)).isEqualTo(ByteBuffer.wrap(region.contents.get(A)));
    }

    @Test
    void garbageInOnePartOfAHeaderDoesNotHideAChunkThatIsLostInAnother() throws IOException {
        RawRegion region = new RawRegion().add(A).add(FAR).change(file -> {
            Arrays.fill(file.bytes.array(), 0, 512, (byte) 'x');
            file.length -= 4096;
        });
        RepairRig rig = new RepairRig(region);
        assertThat(rig.repair(PLAIN).count(Remark.CLEARED_ENTRIES)).isEqualTo(127);
        assertThat(rig.damage()).extracting(ChunkDamage::chunk).containsExactly(FAR);
    }

    /** A and B were saved in 2023, and B's record is destroyed. */
    private static RawRegion withOneLost() throws IOException {
        return new RawRegion().add(A).add(B).change(file -> {
            file.bytes.put(4096, new byte[4096]).putInt(4096, 1_700_000_000).putInt(4100, 1_700_000_000);
            garble(file, 3);
        });
    }

    @Test
    void underGarbageEntriesTheTimestampsShowWhichChunkIsLost() throws IOException {
        RepairRig rig = new RepairRig(
                        withOneLost().change(file -> Arrays.fill(file.bytes.array(), 0, 4096, (byte) 'x')))
                .withBackup(new RawRegion().add(B));
        assertThat(rig.repair(PLAIN).gaps()).isEqualTo(new Gaps(1, 0, 1));
        assertThat(rig.repair(FROM_BACKUP).isWhole()).isTrue();
        assertThat(rig.chunks()).containsOnlyKeys(A, B);
    }

    @ParameterizedTest
    @ValueSource(ints = {4096, 8192})
    void aHeaderThatIsRebuiltWithoutSomeChunkSaysSo(int wiped) throws IOException {
        RawRegion lacking = withOneLost().change(file -> file.bytes.put(0, new byte[wiped]));
        RawRegion whole = new RawRegion().add(A).add(B).change(file -> file.bytes.put(0, new byte[wiped]));
        assertThat(new RepairRig(lacking).repair(PLAIN).gaps().chunksGone()).isEqualTo(1);
        assertThat(new RepairRig(whole).repair(PLAIN).isWhole()).isTrue();
    }

    @Test
    void anEntryThatChangedPlacesWithAnEmptySlotIsPutBack() throws IOException {
        RepairRig rig = new RepairRig(new RawRegion()
                .add(A)
                .change(file -> file.bytes.putInt(0, 0).putInt(4, 0x201).putInt(4096, 1_700_000_000)));
        assertThat(rig.repair(PLAIN).isWhole()).isTrue();
        assertThat(rig.chunks()).containsOnlyKeys(A);
    }

    @Test
    void anUncompressedRecordThatEndsInZerosIsDamaged() throws IOException {
        byte[] nbt = Nbt.write(new CompoundTag().putString("Status", "full").putInt("DataVersion", 3953));
        Arrays.fill(nbt, 15, nbt.length, (byte) 0);
        RepairRig rig = new RepairRig(new RawRegion().add(A, nbt, 3, 0)).withBackup(new RawRegion().add(A));
        assertThat(rig.repair(FROM_BACKUP).restored()).isEqualTo(Map.of(Source.BACKUP, Set.of(A)));
    }

    @Test
    void aDamagedSidecarThatIsNoLongerNamedIsMovedAside() throws IOException {
        RepairRig rig = new RepairRig(new RawRegion().addSidecar(B, new byte[] {1, 2, 3}, 2, 0))
                .withBackup(new RawRegion().add(B));
        ByteBuffer damaged = rig.bytesOf(FILE.resolveSibling("c.1.0.mcc")).orElseThrow();
        rig.repair(FROM_BACKUP);
        assertThat(rig.bytesOf(FILE.resolveSibling("c.1.0.mcc"))).isEmpty();
        assertThat(rig.bytesOf(FILE.resolveSibling("unreadable/c.1.0.mcc.1"))).contains(damaged);
    }

    @Test
    void aLengthThatIsTooLargeHidesNoLaterRecord() throws IOException {
        RepairRig rig = new RepairRig(new RawRegion()
                .add(A)
                .add(B)
                .change(file -> file.bytes.put(0, new byte[8192]).putInt(8192, 8000)));
        rig.repair(PLAIN);
        assertThat(rig.chunks()).containsOnlyKeys(A, B);
    }

    @Test
    void aMerelyEmptySlotIsFilledOnlyWhenAskedAndNeverFromTheBackup() throws IOException {
        RawRegion region = new RawRegion()
                .add(A)
                .add(B)
                .add(SOUND)
                .change(file -> file.bytes.putInt(0, 0x101).putInt(4, 0));
        RepairRig rig = new RepairRig(region).withBackup(new RawRegion().add(B).add(FAR));
        assertThat(rig.repair(FROM_BACKUP).count(Remark.UNLISTED_CHUNKS)).isEqualTo(1);
        assertThat(rig.chunks()).containsOnlyKeys(A, SOUND);
        rig.repair(UNLISTED);
        assertThat(rig.chunks()).containsOnlyKeys(A, B, SOUND);
    }

    @ParameterizedTest
    @ValueSource(ints = {40, 512})
    void aDiskBlockOfZeroedEntriesIsALossAndAFewZeroedEntriesArePruning(int zeroed) throws IOException {
        RawRegion region = new RawRegion().add(FAR);
        for (int x = 0; x < 12; x++) {
            region.add(new ChunkPos(x, 0));
        }
        RepairRig rig = new RepairRig(region.change(file -> file.bytes.put(0, new byte[zeroed])));
        rig.repair(PLAIN);
        assertThat(rig.chunks()).hasSize(zeroed == 512 ? 13 : 3);
    }

    @Test
    void aRemovedChunkNeverComesBack() throws IOException {
        RepairRig rig = new RepairRig(new RawRegion().add(A).add(B).addSidecar(B, savedAt(B, 1, 9), 2, 0));
        assertThat(rig.repair(DROP, B).dropped()).containsExactly(B);
        assertThat(rig.repair(UNLISTED).restored()).isEmpty();
        assertThat(rig.bytesOf(FILE.resolveSibling("unreadable/c.1.0.mcc.1"))).isPresent();
    }

    @Test
    void recordsWithoutAPositionOrOfAnotherRegionAreNotPlaced() throws IOException {
        RawRegion region = new RawRegion()
                .add(A, Nbt.write(new CompoundTag().put("Sections", new CompoundTag())), 2, 0)
                .add(B, savedAt(B.offset(32, 0), 1, 9), 2, 0)
                .change(file -> file.bytes.put(0, new byte[8192]));
        RepairRig rig = new RepairRig(region);
        assertThat(rig.repair(PLAIN).rewritten()).isFalse();
        assertThat(rig.damage()).extracting(ChunkDamage::fault).containsExactly(Fault.WIPED_HEADER);
    }

    @ParameterizedTest
    @ValueSource(ints = {100, 5000, 20_000})
    void aFileOfZerosStaysDamagedUntilABackupRefillsItOrItIsDropped(int length) throws IOException {
        RawRegion zeros = new RawRegion().change(file -> file.length = length);
        RepairRig rig = new RepairRig(zeros).withBackup(new RawRegion().add(A).add(FAR));
        assertThat(rig.repair(PLAIN).damaged()).isOne();
        rig.repair(FROM_BACKUP);
        assertThat(rig.chunks()).containsOnlyKeys(A, FAR);
        assertThat(new RepairRig(zeros).repair(DROP).isWhole()).isTrue();
    }

    @Test
    void aModsCompressionIsNeitherReplacedNorDropped() throws IOException {
        RawRegion region = new RawRegion().add(A).add(A, new byte[] {0, 3, 'a', ':', 'b', 9}, 127, 0);
        RepairRig rig = new RepairRig(region);
        assertThat(rig.repair(DROP).rewritten()).isFalse();
        assertThat(rig.damage()).extracting(ChunkDamage::fault).containsExactly(Fault.CUSTOM_COMPRESSION);
    }
}
