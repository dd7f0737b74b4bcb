package chunklab.conform;

import chunklab.conform.SlotContent.Health;
import chunklab.grid.ChunkPos;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * One chunk is damaged. To refuse it passes, and so does giving what it held before, where that is still there to be
 * found. Any other data fails. The chunks beside it must read, before and after.
 */
final class DamageChecks {
    /** Adds a chunk to the files, and damages it. */
    interface Harm {
        GameFolder add(ChunkMaker make, GameFolder files, MadeChunk victim);
    }

    static final Harm GARBLED = payload(GameCodec.ZLIB, payload -> {
        Arrays.fill(payload, 2, 300, (byte) -1);
        return payload;
    });

    static final Harm MISSING_SIDECAR = (make, files, victim) -> files.addStub(victim, GameCodec.ZLIB);

    private static final int CUSTOM = 127;
    private static final String MATTERS =
            "Wrong data gets saved as if it were right, and one bad chunk must not take a world down with it.";

    private DamageChecks() {}

    static List<KitCheck> all() {
        return List.of(
                check("garbled", "a stream that is garbage", GARBLED),
                check(
                        "checksum",
                        "a changed byte that only zlib's checksum shows",
                        payload(GameCodec.ZLIB, payload -> flip(payload, payload.length / 2))),
                check(
                        "lz4-checksum",
                        "a changed byte that only LZ4's checksum shows",
                        payload(GameCodec.LZ4, payload -> flip(payload, payload.length / 2))),
                // The game never reads this checksum. To load the chunk passes, and so does refusing what may be
                // altered.
                check(
                        "gzip-trailer",
                        "a gzip stream whose checksum alone is wrong",
                        payload(GameCodec.GZIP, payload -> flip(payload, payload.length - 6))),
                check("cut-stream", "a zlib stream that ends halfway", payload(GameCodec.ZLIB, DamageChecks::half)),
                check("cut-gzip", "a gzip stream that ends halfway", payload(GameCodec.GZIP, DamageChecks::half)),
                check(
                        "cut-lz4",
                        "an LZ4 stream that ends after its first block",
                        (make, files, victim) -> files.add(
                                make.inSectors(victim.pos, 20),
                                GameCodec.LZ4,
                                payload -> Arrays.copyOf(payload, 70_000))),
                check(
                        "zeroed",
                        "a record that is all zeros",
                        (make, files, victim) ->
                                files.add(victim).overwrite(victim.pos, 0, new byte[2 * GameReader.SECTOR])),
                check("length-zero", "a length of 0", length(0)),
                check("length-one", "a length of 1, which leaves no payload", length(1)),
                check("length-negative", "a negative length", length(-2)),
                check("length-past-end", "a length that goes past the end of the file", length(1 << 20)),
                check("length-huge", "the largest length that there is", length(Integer.MAX_VALUE)),
                check(
                        "count-short",
                        "an entry with fewer sectors than its record",
                        (make, files, victim) -> files.add(victim).entry(victim.pos, files.sectorOf(victim.pos), 1)),
                check(
                        "count-zero",
                        "an entry of no sectors",
                        (make, files, victim) -> files.add(victim).entry(victim.pos, files.sectorOf(victim.pos), 0)),
                check("entry-in-header", "an entry that points into the header", entry(1)),
                check("entry-past-end", "an entry that points past the end of the file", entry(300)),
                check(
                        "unknown-compression",
                        "a compression that does not exist",
                        (make, files, victim) -> files.addRecord(victim, 9, GameCodec.ZLIB.compress(victim.nbt))),
                check("custom-compression", "a mod's own compression", DamageChecks::addCustom),
                check("missing-sidecar", "a stub without its sidecar", MISSING_SIDECAR),
                check(
                        "empty-sidecar",
                        "a sidecar of no bytes",
                        (make, files, victim) ->
                                files.addStub(victim, GameCodec.ZLIB).file(victim.pos.sidecarName(), new byte[0])),
                check(
                        "cut-sidecar",
                        "a sidecar that ends halfway",
                        (make, files, victim) -> files.addStub(victim, GameCodec.ZLIB)
                                .file(victim.pos.sidecarName(), half(GameCodec.ZLIB.compress(victim.nbt)))),
                badNbt("cut-nbt", "NBT that ends halfway, in a sound stream", DamageChecks::half),
                badNbt("long-array", "an array that says that it is longer than the NBT", nbt -> {
                    int at = new String(nbt, StandardCharsets.ISO_8859_1).indexOf("noise") + "noise".length();
                    return ByteBuffer.wrap(nbt.clone()).putInt(at, 1 << 24).array();
                }),
                cutFile("cut-file", GameCodec.ZLIB),
                cutFile("cut-file-uncompressed", GameCodec.NONE),
                wholeFile(
                        "cut-header",
                        "a file that ends inside its header",
                        make -> new GameFolder()
                                .add(make.small(0, 0), make.small(31, 31))
                                .size("r.0.0.mca", 100)),
                wholeFile(
                        "no-region",
                        "a file that is noise from end to end",
                        make -> new GameFolder().file("r.0.0.mca", make.noise(40_000))));
    }

    private static KitCheck check(String name, String what, Harm harm) {
        return KitCheck.of("damage/" + name, expected(what), MATTERS, make -> {
            MadeChunk victim = make.inSectors(1, 0, 2);
            GameFolder files = damaged(make, new GameFolder().add(make.inSectors(0, 0, 3)), victim, harm);
            return Dialogue.in(files.add(make.small(2, 0), make.small(32, 0)))
                    .readAll()
                    .readAll();
        });
    }

    private static String expected(String what) {
        return "Given " + what + ", it gives no wrong data, and still reads the other chunks.";
    }

    static GameFolder damaged(ChunkMaker make, GameFolder files, MadeChunk victim, Harm harm) {
        harm.add(make, files, victim);
        SlotContent state = files.chunks.get(victim.pos);
        return state != null && state.health() == Health.FOREIGN ? files : files.mark(victim.pos, Health.DAMAGED);
    }

    static GameFolder addCustom(ChunkMaker make, GameFolder files, MadeChunk victim) {
        byte[] name = "example:codec".getBytes(StandardCharsets.US_ASCII);
        byte[] payload = ByteBuffer.wrap(make.noise(5000))
                .putShort((short) name.length)
                .put(name)
                .array();
        return files.addRecord(victim, CUSTOM, payload).mark(victim.pos, Health.FOREIGN, null);
    }

    /** Sector 1 begins with the first timestamp. Taken for a length, a real one asks for so much memory as to look like a hang. */
    static Harm entry(int sector) {
        return (make, files, victim) ->
                files.add(victim).entry(victim.pos, sector, 1).timestamp(new ChunkPos(0, 0), 3000);
    }

    private static Harm payload(GameCodec codec, UnaryOperator<byte[]> change) {
        return (make, files, victim) -> files.add(victim, codec, change);
    }

    private static Harm length(int length) {
        return (make, files, victim) -> files.add(victim).length(victim.pos, length);
    }

    /** Code that does not parse NBT is right to pass on the very bytes that are stored. */
    private static KitCheck badNbt(String name, String what, UnaryOperator<byte[]> change) {
        return check(
                name, what, (make, files, victim) -> files.add(make.exactly(victim.pos, change.apply(victim.nbt))));
    }

    private static KitCheck cutFile(String name, GameCodec codec) {
        String what = "a file that ends inside " + (codec == GameCodec.NONE ? "an uncompressed" : "a") + " record";
        return KitCheck.of("damage/" + name, expected(what), MATTERS, make -> {
            MadeChunk victim = make.inSectors(1, 0, 2);
            int missing = GameReader.SECTOR;
            MadeChunk left = make.exactly(victim.pos, Arrays.copyOf(victim.nbt, victim.nbt.length - missing));
            GameFolder files = new GameFolder()
                    .add(make.inSectors(0, 0, 3))
                    .add(victim, codec)
                    .endFile(victim.pos, missing)
                    .mark(victim.pos, Health.DAMAGED, codec == GameCodec.NONE ? left : null);
            return Dialogue.in(files).readAll().readAll();
        });
    }

    private static KitCheck wholeFile(String name, String what, Function<ChunkMaker, GameFolder> ruined) {
        return KitCheck.of("damage/" + name, expected(what), MATTERS, make -> {
            GameFolder files = ruined.apply(make)
                    .mark(new ChunkPos(0, 0), Health.DAMAGED, null)
                    .mark(new ChunkPos(31, 31), Health.DAMAGED, null);
            return Dialogue.in(files.add(make.small(32, 0))).readAll();
        });
    }

    static byte[] flip(byte[] bytes, int at) {
        bytes[at] ^= 0x10;
        return bytes;
    }

    private static byte[] half(byte[] bytes) {
        return Arrays.copyOf(bytes, bytes.length / 2);
    }
}
