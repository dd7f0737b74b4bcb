package chunklab.region;

import static org.assertj.core.api.Assertions.assertThat;

import com.fulcrumgenomics.jlibdeflate.LibdeflateCompressor;
import java.io.IOException;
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
}
