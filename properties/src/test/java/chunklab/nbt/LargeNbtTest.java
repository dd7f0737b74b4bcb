package chunklab.nbt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.RandomDistribution;

class LargeNbtTest {
    /** A root with one list, of so many elements that are each this many zeros. */
    private static byte[] list(int elementId, int count, int elementBytes) {
        return ByteBuffer.allocate(13 + count * elementBytes)
                .put(new byte[] {10, 0, 0, 9, 0, 1, 'a', (byte) elementId})
                .putInt(count)
                .array();
    }

    @Example
    void fiftyMillionEmptyCompoundsAreRefusedBeforeAnyIsBuilt() {
        byte[] nbt = list(10, 50_000_000, 1);
        com.sun.management.ThreadMXBean memory = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = memory.getCurrentThreadAllocatedBytes();
        for (Throwable refusal : List.of(
                catchThrowable(() -> Nbt.read(nbt)),
                catchThrowable(() -> NbtScan.of("a").read(nbt)),
                catchThrowable(() -> NbtScan.of("other").read(nbt)))) {
            assertThat(refusal).isInstanceOf(NbtException.class).hasMessageContaining("limit of 320 MiB");
        }
        assertThat(memory.getCurrentThreadAllocatedBytes() - before).isLessThan(16 << 20);
    }

    @Example
    void theLimitCountsTheBytesAnd48ForEachTag() throws IOException {
        int most = ((320 << 20) - 13 - 48) / 49;
        assertThat(NbtScan.of("other").read(list(1, most, 1)).size()).isZero();
        assertThatThrownBy(() -> NbtScan.of("other").read(list(1, most + 1, 1))).hasMessageContaining("limit");
    }

    @Example
    void distinctStringsCountAndRepeatedOnesDoNot() throws IOException {
        int count = 3_000_000;
        byte[] nbt = list(8, count, 6);
        ByteBuffer strings = ByteBuffer.wrap(nbt);
        IntStream.range(0, count)
                .forEach(i -> strings.putShort(12 + 6 * i, (short) 4).putInt(14 + 6 * i, 0x61616161));
        assertThat(Nbt.read(nbt)
                        .get("a", ListTag.class)
                        .orElseThrow()
                        .elements()
                        .size())
                .isEqualTo(count);
        IntStream.range(0, count)
                .forEach(i -> strings.putInt(
                        14 + 6 * i,
                        0x40404040 | (i & 63) | (i >> 6 & 63) << 8 | (i >> 12 & 63) << 16 | (i >> 18) << 24));
        assertThatThrownBy(() -> Nbt.read(nbt)).hasMessageContaining("limit");
    }

    @Example
    void aChunkOf24MegabytesOfItemsIsRead() throws IOException {
        CompoundTag item =
                new CompoundTag().putByte("Slot", 1).putString("id", "tnt").putByte("Count", 1);
        byte[] nbt = Nbt.write(new CompoundTag().put("Items", ListTag.of(Collections.nCopies(900_000, item))));
        assertThat(nbt.length).isGreaterThan(24_000_000);
        assertThat(Nbt.read(nbt).getCompounds("Items").size()).isEqualTo(900_000);
    }

    /** Searching all the keys for each would take some 10^10 comparisons of strings, and minutes. */
    @Example
    void aCompoundOfKeysWithOneHashCodeIsBuiltReadAndEmptied() throws IOException {
        List<String> keys = IntStream.range(1 << 17, 1 << 18)
                .mapToObj(
                        bits -> Integer.toBinaryString(bits).replace("0", "Aa").replace("1", "BB"))
                .toList();
        assertThat(keys.stream().map(String::hashCode).distinct()).hasSize(1);
        CompoundTag built = new CompoundTag();
        keys.forEach(key -> built.putInt(key, 1));
        CompoundTag read = Nbt.read(Nbt.write(built));
        assertThat(keys.stream().filter(key -> read.get(key) != null).count()).isEqualTo(keys.size());
        keys.forEach(read::remove);
        assertThat(read.size()).isZero();
    }

    enum Verb {
        PUT,
        REMOVE,
        COPY,
        WRITE_AND_READ
    }

    record Call(Verb verb, int key) {}

    @Provide
    Arbitrary<List<Call>> calls() {
        return Combinators.combine(
                        Arbitraries.oneOf(Arbitraries.of(Verb.PUT, Verb.PUT, Verb.REMOVE), Arbitraries.of(Verb.class)),
                        Arbitraries.integers().between(0, 119).withDistribution(RandomDistribution.uniform()))
                .as(Call::new)
                .list()
                .ofMaxSize(800)
                .withSizeDistribution(RandomDistribution.uniform());
    }

    @Property(tries = 35)
    void aCompoundOfAnySizeAgreesWithAnOrderedMap(@ForAll("calls") List<Call> calls) throws IOException {
        CompoundTag tag = new CompoundTag();
        Map<String, Tag> model = new LinkedHashMap<>();
        for (int step = 0; step < calls.size(); step++) {
            String key = "k" + calls.get(step).key();
            switch (calls.get(step).verb()) {
                case WRITE_AND_READ -> tag = Nbt.read(Nbt.write(tag));
                case COPY -> {
                    CompoundTag former = tag;
                    tag = tag.shallowCopy();
                    former.putInt(key, -1);
                }
                case REMOVE -> {
                    tag.remove(key);
                    model.remove(key);
                }
                case PUT -> {
                    tag.putInt(key, step);
                    model.put(key, new Tag.IntTag(step));
                }
            }
            assertThat(tag.get(key)).isEqualTo(model.get(key));
            assertThat(tag.size()).isEqualTo(model.size());
        }
        assertThat(tag.toMap()).containsExactlyEntriesOf(model);
    }
}
