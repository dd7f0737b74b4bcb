package chunklab.region;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.Nbt;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Files built byte by byte: chunk (0, 0) in sector 2 gets the damage, and chunk (1, 0) in sector 3 must not notice. */
class DamagedRegionTest {
    private static final ChunkPos HURT = new ChunkPos(0, 0);
    private static final ChunkPos SOUND = new ChunkPos(1, 0);
    private static final byte[] NBT = Nbt.write(new CompoundTag().putString("text", "some text, some text"));

    @TempDir
    Path folder;

    private Path build(Consumer<ByteBuffer> change, int length) throws IOException {
        byte[] stream =
                Payload.compress(NBT, Compression.DEFLATE, DeflateEngine.JDK).bytes();
        ByteBuffer file = ByteBuffer.allocate(4 * 4096).putInt(0x201).putInt(0x301);
        for (int sector = 2; sector <= 3; sector++) {
            file.position(sector * 4096).putInt(stream.length + 1).put((byte) 2).put(stream);
        }
        change.accept(file);
        return Files.write(folder.resolve("r.0.0.mca"), Arrays.copyOf(file.array(), length));
    }

    static Stream<Object[]> faults() {
        Map<String, Consumer<ByteBuffer>> faults = new LinkedHashMap<>();
        faults.put("points into the header", file -> file.putInt(0, 0x101));
        faults.put("count of 0", file -> file.putInt(0, 0x200));
        faults.put("past the end", file -> file.putInt(0, 0x401));
        faults.put("length of 4093", file -> file.putInt(8192, 4093));
        faults.put("length of 0", file -> file.putInt(8192, 0));
        faults.put("length of -1", file -> file.putInt(8192, -1));
        faults.put("deflate stream is cut short", file -> file.putInt(8192, 12));
        faults.put("deflate stream is garbled", file -> file.put(8197, (byte) 0));
        faults.put("lz4 stream is", file -> file.put(8196, (byte) 4));
        faults.put("unknown compression id 9", file -> file.put(8196, (byte) 9));
        faults.put("custom compression \"a:b\"", file -> file.put(8196, new byte[] {127, 0, 3, 'a', ':', 'b'}));
        faults.put("c.0.0.mcc is missing", file -> file.put(8196, (byte) 130));
        return faults.entrySet().stream().map(fault -> new Object[] {fault.getKey(), fault.getValue()});
    }

    @ParameterizedTest
    @MethodSource("faults")
    void aDamagedChunkIsAnErrorThatNamesFileChunkAndCauseAndHarmsNoOther(String cause, Consumer<ByteBuffer> fault)
            throws IOException {
        try (RegionFile file = RegionFile.open(build(fault, 4 * 4096))) {
            assertThatThrownBy(() -> file.read(HURT))
                    .isInstanceOf(DamagedChunkException.class)
                    .hasMessageContainingAll("r.0.0.mca", "chunk (0, 0)", cause);
            file.write(new ChunkPos(2, 0), NBT);
            assertThatThrownBy(() -> file.read(HURT)).isInstanceOf(DamagedChunkException.class);
            file.write(HURT, NBT);
            file.write(new ChunkPos(3, 0), new byte[9]);
            for (ChunkPos chunk : List.of(HURT, SOUND, new ChunkPos(2, 0))) {
                assertThat(file.read(chunk).orElseThrow()).isEqualTo(NBT);
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void aSectorThatTwoEntriesNameIsNotFreedByOneOfThem(WriteMode mode) throws IOException {
        try (RegionFile file = RegionFile.open(
                build(bytes -> bytes.putInt(0, 0x301), 4 * 4096),
                StorageOptions.defaults().with(mode))) {
            for (int x : new int[] {0, 2, 3}) {
                file.write(new ChunkPos(x, 0), new byte[5]);
            }
            assertThat(file.read(SOUND).orElseThrow()).isEqualTo(NBT);
        }
    }

    @Test
    void aLastSectorWithoutPaddingIsReadAndAppendedTo() throws IOException {
        try (RegionFile file = RegionFile.open(build(bytes -> {}, 3 * 4096 + 60))) {
            assertThat(file.read(SOUND).orElseThrow()).isEqualTo(NBT);
            file.write(new ChunkPos(2, 0), new byte[5]);
            assertThat(file.read(SOUND).orElseThrow()).isEqualTo(NBT);
        }
    }

    @Test
    void aFileThatEndsTooSoonIsDamagedButOneOfLengthZeroIsEmpty() throws IOException {
        for (Map.Entry<Integer, String> cut : Map.of(6, "inside its header", 3 * 4096 + 9, "inside its record")
                .entrySet()) {
            try (RegionFile file = RegionFile.open(build(bytes -> {}, cut.getKey()))) {
                assertThatThrownBy(() -> file.read(SOUND)).hasMessageContaining(cut.getValue());
            }
        }
        Path empty = build(bytes -> {}, 0);
        try (RegionFile file = RegionFile.open(empty)) {
            assertThat(file.read(SOUND)).isEmpty();
        }
        assertThat(empty).isEmptyFile();
    }

    @Test
    void aCountOf255MayMeanThatTheLengthGivesTheSize() throws IOException {
        byte[] large = new byte[300 * 4096];
        new Random(1).nextBytes(large);
        ByteBuffer bytes = ByteBuffer.allocate(303 * 4096).putInt(0x2FF);
        bytes.position(8192).putInt(large.length + 1).put((byte) 3).put(large);
        try (RegionFile file = RegionFile.open(Files.write(folder.resolve("r.0.0.mca"), bytes.array()))) {
            file.write(SOUND, NBT);
            assertThat(Arrays.equals(file.read(HURT).orElseThrow(), large)).isTrue();
        }
    }
}
