package chunklab.nbt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import chunklab.generators.Picks;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.kyori.adventure.nbt.BinaryTag;
import net.kyori.adventure.nbt.BinaryTagIO;
import net.kyori.adventure.nbt.ByteArrayBinaryTag;
import net.kyori.adventure.nbt.ByteBinaryTag;
import net.kyori.adventure.nbt.CompoundBinaryTag;
import net.kyori.adventure.nbt.DoubleBinaryTag;
import net.kyori.adventure.nbt.FloatBinaryTag;
import net.kyori.adventure.nbt.IntArrayBinaryTag;
import net.kyori.adventure.nbt.IntBinaryTag;
import net.kyori.adventure.nbt.ListBinaryTag;
import net.kyori.adventure.nbt.LongArrayBinaryTag;
import net.kyori.adventure.nbt.LongBinaryTag;
import net.kyori.adventure.nbt.ShortBinaryTag;
import net.kyori.adventure.nbt.StringBinaryTag;

class NbtProperties {
    @Provide
    Arbitrary<CompoundTag> roots() {
        return compounds(kinds(3));
    }

    private static Arbitrary<String> strings() {
        return Arbitraries.oneOf(
                Arbitraries.strings().alpha().ofMaxLength(12),
                Arbitraries.strings()
                        .withChars('a', '\0', 'é', '€', '\uD83D', '\uDE00')
                        .ofMaxLength(80));
    }

    /** From a list, since jqwik works out the edge cases of a map anew for each one that it makes. */
    private static Arbitrary<CompoundTag> compounds(List<Arbitrary<? extends Tag>> kinds) {
        return Combinators.combine(strings(), Arbitraries.<Tag>oneOf(kinds))
                .as(Map::entry)
                .list()
                .ofMaxSize(5)
                .map(entries -> {
                    CompoundTag tag = new CompoundTag();
                    entries.forEach(entry -> tag.put(entry.getKey(), entry.getValue()));
                    return tag;
                });
    }

    private static List<Arbitrary<? extends Tag>> kinds(int depth) {
        List<Arbitrary<? extends Tag>> kinds = new ArrayList<>(List.of(
                Arbitraries.bytes().map(Tag.ByteTag::new),
                Arbitraries.shorts().map(Tag.ShortTag::new),
                Arbitraries.integers().map(Tag.IntTag::new),
                Arbitraries.longs().map(Tag.LongTag::new),
                Arbitraries.floats().map(Tag.FloatTag::new),
                Arbitraries.doubles().map(Tag.DoubleTag::new),
                strings().map(Tag.StringTag::new),
                Arbitraries.bytes().array(byte[].class).ofMaxSize(9).map(Tag.ByteArrayTag::new),
                Arbitraries.integers().array(int[].class).ofMaxSize(9).map(Tag.IntArrayTag::new),
                Arbitraries.longs().array(long[].class).ofMaxSize(9).map(Tag.LongArrayTag::new)));
        if (depth > 0) {
            List<Arbitrary<? extends Tag>> inner = kinds(depth - 1);
            kinds.add(compounds(inner));
            kinds.add(Arbitraries.oneOf(inner.stream()
                    .<Arbitrary<? extends Tag>>map(
                            kind -> kind.list().ofMaxSize(4).map(ListTag::of))
                    .toList()));
        }
        return kinds;
    }

    @Property(tries = 300)
    void nbtAgreesWithAdventureNbtInBothDirections(@ForAll("roots") CompoundTag root) throws IOException {
        CompoundBinaryTag theirs = (CompoundBinaryTag) convert(root);
        assertThat(BinaryTagIO.unlimitedReader().read(new ByteArrayInputStream(Nbt.write(root))))
                .isEqualTo(theirs);
        ByteArrayOutputStream written = new ByteArrayOutputStream();
        BinaryTagIO.writer().write(theirs, written);
        assertThat(Nbt.read(written.toByteArray())).isEqualTo(root);
        assertThat(Nbt.write(Nbt.read(written.toByteArray()))).isEqualTo(written.toByteArray());
    }

    @Property
    void aScanFindsWhatAFullReadDoes(@ForAll("roots") CompoundTag noise, @ForAll("roots") CompoundTag wanted)
            throws IOException {
        CompoundTag root = noise.shallowCopy()
                .put("the inner", noise.shallowCopy().put("the key", wanted))
                .putInt("the x", 7);
        assertThat(NbtScan.of("the inner.the key", "the x", "not there").read(Nbt.write(root)))
                .isEqualTo(new CompoundTag()
                        .put("the inner", new CompoundTag().put("the key", wanted))
                        .putInt("the x", 7));
    }

    /** Places are taken modulo the length. Half of the bytes are the ids of tags, or just past them. */
    record Mutation(Optional<Integer> cutAfter, int at, int value) {}

    @Provide
    Arbitrary<Mutation> mutations() {
        Arbitrary<Integer> places = Picks.any();
        return Combinators.combine(
                        places.optional(0.25),
                        places,
                        Arbitraries.oneOf(Arbitraries.integers().between(0, 13), places))
                .as(Mutation::new);
    }

    @Property(tries = 1000)
    void mutatedNbtIsReadOrRefusedAndNothingElse(
            @ForAll("roots") CompoundTag root, @ForAll("mutations") Mutation mutation) {
        byte[] whole = Nbt.write(root);
        byte[] bytes = Arrays.copyOf(
                whole, mutation.cutAfter().map(at -> 1 + at % whole.length).orElse(whole.length));
        bytes[mutation.at() % bytes.length] = (byte) mutation.value();
        assertThat(catchThrowable(() -> Nbt.read(bytes)))
                .matches(thrown -> thrown == null || thrown instanceof NbtException);
        assertThat(catchThrowable(() -> NbtScan.of("a").read(bytes)))
                .matches(thrown -> thrown == null || thrown instanceof NbtException);
    }

    @Example
    void nestingIsAllowedTo512AndRefusedBeyond() throws IOException {
        CompoundTag deepest = new CompoundTag();
        for (int depth = 1; depth < 512; depth++) {
            deepest = new CompoundTag().put("", deepest);
        }
        byte[] bytes = Nbt.write(deepest);
        assertThat(Nbt.write(Nbt.read(bytes))).isEqualTo(bytes);
        byte[] deeper = ByteBuffer.allocate(bytes.length + 4)
                .put(new byte[] {10, 0, 0})
                .put(bytes)
                .array();
        assertThatThrownBy(() -> Nbt.read(deeper)).hasMessageContaining("512");
        assertThatThrownBy(() -> NbtScan.of("x").read(deeper)).hasMessageContaining("512");
        CompoundTag tooDeep = new CompoundTag().put("", deepest);
        assertThatThrownBy(() -> Nbt.write(tooDeep)).hasMessageContaining("512");
    }

    @Example
    void anEmptyListKeepsItsElementTypeAndALargeTagItsBytes() throws IOException {
        CompoundTag root = new CompoundTag()
                .put("none", new ListTag(10, List.of()))
                .put(
                        "many",
                        ListTag.of(IntStream.range(0, 1000)
                                .mapToObj(Tag.IntTag::new)
                                .toList()))
                .put("large", new Tag.LongArrayTag(new Random(1).longs(100_000).toArray()));
        assertThat(Nbt.read(Nbt.write(root))).isEqualTo(root);
    }

    private static BinaryTag convert(Tag tag) {
        return switch (tag.id()) {
            case 1 -> ByteBinaryTag.byteBinaryTag(((Tag.ByteTag) tag).value());
            case 2 -> ShortBinaryTag.shortBinaryTag(((Tag.ShortTag) tag).value());
            case 3 -> IntBinaryTag.intBinaryTag(((Tag.IntTag) tag).value());
            case 4 -> LongBinaryTag.longBinaryTag(((Tag.LongTag) tag).value());
            case 5 -> FloatBinaryTag.floatBinaryTag(((Tag.FloatTag) tag).value());
            case 6 -> DoubleBinaryTag.doubleBinaryTag(((Tag.DoubleTag) tag).value());
            case 7 -> ByteArrayBinaryTag.byteArrayBinaryTag(((Tag.ByteArrayTag) tag).value());
            case 8 -> StringBinaryTag.stringBinaryTag(((Tag.StringTag) tag).value());
            case 9 ->
                ListBinaryTag.from(((ListTag) tag)
                        .elements().stream().map(NbtProperties::convert).toList());
            case 11 -> IntArrayBinaryTag.intArrayBinaryTag(((Tag.IntArrayTag) tag).value());
            case 12 -> LongArrayBinaryTag.longArrayBinaryTag(((Tag.LongArrayTag) tag).value());
            default -> {
                CompoundBinaryTag.Builder compound = CompoundBinaryTag.builder();
                ((CompoundTag) tag).forEach((key, value) -> compound.put(key, convert(value)));
                yield compound.build();
            }
        };
    }

    @Example
    void stringsWithOneHashAreEachWrittenAsThemselves() throws NbtException {
        CompoundTag tag = new CompoundTag().putString("Aa", "BB").putString("BB", "Aa");
        assertThat(Nbt.read(Nbt.write(tag))).isEqualTo(tag);
    }
}
