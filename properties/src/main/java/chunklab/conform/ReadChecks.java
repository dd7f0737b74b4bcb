package chunklab.conform;

import chunklab.grid.ChunkPos;
import chunklab.grid.RegionPos;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;

/** Every form of a region file that the game reads. */
final class ReadChecks {
    static final RegionPos HOME = new RegionPos(0, 0);

    static final String UNSEEN = "Land that a tool does not see is left off its map, or generated over.";
    private static final String LARGE = "The largest chunks are the ones that players have built the most in.";

    private ReadChecks() {}

    static List<KitCheck> all() {
        return Stream.of(codecs(), layouts(), sizes()).flatMap(checks -> checks).toList();
    }

    static KitCheck reads(String name, String what, String matters, Function<ChunkMaker, GameFolder> files) {
        return KitCheck.of(
                "read/" + name,
                "It reads " + what + ", and changes nothing.",
                matters,
                make -> Dialogue.reading(files.apply(make)));
    }

    private static Stream<KitCheck> codecs() {
        String matters = "A server's owner chooses the compression, and one file may hold several.";
        return Stream.of(GameCodec.ZLIB, GameCodec.GZIP, GameCodec.NONE, GameCodec.LZ4)
                .flatMap(codec -> {
                    String name = codec == GameCodec.NONE
                            ? "uncompressed"
                            : codec.name().toLowerCase(Locale.ROOT);
                    return Stream.of(
                            reads(
                                    name,
                                    name + " chunks, small and large"
                                            + (codec == GameCodec.ZLIB ? "" : ", beside zlib ones"),
                                    matters,
                                    make -> new GameFolder()
                                            .add(make.small(0, 0), codec)
                                            .add(make.small(1, 0))
                                            .add(make.with(new ChunkPos(2, 1), NbtChecks::terrain), codec)
                                            .add(make.inSectors(3, 2, 40), codec)),
                            reads(
                                    "sidecar-" + name,
                                    "a sidecar that is " + name,
                                    LARGE,
                                    make -> new GameFolder()
                                            .add(make.small(1, 1))
                                            .add(make.inSectors(3, 2, 257), codec)));
                });
    }

    private static Stream<KitCheck> layouts() {
        return Stream.of(
                KitCheck.of(
                        "read/absent",
                        "It says absent where there is no entry or no file, and creates nothing.",
                        "A tool that only looks must not litter a world, or alter its backups.",
                        make -> Dialogue.reading(new GameFolder().add(make.small(0, 0)))
                                .read(32, 0)
                                .read(-1, -1)),
                KitCheck.of(
                        "read/empty-file",
                        "It says absent in a file of no bytes and in one that is only a header, and changes neither.",
                        "The game leaves such files in most worlds.",
                        make -> Dialogue.in(
                                        new GameFolder().size("r.0.0.mca", 0).size("r.1.0.mca", 8192))
                                .read(0, 0)
                                .read(31, 31)
                                .read(32, 0)),
                KitCheck.of(
                        "read/deleted",
                        "It says absent for an empty entry whose timestamp, record and sidecar are still there.",
                        "Land that was deleted must not come back.",
                        make -> Dialogue.reading(new GameFolder()
                                        .add(make.small(0, 0), make.small(1, 0), make.inSectors(2, 0, 256))
                                        .delete(new ChunkPos(0, 0))
                                        .delete(new ChunkPos(2, 0)))
                                .read(0, 0)
                                .read(2, 0)),
                reads(
                        "unpadded",
                        "a file whose last sector is not filled up",
                        "A copy of a running server is like this.",
                        make -> new GameFolder()
                                .add(make.small(0, 0), make.inSectors(1, 0, 2), make.small(32, 0))
                                .endFile(new ChunkPos(1, 0), 0)
                                .endFile(new ChunkPos(32, 0), 0)),
                reads("scattered", "records in any order, with holes and spare sectors", UNSEEN, ReadChecks::scattered),
                reads("old-bytes", "records that are followed by old bytes", UNSEEN, make -> {
                    GameFolder files = new GameFolder();
                    for (GameCodec codec : List.of(GameCodec.ZLIB, GameCodec.GZIP, GameCodec.NONE)) {
                        MadeChunk chunk = make.small(codec.id, 0);
                        files.add(chunk, codec).overwrite(chunk.pos, files.recordBytesOf(chunk.pos), make.noise(900));
                    }
                    return files;
                }),
                reads(
                        "timestamps",
                        "chunks whose timestamps are 0, or past 2038",
                        UNSEEN,
                        make -> new GameFolder()
                                .add(make.small(0, 0), make.small(1, 0))
                                .timestamp(new ChunkPos(0, 0), 0)
                                .timestamp(new ChunkPos(1, 0), -1)),
                reads(
                        "stale-sidecar",
                        "the record in the file, and not a sidecar that nothing leads to",
                        "An old sidecar holds an old version.",
                        make -> {
                            MadeChunk old = make.inSectors(0, 0, 256);
                            return new GameFolder().add(old).add(make.small(0, 0));
                        }),
                reads(
                        "other-files",
                        "a folder that has other files in it too",
                        UNSEEN,
                        make -> withStrangers(make, new GameFolder().add(make.small(0, 0)))));
    }

    static GameFolder scattered(ChunkMaker make) {
        GameFolder files = new GameFolder()
                .skip(HOME, 1)
                .add(make.inSectors(9, 9, 2), make.small(31, 0))
                .skip(HOME, 2)
                .add(make.small(0, 0))
                .skip(HOME, 2)
                .add(make.inSectors(5, 1, 3), make.small(1, 0))
                .skip(HOME, 3);
        return files.entry(new ChunkPos(0, 0), files.sectorOf(new ChunkPos(0, 0)), 3);
    }

    static GameFolder withStrangers(ChunkMaker make, GameFolder files) {
        return files.stranger("r.0.0.mcr", make.noise(9000))
                .stranger("r.0.0.mca.8137.backup", make.noise(9000))
                .stranger("r.0.0.linear", make.noise(100))
                .stranger("notes.txt", make.noise(100));
    }

    private static Stream<KitCheck> sizes() {
        return Stream.of(
                reads(
                        "sector-edges",
                        "records that end at, just before and just after a sector's edge",
                        UNSEEN,
                        make -> {
                            GameFolder files = new GameFolder();
                            for (int over = -5; over <= 5; over++) {
                                for (int sectors = 1; sectors <= 2; sectors++) {
                                    int payload = sectors * GameReader.SECTOR - GameReader.RECORD_HEADER + over;
                                    files.add(make.storedIn(new ChunkPos(over + 5, sectors), payload));
                                }
                            }
                            return files;
                        }),
                reads(
                        "long-records",
                        "records of 127, 128 and 255 sectors",
                        LARGE,
                        make -> new GameFolder()
                                .add(make.inSectors(0, 0, 127), make.inSectors(1, 0, 128))
                                .add(make.storedIn(new ChunkPos(2, 0), GameReader.LARGEST_IN_FILE), make.small(3, 0))),
                reads(
                        "far-sectors",
                        "records past sectors 32,768 and 65,536",
                        "A much-built region grows this large.",
                        make -> new GameFolder()
                                .add(make.small(0, 0))
                                .skip(HOME, 32_768)
                                .add(make.small(1, 0))
                                .skip(HOME, 32_766)
                                .add(make.small(2, 0), make.small(3, 0))),
                reads(
                        "sidecar-padded",
                        "a sidecar that ends in zeros",
                        "The game writes them so.",
                        make -> new GameFolder()
                                .add(
                                        make.inSectors(0, 0, 256),
                                        GameCodec.ZLIB,
                                        payload -> Arrays.copyOf(payload, payload.length + 50_000))));
    }

    static GameFolder at(ChunkMaker make, List<ChunkPos> places) {
        GameFolder files = new GameFolder();
        places.forEach(place -> files.add(make.withNoise(place, 40)));
        return files;
    }
}
