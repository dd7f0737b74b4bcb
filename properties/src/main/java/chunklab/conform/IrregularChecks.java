package chunklab.conform;

import static chunklab.conform.ReadChecks.reads;

import chunklab.conform.SlotContent.Health;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;

/** Reading records that are off the format, but that the game or a common server loads. */
final class IrregularChecks {
    private static final String OTHER_TOOLS = "Other tools leave such chunks, and the game loads them.";

    private IrregularChecks() {}

    static List<KitCheck> all() {
        return List.of(
                irregular(
                        "length-one-short",
                        "a record whose length leaves out the compression byte",
                        GameCodec.ZLIB,
                        UnaryOperator.identity(),
                        1),
                irregular(
                        "no-checksum",
                        "a zlib stream without its checksum",
                        GameCodec.ZLIB,
                        payload -> Arrays.copyOf(payload, payload.length - 4),
                        0),
                irregular(
                        "gzip-no-trailer",
                        "a gzip stream without its trailer",
                        GameCodec.GZIP,
                        payload -> Arrays.copyOf(payload, payload.length - 8),
                        0),
                irregular(
                        "lz4-no-end",
                        "an LZ4 stream without its empty last block",
                        GameCodec.LZ4,
                        payload -> Arrays.copyOf(payload, payload.length - 21),
                        0),
                irregular(
                        "length-too-long",
                        "a record whose length goes 4 bytes past its stream",
                        GameCodec.ZLIB,
                        UnaryOperator.identity(),
                        -4),
                reads(
                        "over-255-sectors",
                        "a record that is longer than its count of 255 says",
                        "Spigot and Paper have kept large chunks so.",
                        make -> {
                            MadeChunk chunk = make.inSectors(1, 0, 260);
                            return new GameFolder()
                                    .addRecord(chunk, GameCodec.ZLIB.id, GameCodec.ZLIB.compress(chunk.nbt))
                                    .mark(chunk.pos, Health.IRREGULAR)
                                    .add(make.small(2, 0));
                        }));
    }

    private static KitCheck irregular(
            String name, String what, GameCodec codec, UnaryOperator<byte[]> change, int lengthShortBy) {
        return reads(name, what, OTHER_TOOLS, make -> {
            MadeChunk chunk = make.small(1, 0);
            GameFolder files = new GameFolder().add(chunk, codec, change).add(make.small(2, 0));
            return files.length(chunk.pos, files.recordBytesOf(chunk.pos) - 4 - lengthShortBy)
                    .mark(chunk.pos, Health.IRREGULAR);
        });
    }
}
