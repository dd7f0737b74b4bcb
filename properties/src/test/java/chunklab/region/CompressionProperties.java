package chunklab.region;

import static org.assertj.core.api.Assertions.assertThat;

import chunklab.nbt.CompoundTag;
import chunklab.nbt.Nbt;
import com.fulcrumgenomics.jlibdeflate.LibdeflateCompressor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Assume;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.RandomDistribution;
import net.jqwik.api.constraints.IntRange;

class CompressionProperties {
    @Property(tries = 100)
    void theSlowerLevelIsUsedJustWhereItMaySaveASector(
            @ForAll @IntRange(min = 10, max = 300) int hundreds,
            @ForAll @IntRange(min = 10, max = 100) int period,
            @ForAll @IntRange(min = 2, max = 6) int bytesToAChange)
            throws IOException {
        Assume.that(DeflateEngine.LIBDEFLATE.effective() == DeflateEngine.LIBDEFLATE);
        Random noise = new Random(1);
        byte[] raw = new byte[100 * hundreds];
        for (int i = 0; i < raw.length; i++) {
            raw[i] = (byte) (i < period || noise.nextInt(bytesToAChange) == 0 ? noise.nextInt(8) : raw[i - period]);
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

    /** The stream may be in two members, be longer or shorter than it should, and have one bit flipped. */
    @Property(tries = 500, edgeCases = EdgeCasesMode.NONE)
    void bothEnginesJudgeAnyGzipStreamAlike(
            @ForAll int value,
            @ForAll @IntRange(max = 31) int inTheFirstMember,
            @ForAll("surpluses") int surplus,
            @ForAll("bits") Optional<Integer> flipped) {
        byte[] nbt = Nbt.write(new CompoundTag().putInt("value", value));
        int split = Math.min(nbt.length, inTheFirstMember);
        ByteArrayOutputStream stored = new ByteArrayOutputStream();
        for (byte[] part : List.of(Arrays.copyOf(nbt, split), Arrays.copyOfRange(nbt, split, nbt.length))) {
            if (part.length > 0) {
                stored.writeBytes(Payload.compress(part, Compression.GZIP, DeflateEngine.JDK)
                        .bytes());
            }
        }
        byte[] stream = Arrays.copyOf(stored.toByteArray(), stored.size() + surplus);
        flipped.ifPresent(bit -> stream[bit / 8 % stream.length] ^= (byte) (1 << (bit % 8)));
        Payload payload = new Payload(Compression.GZIP, stream);
        assertThat(outcome(payload, DeflateEngine.LIBDEFLATE)).isEqualTo(outcome(payload, DeflateEngine.JDK));
    }

    @Provide
    Arbitrary<Integer> surpluses() {
        return Arbitraries.oneOf(Arbitraries.just(0), Arbitraries.integers().between(-4, 4));
    }

    @Provide
    Arbitrary<Optional<Integer>> bits() {
        return Arbitraries.integers()
                .between(0, 9999)
                .withDistribution(RandomDistribution.uniform())
                .optional(0.5);
    }

    private static String outcome(Payload payload, DeflateEngine engine) {
        try {
            return Arrays.toString(payload.decompress(engine));
        } catch (IOException damaged) {
            return damaged.getMessage();
        }
    }
}
