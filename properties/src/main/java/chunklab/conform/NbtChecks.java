package chunklab.conform;

import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.ListTag;
import chunklab.nbt.Tag;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What a chunk can hold. Each is tried once in reading and once in writing, since two faults can cancel out. */
final class NbtChecks {
    private record Contents(String name, String what, String matters, BiConsumer<CompoundTag, Random> fill) {
        MadeChunk in(ChunkMaker make) {
            return make.with(new ChunkPos(1, 2), fill);
        }
    }

    private static final String ITEMS = "Commands and mods put such data in items and blocks.";
    private static final String TEXT = "Signs, books and names hold such text.";

    private static final List<Contents> ALL = List.of(
            new Contents("every-tag", "every kind of tag", "Real chunks use them all.", NbtChecks::everyTag),
            new Contents(
                    "numbers",
                    "the extremes of each kind of number",
                    "Blocks are packed in longs, so a lost bit is another block.",
                    NbtChecks::numbers),
            new Contents("lists", "empty, nested, mixed and long lists", ITEMS, NbtChecks::lists),
            new Contents(
                    "modified-utf8",
                    "strings with a NUL, accents and an emoji",
                    TEXT,
                    (root, random) -> root.putString("text", "a\0b \uD83D\uDE00")
                            .putString("cl\u00e9 \u65e5\u672c", "\u00a7c\u00fc\u07ff\u0800\uffff")
                            .putString("zmark", "\uFEFF first\r\nsecond ")),
            new Contents(
                    "lone-surrogate",
                    "a string with half of a surrogate pair",
                    "A sign's line can be cut in the middle of an emoji.",
                    (root, random) -> root.putString("text", "cut \uD83D").putString("tail", "\uDE00 cut")),
            new Contents(
                    "long-strings",
                    "strings of up to 65,535 bytes",
                    TEXT,
                    (root, random) -> root.putString("half", "x".repeat(32_768)).putString("most", "y".repeat(65_535))),
            new Contents("odd-keys", "keys that are empty, numbers, or differ only in case", ITEMS, (root, random) -> {
                CompoundTag odd = new CompoundTag();
                Stream.of("", "10", "2", "-4", "Name", "name", "type", "value", "length", "a.b", "a b")
                        .forEach(key -> odd.putInt(key, random.nextInt()));
                root.put("odd", odd);
            }),
            new Contents(
                    "deep", "tags that are nested 100 deep", "Containers go inside containers.", (root, random) -> {
                        Tag inner = new CompoundTag().putInt("depth", 100);
                        for (int depth = 1; depth < 100; depth++) {
                            inner = depth % 2 == 0 ? new CompoundTag().put("in", inner) : ListTag.of(List.of(inner));
                        }
                        root.put("deep", inner);
                    }),
            new Contents(
                    "real-size",
                    "a chunk of a real one's shape and size",
                    "Nearly every chunk is like this.",
                    NbtChecks::terrain),
            new Contents(
                    "no-position",
                    "an entry that has no xPos and zPos",
                    "Entities, points of interest and old chunks are stored so.",
                    (root, random) -> root.remove("xPos")
                            .remove("zPos")
                            .remove("Status")
                            .put("Sections", new CompoundTag().put("-4", new CompoundTag().putByte("Valid", 1)))),
            new Contents(
                    "largest",
                    "a chunk of 24 MB that takes 3.4 MB compressed",
                    "The largest real chunk seen is this large.",
                    NbtChecks::largest));

    private NbtChecks() {}

    static List<KitCheck> reading() {
        return ALL.stream()
                .map(one -> KitCheck.of(
                        "read/nbt-" + one.name,
                        "It reads " + one.what + ", with nothing changed.",
                        one.matters,
                        make -> Dialogue.reading(new GameFolder().add(one.in(make)))))
                .toList();
    }

    static List<KitCheck> writing() {
        return ALL.stream()
                .map(one -> KitCheck.of(
                        "write/nbt-" + one.name,
                        "It writes " + one.what + ", with nothing changed.",
                        one.matters,
                        make -> Dialogue.inEmptyFolder().write(one.in(make))))
                .toList();
    }

    private static List<Tag> oneOfEach() {
        return List.of(
                new Tag.ByteTag((byte) -7),
                new Tag.ShortTag((short) -300),
                new Tag.IntTag(-70_000),
                new Tag.LongTag(-5_000_000_000L),
                new Tag.FloatTag(0.1f),
                new Tag.DoubleTag(0.1),
                new Tag.ByteArrayTag(new byte[] {0, -1, 127}),
                new Tag.StringTag("minecraft:stone"),
                ListTag.of(List.of(new Tag.DoubleTag(1), new Tag.DoubleTag(-2.5))),
                new CompoundTag().putInt("inner", 1),
                new Tag.IntArrayTag(new int[] {1, -2, 3}),
                new Tag.LongArrayTag(new long[] {4, -5}));
    }

    private static void everyTag(CompoundTag root, Random random) {
        oneOfEach()
                .forEach(tag -> root.put("tag" + tag.id(), tag).put("list" + tag.id(), ListTag.of(List.of(tag, tag))));
    }

    /** Minus zero is left out, because the game itself reads it as zero. */
    private static void numbers(CompoundTag root, Random random) {
        long[] longs = {Long.MIN_VALUE, Long.MAX_VALUE, (1L << 53) + 1, -1, 0x8000_0000L, random.nextLong()};
        root.put("bytes", ListTag.of(List.of(new Tag.ByteTag(Byte.MIN_VALUE), new Tag.ByteTag(Byte.MAX_VALUE))))
                .put(
                        "shorts",
                        ListTag.of(List.of(new Tag.ShortTag(Short.MIN_VALUE), new Tag.ShortTag(Short.MAX_VALUE))))
                .put("ints", new Tag.IntArrayTag(new int[] {Integer.MIN_VALUE, Integer.MAX_VALUE}))
                .put(
                        "longs",
                        ListTag.of(
                                Arrays.stream(longs).mapToObj(Tag.LongTag::new).toList()))
                .put("packed", new Tag.LongArrayTag(longs))
                .put(
                        "floats",
                        ListTag.of(Stream.of(Float.MIN_VALUE, Float.MAX_VALUE, 3f, Float.NaN, Float.NEGATIVE_INFINITY)
                                .map(Tag.FloatTag::new)
                                .toList()))
                .put(
                        "doubles",
                        ListTag.of(Stream.of(Double.MIN_VALUE, Double.MAX_VALUE, Math.PI, Double.NaN)
                                .map(Tag.DoubleTag::new)
                                .toList()));
    }

    private static void lists(CompoundTag root, Random random) {
        ListTag empty = ListTag.of(List.of());
        root.put("empty", empty)
                .put("emptyOfCompounds", new ListTag(root.id(), List.of()))
                .put("emptyCompound", new CompoundTag())
                .put("emptyBytes", new Tag.ByteArrayTag(new byte[0]))
                .put("emptyLongs", new Tag.LongArrayTag(new long[0]))
                .putString("emptyString", "")
                .put(
                        "nested",
                        ListTag.of(List.of(
                                empty,
                                ListTag.of(List.of(new Tag.ShortTag((short) 1))),
                                ListTag.of(List.of(new Tag.StringTag("a"))))))
                .put(
                        "mixed",
                        ListTag.of(oneOfEach().stream()
                                .map(tag -> new CompoundTag().put("", tag))
                                .toList()))
                .put(
                        "long",
                        ListTag.of(IntStream.range(0, 66_000)
                                .mapToObj(index -> new Tag.ByteTag((byte) index))
                                .toList()));
    }

    /** About 90 kB, so that LZ4 needs two blocks, and as compressible as land is. */
    static void terrain(CompoundTag root, Random random) {
        List<CompoundTag> sections = new ArrayList<>();
        for (int y = -4; y < 20; y++) {
            List<CompoundTag> palette = Stream.of("stone", "dirt", "deepslate", "oak_log", "air")
                    .map(name -> new CompoundTag().putString("Name", "minecraft:" + name))
                    .toList();
            palette.get(3).put("Properties", new CompoundTag().putString("axis", "y"));
            long[] blocks = random.longs(256)
                    .map(bits -> (bits & 3) == 0 ? bits & 0x3333_3333_3333_3333L : 0)
                    .toArray();
            byte[] light = new byte[2048];
            Arrays.fill(light, random.nextInt(light.length), light.length, (byte) -1);
            CompoundTag section = new CompoundTag()
                    .putByte("Y", y)
                    .put(
                            "block_states",
                            new CompoundTag()
                                    .put("palette", ListTag.of(palette))
                                    .put("data", new Tag.LongArrayTag(blocks)))
                    .put(
                            "biomes",
                            new CompoundTag()
                                    .put("palette", ListTag.of(List.of(new Tag.StringTag("minecraft:plains")))));
            sections.add(y < 4 ? section : section.put("SkyLight", new Tag.ByteArrayTag(light)));
        }
        root.putInt("yPos", -4)
                .put("sections", ListTag.of(sections))
                .put("block_entities", ListTag.of(List.of()))
                .put(
                        "Heightmaps",
                        new CompoundTag()
                                .put(
                                        "WORLD_SURFACE",
                                        new Tag.LongArrayTag(random.longs(37, 0, Long.MAX_VALUE)
                                                .toArray())));
    }

    private static void largest(CompoundTag root, Random random) {
        List<Tag> parts = new ArrayList<>();
        for (int part = 0; part < 24; part++) {
            byte[] noise = new byte[140_000];
            random.nextBytes(noise);
            parts.add(new Tag.ByteArrayTag(Arrays.copyOf(noise, 1_000_000)));
        }
        root.put("parts", ListTag.of(parts));
    }
}
