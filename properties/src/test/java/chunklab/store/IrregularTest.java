package chunklab.store;

import static org.assertj.core.api.Assertions.assertThat;

import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.ListTag;
import chunklab.nbt.Nbt;
import chunklab.nbt.Tag;
import chunklab.region.DeflateEngine;
import chunklab.region.Fault;
import chunklab.region.RegionFile;
import chunklab.region.SidecarIndex;
import chunklab.region.StorageOptions;
import chunklab.sim.DiskState;
import chunklab.sim.SimulatedDisk;
import chunklab.worlds.survey.RecordJudge;
import chunklab.worlds.survey.RegionSurvey;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Where the line runs between what the game loads, though it is off the format, and what is damage. */
class IrregularTest {
    private static final ChunkPos A = new ChunkPos(0, 0);
    private static final Path FILE = Path.of("/world/region/r.0.0.mca").toAbsolutePath();

    private static RawRegion cutBy(int bytes, int id, int padding) {
        return new RawRegion()
                .add(A, RawRegion.padded(A, padding, true), id, 0)
                .change(file -> file.bytes.putInt(8192, file.bytes.getInt(8192) - bytes));
    }

    private final SimulatedDisk disk = new SimulatedDisk(DiskState.EMPTY);
    private final StorageOptions storage = StorageOptions.defaults().with(disk);

    private RegionSurvey survey() throws IOException {
        return RecordJudge.ofFileAlone(FILE).survey(FILE, storage, SidecarIndex.NONE);
    }

    private List<Fault> faults(RawRegion region) throws IOException {
        region.writeTo(FILE.getParent(), disk);
        return survey().damaged().stream().map(ChunkDamage::fault).toList();
    }

    /** gzip's trailer has 8 bytes, zlib's checksum 4, and LZ4's end block 21. */
    @ParameterizedTest
    @CsvSource({"1,1,9", "1,5,9", "1,8,9", "2,1,9", "2,4,9", "2,4,1100000", "4,1,9", "4,21,9", "4,21,200000"})
    void aStreamThatBreaksOffAfterItsNbtIsReadAndARewriteMakesItRegular(int id, int cut, int padding)
            throws IOException {
        RawRegion region = cutBy(cut, id, padding);
        assertThat(faults(region)).isEmpty();
        assertThat(survey().chunks())
                .singleElement()
                .matches(chunk -> chunk.irregularity().isPresent());

        for (DeflateEngine engine : DeflateEngine.values()) {
            try (RegionFile file = RegionFile.open(FILE, storage)) {
                assertThat(file.readPayload(A).orElseThrow().decompress(engine)).isEqualTo(region.contents.get(A));
            }
        }
        RegionFile.open(FILE, storage).recreate(chunk -> Optional.empty());
        assertThat(survey().chunks())
                .singleElement()
                .matches(chunk -> chunk.irregularity().isEmpty());
        try (RegionFile file = RegionFile.open(FILE, storage)) {
            assertThat(file.read(A).orElseThrow()).isEqualTo(region.contents.get(A));
        }
    }

    @ParameterizedTest
    @CsvSource({"1,12", "2,8", "4,22"})
    void aCutThatTakesAnyOfTheNbtIsDamage(int id, int cut) throws IOException {
        assertThat(faults(cutBy(cut, id, 5000))).containsExactly(Fault.CUT_SHORT);
    }

    /** The byte that is changed is counted from the end of the whole stream. */
    @ParameterizedTest
    @CsvSource({"1,0,8,true", "1,6,8,true", "2,1,4,true", "2,0,1,false", "4,21,30,false"})
    void aWrongChecksumIsDamageOnlyWhereTheGameChecksIt(int id, int cut, int fromEnd, boolean loads)
            throws IOException {
        RawRegion region = cutBy(cut, id, 5000);
        region.bytes.array()[8196 + region.bytes.getInt(8192) + cut - fromEnd] ^= 1;
        assertThat(faults(region)).isEqualTo(loads ? List.of() : List.of(Fault.GARBLED));
        assertThat(survey().chunks())
                .hasSize(loads ? 1 : 0)
                .allMatch(chunk -> chunk.irregularity().isPresent());
    }

    @Test
    void fourByteUtf8IsDamageInAnyStringOrKeyAndSurrogatesAreNot() throws IOException {
        String lone = "\uD83C";
        for (CompoundTag sign : List.of(
                new CompoundTag().putString("text", "a line of text with ???? in it " + lone),
                new CompoundTag().putInt("????", 1),
                new CompoundTag().put("lines", ListTag.of(List.of(new Tag.StringTag("????")))))) {
            byte[] nbt = Nbt.write(RawRegion.terrain(A).put("block_entities", ListTag.of(List.of(sign))));
            assertThat(faults(new RawRegion().add(A, nbt, 2, 0))).isEmpty();
            ByteBuffer.wrap(nbt).putInt(new String(nbt, StandardCharsets.ISO_8859_1).indexOf("????"), 0xF09F8CB2);
            assertThat(faults(new RawRegion().add(A, nbt, 2, 0))).containsExactly(Fault.BAD_STRING);
        }
    }
}
