package chunklab.conform;

import chunklab.grid.ChunkPos;
import java.util.List;
import java.util.function.Function;

/** Deleting a chunk, and that chunk alone. */
final class DeleteChecks {
    private static final String STAYS_GONE = "Land that was trimmed must stay gone, so that the game makes it afresh.";
    private static final String OTHERS = "To trim a world must never cost a player the land that was to stay.";

    private DeleteChecks() {}

    private static KitCheck check(
            String name, String expected, String matters, Function<ChunkMaker, Dialogue> dialogue) {
        return KitCheck.of("delete/" + name, expected, matters, dialogue);
    }

    static List<KitCheck> all() {
        return List.of(
                check(
                        "one",
                        "A deleted chunk is absent at once, after a flush and after a close.",
                        STAYS_GONE,
                        make -> Dialogue.in(new GameFolder()
                                        .add(make.small(0, 1), make.small(1, 0), make.small(2, 0), make.small(3, 0)))
                                .readAll()
                                .delete(1, 0)
                                .flush()
                                .delete(3, 0)
                                .reopen()
                                .readAll()
                                .delete(2, 0)
                                .readAll()),
                check(
                        "absent",
                        "To delete what is not there, or to delete twice, changes nothing else.",
                        OTHERS,
                        make -> Dialogue.in(new GameFolder().add(make.small(0, 0), make.small(1, 0)))
                                .delete(5, 5)
                                .delete(32, 0)
                                .delete(1, 0)
                                .flush()
                                .write(make.small(2, 0))
                                .delete(1, 0)
                                .write(make.small(3, 0))
                                .flushAndReadBack()),
                check(
                        "order",
                        "Of a write and a delete, the later one counts, flushed or not.",
                        WriteChecks.LOST,
                        make -> {
                            MadeChunk same = make.small(3, 0);
                            return Dialogue.in(new GameFolder().add(make.small(0, 0), make.small(1, 0)))
                                    .write(make.small(0, 0), make.small(2, 0), same)
                                    .delete(0, 0)
                                    .delete(2, 0)
                                    .delete(1, 0)
                                    .write(make.small(1, 0))
                                    .flush()
                                    .delete(same.pos)
                                    .flush()
                                    .write(same)
                                    .flushAndReadBack();
                        }),
                check(
                        "reuse",
                        "What it writes after a delete takes only the sectors that were freed.",
                        OTHERS,
                        make -> Dialogue.in(new GameFolder()
                                        .add(
                                                make.small(0, 0),
                                                make.inSectors(1, 0, 2),
                                                make.small(2, 0),
                                                make.small(3, 0)))
                                .delete(1, 0)
                                .flush()
                                .write(
                                        make.inSectors(4, 0, 3),
                                        make.inSectors(5, 0, 2),
                                        make.small(6, 0),
                                        make.small(1, 0))
                                .flushAndReadBack()),
                check("negative", "It deletes on each side of the regions' edges around the origin.", OTHERS, make -> {
                    List<ChunkPos> places = Lookalikes.aroundTheOrigin();
                    Dialogue dialogue = Dialogue.in(ReadChecks.at(make, places));
                    for (int index = 0; index < places.size(); index += 3) {
                        dialogue.delete(places.get(index));
                    }
                    return dialogue.flush().readAll();
                }),
                check(
                        "sidecar",
                        "It deletes a chunk's sidecar with it, and no other.",
                        STAYS_GONE,
                        make -> Dialogue.in(new GameFolder()
                                        .add(
                                                make.inSectors(-31, 2, 256),
                                                make.inSectors(-30, 2, 256),
                                                make.inSectors(1, 2, 256)))
                                .delete(-31, 2)
                                .flush()
                                .read(-31, 2)),
                check(
                        "all",
                        "It deletes the last chunks of a region, and can then write there again.",
                        STAYS_GONE,
                        make -> Dialogue.in(new GameFolder().add(make.small(0, 0), make.small(1, 0), make.small(32, 0)))
                                .delete(0, 0)
                                .delete(1, 0)
                                .delete(32, 0)
                                .flush()
                                .readAll()
                                .write(make.small(2, 0))
                                .flushAndReadBack()),
                check(
                        "sidecar-again",
                        "It can save a large chunk again straight after deleting it, and frees only the stub's sector.",
                        WriteChecks.LOST,
                        make -> Dialogue.in(new GameFolder()
                                        .add(make.inSectors(0, 0, 256), make.small(1, 0), make.inSectors(2, 0, 2)))
                                .delete(0, 0)
                                .write(make.inSectors(0, 0, 256))
                                .flush()
                                .read(0, 0)
                                .delete(0, 0)
                                .flush()
                                .write(make.inSectors(3, 0, 3), make.small(4, 0), make.small(0, 0))
                                .flushAndReadBack()),
                check(
                        "empty-file",
                        "After a delete in an empty file, or where there is no file, it can still write there.",
                        WriteChecks.LOST,
                        make -> Dialogue.in(new GameFolder().size("r.0.0.mca", 0))
                                .delete(1, 0)
                                .delete(33, 0)
                                .reopen()
                                .write(make.small(2, 0), make.small(34, 0))
                                .flushAndReadBack()),
                check(
                        "damaged",
                        "It deletes damaged chunks, and frees nothing that was not theirs.",
                        "That is how a damaged world is mended.",
                        make -> Dialogue.in(NeighbourChecks.damagedRow(make))
                                .delete(0, 1)
                                .delete(1, 1)
                                .delete(2, 1)
                                .delete(3, 1)
                                .flush()
                                .write(make.small(1, 0), make.small(2, 0))
                                .flushAndReadBack()),
                check(
                        "all-but-one",
                        "It keeps a file whose only chunk is in the first slot, the last, or a mod's own compression.",
                        OTHERS,
                        make -> {
                            GameFolder files = new GameFolder()
                                    .add(make.small(0, 0), make.small(5, 5), make.small(63, 31), make.small(37, 5))
                                    .add(make.small(69, 5));
                            return Dialogue.in(DamageChecks.addCustom(make, files, make.small(70, 5)))
                                    .delete(5, 5)
                                    .delete(37, 5)
                                    .delete(69, 5);
                        }),
                check("many-regions", "It deletes in 289 regions, with no flush between.", STAYS_GONE, make -> {
                    List<ChunkPos> places = Lookalikes.inManyRegions();
                    Dialogue dialogue = Dialogue.in(ReadChecks.at(make, places));
                    places.forEach(dialogue::delete);
                    return dialogue.read(places.get(0)).flush();
                }),
                check("most", "It deletes most of a region, and keeps the rest, in any compression.", OTHERS, make -> {
                    GameFolder files = new GameFolder();
                    for (int x = 0; x < 32; x++) {
                        files.add(
                                make.inSectors(x, 31, 1 + x % 5),
                                List.of(GameCodec.values()).get(x / 8));
                    }
                    Dialogue dialogue = Dialogue.in(files.add(make.inSectors(0, 0, 256)));
                    for (int x = 31; x >= 0; x--) {
                        if (x % 8 != 3) {
                            dialogue.delete(x, 31);
                        }
                    }
                    return dialogue.flush().reopen().write(make.small(1, 0));
                }));
    }
}
