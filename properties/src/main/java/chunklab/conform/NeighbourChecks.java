package chunklab.conform;

import static chunklab.conform.WriteChecks.check;

import chunklab.conform.SlotContent.Health;
import chunklab.grid.ChunkPos;
import java.util.List;
import java.util.function.BiFunction;

/** Writing into files that the game left, beside chunks that the driver may not be able to read. */
final class NeighbourChecks {
    private static final String MATTERS = "To save one chunk must never cost a player another.";

    private NeighbourChecks() {}

    static List<KitCheck> all() {
        return List.of(
                check(
                        "empty-file",
                        "It writes into a file of no bytes, and into one that is only a header.",
                        "The game leaves such files in most worlds.",
                        make -> Dialogue.in(
                                        new GameFolder().size("r.0.0.mca", 0).size("r.1.0.mca", 8192))
                                .write(make.small(3, 4), make.small(35, 4))
                                .flushAndReadBack()),
                check(
                        "unpadded",
                        "It adds to a file whose last sector is not filled up, and keeps the chunk that is there.",
                        "A copy of a running server is like this.",
                        make -> Dialogue.in(new GameFolder()
                                        .add(make.small(0, 0), make.inSectors(1, 0, 2), make.small(32, 0))
                                        .endFile(new ChunkPos(1, 0), 0)
                                        .endFile(new ChunkPos(32, 0), 0))
                                .write(make.small(2, 0), make.inSectors(32, 0, 2), make.small(33, 0))
                                .flushAndReadBack()),
                check(
                        "scattered",
                        "It writes among holes and spare sectors, and takes only those that are free.",
                        MATTERS,
                        make -> Dialogue.in(ReadChecks.scattered(make))
                                .write(
                                        make.inSectors(2, 0, 3),
                                        make.inSectors(3, 0, 2),
                                        make.inSectors(4, 0, 2),
                                        make.small(5, 0))
                                .flush()
                                .write(make.small(6, 0), make.inSectors(0, 0, 3), make.inSectors(31, 0, 2))
                                .flushAndReadBack()),
                check(
                        "over-other-compression",
                        "It replaces chunks that were in other compressions.",
                        WriteChecks.LOST,
                        make -> Dialogue.in(new GameFolder()
                                        .add(make.small(0, 0), GameCodec.GZIP)
                                        .add(make.small(1, 0), GameCodec.NONE)
                                        .add(make.small(32, 0), GameCodec.LZ4))
                                .write(make.small(0, 0), make.small(1, 0), make.small(32, 0))
                                .flushAndReadBack()),
                check(
                        "over-damage",
                        "It replaces damaged chunks, and frees nothing that was not theirs.",
                        "That is how a damaged world is mended.",
                        NeighbourChecks::overDamage),
                check(
                        "after-damage",
                        "It keeps its unflushed changes, and goes on writing, when a read meets damage.",
                        WriteChecks.LOST,
                        make -> Dialogue.in(damagedRow(make))
                                .write(make.inSectors(0, 0, 2), make.small(1, 0))
                                .readAll()
                                .write(make.small(2, 0), make.small(3, 0))
                                .flushAndReadBack()),
                check(
                        "far-sectors",
                        "It writes to a file whose first 65,536 sectors are all taken.",
                        "A much-built region grows this large.",
                        NeighbourChecks::farSectors),
                beside(
                        "odd-timestamps",
                        "chunks whose timestamps are 0, or past 2038",
                        (make, files) -> files.add(make.inSectors(1, 0, 2), make.small(1, 1))
                                .timestamp(new ChunkPos(1, 0), 0)
                                .timestamp(new ChunkPos(1, 1), -1)),
                beside(
                        "gzip",
                        "gzip and uncompressed chunks",
                        (make, files) -> files.add(make.inSectors(1, 0, 2), GameCodec.GZIP)
                                .add(make.inSectors(1, 1, 2), GameCodec.NONE)),
                beside("lz4", "an LZ4 chunk", (make, files) -> files.add(make.inSectors(1, 0, 2), GameCodec.LZ4)),
                beside("sidecar", "a chunk in a sidecar", (make, files) -> files.add(make.inSectors(1, 0, 256))),
                beside("long-record", "a record of 200 sectors", (make, files) -> files.add(make.inSectors(1, 0, 200))),
                beside(
                        "custom-compression",
                        "a chunk in a mod's own compression",
                        (make, files) -> DamageChecks.addCustom(make, files, make.small(1, 0))),
                beside("length-one-short", "a record whose length is one short", (make, files) -> {
                    MadeChunk chunk = make.inSectors(1, 0, 2);
                    return files.add(chunk)
                            .length(chunk.pos, files.recordBytesOf(chunk.pos) - 5)
                            .mark(chunk.pos, Health.IRREGULAR);
                }),
                beside("damage", "damaged chunks", (make, files) -> {
                    DamageChecks.damaged(make, files, make.inSectors(1, 0, 2), DamageChecks.GARBLED);
                    return DamageChecks.damaged(make, files, make.small(1, 1), DamageChecks.MISSING_SIDECAR);
                }),
                beside("other-files", "files that are not regions", ReadChecks::withStrangers));
    }

    /** The neighbour is never read, so that code which cannot read it passes as long as it leaves it alone. */
    private static KitCheck beside(String name, String what, BiFunction<ChunkMaker, GameFolder, GameFolder> neighbour) {
        return check("beside-" + name, "It writes beside " + what + ", and harms nothing.", MATTERS, make -> {
            GameFolder files = neighbour
                    .apply(make, new GameFolder().add(make.small(0, 0)))
                    .add(make.small(2, 0));
            return Dialogue.in(files)
                    .write(make.inSectors(0, 0, 2), make.small(3, 0), make.small(4, 0))
                    .reopen()
                    .write(make.inSectors(2, 0, 3))
                    .flush()
                    .read(0, 0)
                    .read(2, 0);
        });
    }

    /** Spare sectors take the room, so the file is nearly all holes, and no allocator finds a place nearer its start. */
    private static Dialogue farSectors(ChunkMaker make) {
        GameFolder files = new GameFolder();
        for (int slot = 0; slot < 258; slot++) {
            ChunkPos chunk = ReadChecks.HOME.chunkAt(slot);
            files.add(make.withNoise(chunk, 40))
                    .skip(ReadChecks.HOME, GameReader.MOST_SECTORS - 1)
                    .entry(chunk, files.sectorOf(chunk), GameReader.MOST_SECTORS);
        }
        return Dialogue.in(files).write(make.small(0, 31), make.inSectors(1, 31, 2));
    }

    /** Chunk (0, 0) is sound, and (0, 1) to (3, 1) are each damaged in another way. */
    static GameFolder damagedRow(ChunkMaker make) {
        GameFolder files = new GameFolder().add(make.small(0, 0));
        List<DamageChecks.Harm> harms = List.of(
                DamageChecks.GARBLED, DamageChecks.MISSING_SIDECAR, DamageChecks.entry(1), DamageChecks.entry(300));
        for (int index = 0; index < harms.size(); index++) {
            DamageChecks.damaged(make, files, make.small(index, 1), harms.get(index));
        }
        return files;
    }

    private static Dialogue overDamage(ChunkMaker make) {
        return Dialogue.in(damagedRow(make))
                .write(make.small(0, 1), make.small(1, 1), make.small(2, 1), make.small(3, 1))
                .flush()
                .write(make.small(1, 0), make.small(2, 0))
                .flushAndReadBack();
    }
}
