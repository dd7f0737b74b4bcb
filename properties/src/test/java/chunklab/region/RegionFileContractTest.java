package chunklab.region;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import chunklab.grid.ChunkPos;
import chunklab.sim.SimulatedDisk;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.DeflaterOutputStream;
import org.junit.jupiter.api.Test;

class RegionFileContractTest {
    private static final Path FILE = Path.of("/world/region/r.0.0.mca").toAbsolutePath();
    private static final ChunkPos A = new ChunkPos(0, 0);

    private final SimulatedDisk disk = new SimulatedDisk();
    private final StorageOptions options = StorageOptions.defaults().with(disk);

    private static byte[] noise(int bytes) {
        byte[] noise = new byte[bytes];
        new Random(bytes).nextBytes(noise);
        return noise;
    }

    @Test
    void aClosedFileRefusesEveryCallEvenIfItWasNeverCreated() throws IOException {
        RegionFile file = RegionFile.open(FILE, options);
        assertThat(file.size()).isZero();
        file.close();
        Stream.<org.assertj.core.api.ThrowableAssert.ThrowingCallable>of(
                        file::size,
                        file::flush,
                        file::unlistedChunks,
                        () -> file.entry(A),
                        () -> file.read(A),
                        () -> file.delete(A),
                        () -> file.keepAside(A))
                .forEach(call -> assertThatThrownBy(call).hasMessageContaining("is closed"));
    }

    @Test
    void aChunkOfAnotherRegionIsRefusedBeforeAnythingIsWritten() throws IOException {
        try (RegionFile file = RegionFile.open(FILE, options)) {
            assertThatThrownBy(() -> file.write(new ChunkPos(32, 0), new byte[1]))
                    .isInstanceOf(IllegalArgumentException.class);
            assertThat(disk.state().files()).isEmpty();
            file.write(A, new byte[3]);
            assertThat(file.read(A, (nbt, length) -> length)).hasValue(3);
            assertThat(file.size()).isEqualTo(3 * 4096);
        }
    }

    @Test
    void aChunkThatStaysInASidecarKeepsItsCompressionAndIsKeptAsideWithIt() throws IOException {
        try (RegionFile file = RegionFile.open(FILE, options)) {
            for (Compression compression : List.of(Compression.NONE, Compression.LZ4)) {
                file.commit(Map.of(A, Optional.of(Payload.compress(noise(1_100_000), compression, DeflateEngine.JDK))));
            }
            assertThat(file.readPayload(A).orElseThrow().compression()).isEqualTo(Compression.NONE);
            file.keepAside(A);
        }
        assertThat(disk.state().durablePart().files().stream()
                        .filter(path -> path.getParent().endsWith("unreadable"))
                        .map(path -> disk.state().contentsOf(path).orElseThrow().size()))
                .containsExactlyInAnyOrder(4096L, 1_100_000L);
    }

    @Test
    void theJdkEngineWritesTheGamesBytesAndLibdeflateItsOwn() throws IOException {
        byte[] text = new Random(1)
                .ints(9000, 0, 50)
                .mapToObj(String::valueOf)
                .collect(Collectors.joining(" "))
                .getBytes(UTF_8);
        ByteArrayOutputStream game = new ByteArrayOutputStream();
        try (OutputStream out = new DeflaterOutputStream(game)) {
            out.write(text);
        }
        for (DeflateEngine engine : DeflateEngine.values()) {
            assertThat(Arrays.equals(
                            Payload.compress(text, Compression.DEFLATE, engine).bytes(), game.toByteArray()))
                    .isEqualTo(engine.effective() == DeflateEngine.JDK);
        }
    }

    @Test
    void aParserIsLentTheSameBufferAgainAndMayUseAnotherMeanwhile() throws IOException {
        Payload payload = Payload.compress(noise(99), Compression.DEFLATE, DeflateEngine.LIBDEFLATE);
        byte[] lent = payload.parse(DeflateEngine.LIBDEFLATE, (nbt, length) -> {
            Payload.compress(noise(200), Compression.DEFLATE, DeflateEngine.LIBDEFLATE)
                    .decompress(DeflateEngine.LIBDEFLATE);
            assertThat(Arrays.copyOf(nbt, length)).isEqualTo(noise(99));
            return nbt;
        });
        assertThat(payload.<Boolean>parse(DeflateEngine.JDK, (nbt, length) -> nbt == lent))
                .isTrue();
    }

    @Test
    void aRecordThatLacksItsLastByteIsCutAndAWholeOneIsNot() throws IOException {
        for (int missing : new int[] {0, 1}) {
            disk.replace(
                    FILE,
                    Arrays.copyOf(
                            ByteBuffer.allocate(9000)
                                    .putInt(0x201)
                                    .position(8192)
                                    .putInt(11)
                                    .put((byte) 3)
                                    .array(),
                            8192 + 15 - missing));
            try (RegionFile file = RegionFile.open(FILE, options)) {
                assertThat(String.valueOf(catchThrowable(() -> file.read(A))))
                        .endsWith(missing == 0 ? "null" : "the file ends inside its record");
            }
        }
    }
}
