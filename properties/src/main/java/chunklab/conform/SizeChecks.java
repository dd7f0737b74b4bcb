package chunklab.conform;

import static chunklab.conform.WriteChecks.check;

import chunklab.grid.ChunkPos;
import chunklab.nbt.Tag;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;

/** Writing at every edge of size, and across it. */
final class SizeChecks {
    private static final String NEIGHBOURS = "A record that outgrows its sectors destroys the chunk behind it.";
    private static final String LARGE = "The largest chunks are the ones that players have built the most in.";

    private SizeChecks() {}

    static List<KitCheck> all() {
        int sector = GameReader.SECTOR;
        int header = GameReader.RECORD_HEADER;
        return List.of(
                check(
                        "grow",
                        "It moves a chunk that has outgrown its sectors.",
                        NEIGHBOURS,
                        make -> Dialogue.inEmptyFolder()
                                .write(make.small(0, 0), make.small(1, 0), make.small(2, 0))
                                .flush()
                                .write(make.inSectors(0, 0, 2))
                                .flush()
                                .write(
                                        make.inSectors(1, 0, 5),
                                        make.inSectors(1, 0, 6),
                                        make.inSectors(3, 0, 3),
                                        make.small(4, 0))
                                .flushAndReadBack()),
                check(
                        "shrink",
                        "It saves a chunk that has shrunk, and lets it grow again.",
                        NEIGHBOURS,
                        make -> Dialogue.inEmptyFolder()
                                .write(make.inSectors(0, 0, 4), make.small(1, 0), make.inSectors(2, 0, 4))
                                .flush()
                                .write(make.small(0, 0), make.small(2, 0))
                                .flush()
                                .write(make.inSectors(3, 0, 2), make.small(4, 0))
                                .flush()
                                .write(make.inSectors(0, 0, 4), make.inSectors(2, 0, 3))
                                .flushAndReadBack()),
                new KitCheck(
                        "write/sector-edges",
                        "It gives enough sectors to records that end at, just before and just after a sector's edge.",
                        "About one save in a thousand has such a size.",
                        (kit, make) -> around(
                                kit.examiner,
                                make,
                                List.of(sector - header, 2 * sector - header),
                                IntStream.rangeClosed(-8, 8).toArray())),
                check(
                        "long-records",
                        "It writes records of 127, 128 and 255 sectors, and others behind them.",
                        LARGE,
                        make -> Dialogue.inEmptyFolder()
                                .write(
                                        make.inSectors(0, 0, 127),
                                        make.inSectors(1, 0, 128),
                                        make.small(2, 0),
                                        make.inSectors(3, 0, 255))
                                .reopen()
                                .write(make.small(4, 0), make.small(1, 0), make.inSectors(5, 0, 130))
                                .flush()
                                .readAll()),
                check(
                        "compressible",
                        "It writes a chunk that is over 1 MB only until it is compressed.",
                        LARGE,
                        make -> Dialogue.inEmptyFolder()
                                .write(make.with(
                                        new ChunkPos(0, 0),
                                        (root, random) -> root.put("air", new Tag.ByteArrayTag(new byte[1_200_000]))))
                                .flush()
                                .readAll()),
                new KitCheck(
                        "write/sidecar-edge",
                        "It keeps a payload of 1,044,475 bytes in the file, and puts a longer one in a sidecar.",
                        LARGE,
                        (kit, make) -> around(
                                kit.examiner,
                                make,
                                List.of(GameReader.LARGEST_IN_FILE),
                                -1,
                                0,
                                1,
                                2,
                                5,
                                sector,
                                sector + 6)),
                check(
                        "sidecar",
                        "It puts a chunk of over 1 MB in a sidecar that is named by its world coordinates.",
                        LARGE,
                        make -> Dialogue.inEmptyFolder()
                                .write(
                                        make.inSectors(1, 2, 258),
                                        make.small(2, 2),
                                        make.inSectors(33, 2, 258),
                                        make.inSectors(-31, -30, 258))
                                .flush()
                                .reopen()
                                .readAll()),
                check(
                        "into-sidecar",
                        "It moves a chunk from the file to a sidecar, and rewrites it there.",
                        LARGE,
                        make -> Dialogue.in(new GameFolder().add(make.inSectors(-1, 0, 3), make.small(-2, 0)))
                                .readAll()
                                .write(make.inSectors(-1, 0, 270), make.inSectors(-3, 0, 2), make.small(-4, 0))
                                .flush()
                                .readAll()
                                .write(make.inSectors(-1, 0, 258))
                                .flush()
                                .readAll()),
                check(
                        "out-of-sidecar",
                        "It moves a chunk from a sidecar back to the file, and removes that sidecar alone.",
                        "An old sidecar wastes space, and a repair can bring it back.",
                        make -> Dialogue.in(new GameFolder()
                                        .add(
                                                make.inSectors(-31, 2, 256),
                                                make.inSectors(1, 2, 256),
                                                make.small(-30, 2)))
                                .write(make.inSectors(-31, 2, 2))
                                .flush()
                                .readAll()
                                .reopen()
                                .write(make.inSectors(-31, 2, 258), make.small(-31, 2))
                                .flush()
                                .write(make.small(1, 2), make.inSectors(1, 2, 258))),
                check(
                        "over-sidecar",
                        "It replaces a sidecar in another compression, and one that nothing led to.",
                        "A stub and a sidecar that disagree lose the chunk.",
                        make -> Dialogue.in(new GameFolder()
                                        .add(make.inSectors(0, 0, 270), GameCodec.GZIP)
                                        .add(make.inSectors(1, 0, 270))
                                        .delete(new ChunkPos(1, 0)))
                                .write(make.inSectors(0, 0, 258), make.inSectors(1, 0, 258))
                                .flush()
                                .readAll()));
    }

    /**
     * How large a record comes out depends on the driver's compression. So it first writes trial chunks just below each
     * edge, and from their sizes follows how much noise reaches it. Noise does not compress: a byte more is a byte more.
     */
    private static Ruling around(Examiner examiner, ChunkMaker make, List<Integer> edges, int... offsets)
            throws IOException {
        Dialogue dialogue = Dialogue.inEmptyFolder();
        for (int row = 0; row < edges.size(); row++) {
            int edge = edges.get(row);
            int noise = edge - edge / 1000 - 200;
            for (int margin : new int[] {0, 20}) {
                MadeChunk trial = make.withNoise(new ChunkPos(0, row), noise - margin);
                Ruling ruling = examiner.judge(Dialogue.inEmptyFolder().write(trial), Examiner.BRIEF);
                StoredChunk stored = examiner.lastStored().get(trial.pos);
                if (ruling.fails() || stored == null) {
                    return ruling;
                }
                noise = Math.max(100, Math.min(edge, noise - margin + edge - stored.payload().length));
            }
            for (int column = 0; column < offsets.length; column++) {
                dialogue.write(make.withNoise(new ChunkPos(column, row), noise + offsets[column]));
            }
        }
        return examiner.judge(dialogue.write(make.small(31, 31)).flush().readAll(), Examiner.BRIEF);
    }
}
