package chunklab.region;

import static org.assertj.core.api.Assertions.assertThat;

import chunklab.nbt.CompoundTag;
import chunklab.nbt.Nbt;
import com.fulcrumgenomics.jlibdeflate.LibdeflateCompressor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class CompressionProperties {
    @Property(tries = 100)
    void theSlowerLevelIsUsedJustWhereItMaySaveASector(
            @ForAll long seed, @ForAll @IntRange(min = 10, max = 300) int hundreds) throws IOException {
        Assume.that(DeflateEngine.LIBDEFLATE.effective() == DeflateEngine.LIBDEFLATE);
        Random random = new Random(seed);
        byte[] raw = new byte[100 * hundreds];
        for (int i = 0; i < raw.length; i++) {
            raw[i] = (byte) (i < 50 || random.nextInt(4) == 0 ? random.nextInt(8) : raw[i - 50]);
        }
        try (LibdeflateCompressor first = new LibdeflateCompressor(1);
                LibdeflateCompressor sixth = new LibdeflateCompressor(6)) {
            int quick = first.zlibCompress(raw).length;
            int thorough = sixth.zlibCompress(raw).length;
            int intoLastSector = (quick + 4) % 4096 + 1;
            Payload payload = Payload.compress(raw, Compression.DEFLATE, DeflateEngine.LIBDEFLATE);
            assertThat(payload.decompress(DeflateEngine.JDK)).isEqualTo(raw);
            if (intoLastSector < 0.10 * quick) {
                assertThat(payload.bytes()).hasSize(Math.min(quick, thorough));
            } else if (intoLastSector > 0.12 * quick) {
                assertThat(payload.bytes()).hasSize(quick);
            }
        }
    }

    @Property(tries = 500)
    void bothEnginesJudgeAnyGzipStreamAlike(@ForAll long seed) {
        Random random = new Random(seed);
        byte[] nbt = Nbt.write(new CompoundTag().putInt("value", random.nextInt()));
        int split = random.nextBoolean() ? nbt.length : random.nextInt(nbt.length);
        ByteArrayOutputStream stored = new ByteArrayOutputStream();
        for (byte[] part : List.of(Arrays.copyOf(nbt, split), Arrays.copyOfRange(nbt, split, nbt.length))) {
            if (part.length > 0) {
                stored.writeBytes(Payload.compress(part, Compression.GZIP, DeflateEngine.JDK)
                        .bytes());
            }
        }
        byte[] stream =
                Arrays.copyOf(stored.toByteArray(), stored.size() + (random.nextBoolean() ? 0 : random.nextInt(9) - 4));
        stream[random.nextInt(stream.length)] ^= (byte) (1 << random.nextInt(16));
        Payload payload = new Payload(Compression.GZIP, stream);
        assertThat(outcome(payload, DeflateEngine.LIBDEFLATE)).isEqualTo(outcome(payload, DeflateEngine.JDK));
    }

    private static String outcome(Payload payload, DeflateEngine engine) {
        try {
            return Arrays.toString(payload.decompress(engine));
        } catch (IOException damaged) {
            return damaged.getMessage();
        }
    }
}
