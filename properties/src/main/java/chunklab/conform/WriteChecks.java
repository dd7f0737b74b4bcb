package chunklab.conform;

import chunklab.grid.ChunkPos;
import chunklab.grid.RegionPos;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Writing in the right place, at the right time, and with nothing left over from before. */
final class WriteChecks {
    static final String LOST = "A save that is lost takes back what a player has built.";

    private static final String MISPLACED = "Land that is saved in the wrong place destroys what was there.";

    private WriteChecks() {}

    static KitCheck check(String name, String expected, String matters, Function<ChunkMaker, Dialogue> dialogue) {
        return KitCheck.of("write/" + name, expected, matters, dialogue);
    }

    static List<KitCheck> all() {
        return List.of(
                check(
                        "new-file",
                        "In an empty folder, it makes a file that the game loads.",
                        LOST,
                        make -> Dialogue.inEmptyFolder()
                                .write(make.small(0, 0), make.inSectors(5, 9, 2))
                                .flushAndReadBack()),
                check(
                        "flush",
                        "After each flush, every earlier write is in the files.",
                        "Backups are taken after a flush.",
                        make -> Dialogue.inEmptyFolder()
                                .flush()
                                .write(make.small(0, 0))
                                .flush()
                                .write(make.small(0, 0))
                                .flush()
                                .flush()
                                .write(make.small(1, 0), make.small(32, 0), make.small(0, 0), make.small(-1, 0))
                                .flush()),
                check(
                        "close",
                        "A close flushes.",
                        LOST,
                        make -> Dialogue.inEmptyFolder()
                                .write(make.small(0, 0), make.small(32, 0))
                                .reopen()
                                .write(make.small(0, 0))
                                .flush()
                                .write(make.small(32, 0))),
                check(
                        "read-back",
                        "A read gives the last write, flushed or not, whatever was read before.",
                        "A chunk that is loaded stale is saved stale.",
                        make -> Dialogue.in(new GameFolder().add(make.small(0, 0)))
                                .read(0, 0)
                                .read(1, 0)
                                .read(32, 0)
                                .write(make.small(0, 0), make.small(1, 0), make.small(32, 0))
                                .readAll()
                                .write(make.inSectors(0, 0, 2), make.small(0, 0))
                                .readAll()
                                .flush()
                                .write(make.small(1, 0))
                                .flushAndReadBack()),
                check(
                        "same-size",
                        "It saves a chunk that has the size of the last version, or all but one of its bytes, or is an older one again.",
                        LOST,
                        WriteChecks::lookalikes),
                check(
                        "negative",
                        "It writes on each side of the regions' edges around the origin.",
                        MISPLACED,
                        make -> at(make, Dialogue.inEmptyFolder(), Lookalikes.aroundTheOrigin())
                                .flushAndReadBack()),
                check(
                        "far-away",
                        "It writes as far out as the world border.",
                        MISPLACED,
                        make -> at(make, Dialogue.inEmptyFolder(), Lookalikes.farApart())
                                .flushAndReadBack()),
                check(
                        "many-regions",
                        "It writes to 289 regions and comes back to the first, with no flush between.",
                        "A file that leaves a cache must take its changes along.",
                        make -> {
                            List<ChunkPos> places = Lookalikes.inManyRegions();
                            List<ChunkPos> beside = places.stream()
                                    .limit(40)
                                    .map(place -> place.offset(1, 0))
                                    .toList();
                            return at(make, at(make, Dialogue.inEmptyFolder(), places), beside)
                                    .read(places.get(41))
                                    .flush()
                                    .readAll();
                        }),
                check(
                        "many-chunks",
                        "It writes 300 chunks of one region before one flush.",
                        LOST,
                        make -> at(make, Dialogue.inEmptyFolder(), slots(300))
                                .flush()
                                .readAll()),
                check("full-region", "It fills the last slots of a region, and rewrites others.", LOST, make -> {
                    List<ChunkPos> slots = slots(RegionPos.CHUNKS);
                    return at(
                                    make,
                                    Dialogue.in(ReadChecks.at(make, slots.subList(12, slots.size()))),
                                    slots.subList(0, 20))
                            .flush();
                }),
                check(
                        "many-times",
                        "It saves a few chunks 600 times in all, in changing sizes.",
                        "The chunks around a base are saved every few minutes, for years.",
                        make -> {
                            Dialogue dialogue = Dialogue.inEmptyFolder();
                            for (int turn = 1; turn <= 600; turn++) {
                                dialogue.write(make.inSectors(make.random.nextInt(6), 0, 1 + make.random.nextInt(3)));
                                if (turn % 7 == 0) {
                                    dialogue.flush();
                                }
                            }
                            return dialogue.flushAndReadBack();
                        }),
                check(
                        "reopen",
                        "Opened again, it knows which sectors are in use.",
                        "Every restart of a server does this.",
                        make -> Dialogue.inEmptyFolder()
                                .write(make.inSectors(0, 0, 3), make.small(31, 31), make.inSectors(1, 0, 2))
                                .reopen()
                                .write(make.small(2, 0), make.inSectors(0, 0, 4))
                                .reopen()
                                .write(make.inSectors(3, 0, 2), make.small(4, 0), make.small(5, 0))
                                .flushAndReadBack()),
                check(
                        "another-folder",
                        "After a close, it writes to the next folder and to that alone.",
                        "Each dimension has the same coordinates.",
                        make -> {
                            MadeChunk both = make.small(3, 0);
                            return Dialogue.inEmptyFolder()
                                    .write(make.small(0, 0), make.inSectors(1, 0, 2), both)
                                    .open("nether", new GameFolder().add(make.inSectors(2, 0, 5)))
                                    .write(make.small(0, 0), both)
                                    .flush()
                                    .readAll()
                                    .open(Dialogue.FOLDER, null)
                                    .readAll();
                        }),
                check(
                        "changed-while-closed",
                        "It writes around what the game has saved since it last had the folder open.",
                        "The game plays on between two runs of a tool.",
                        make -> {
                            MadeChunk again = make.small(0, 0);
                            return Dialogue.inEmptyFolder()
                                    .write(again)
                                    .open(
                                            Dialogue.FOLDER,
                                            new GameFolder()
                                                    .add(make.inSectors(1, 0, 2), make.small(0, 0), make.small(2, 0)))
                                    .write(again, make.small(3, 0))
                                    .flushAndReadBack();
                        }),
                new KitCheck(
                        "write/timestamps",
                        "It stamps a chunk with the time in seconds, and leaves the others' stamps.",
                        "Map renderers and backups find changed chunks by their stamps.",
                        WriteChecks::timestamps));
    }

    private static Dialogue lookalikes(ChunkMaker make) {
        MadeChunk first = make.withNoise(new ChunkPos(0, 0), 6000);
        MadeChunk second = make.withNoise(first.pos, 6000);
        MadeChunk nearly = make.exactly(first.pos, DamageChecks.flip(second.nbt.clone(), 3000));
        return Dialogue.in(new GameFolder().add(first))
                .write(second)
                .flush()
                .write(nearly)
                .flush()
                .readAll()
                .write(first)
                .flush()
                .write(second, first)
                .flush()
                .write(first, first.movedTo(new ChunkPos(1, 0)))
                .flushAndReadBack();
    }

    /** From the last slot on, in steps that reach every one. */
    private static List<ChunkPos> slots(int count) {
        return IntStream.range(0, count)
                .mapToObj(index -> ReadChecks.HOME.chunkAt((RegionPos.CHUNKS - 1 + 389 * index) % RegionPos.CHUNKS))
                .toList();
    }

    private static Dialogue at(ChunkMaker make, Dialogue dialogue, List<ChunkPos> places) {
        places.forEach(place -> dialogue.write(make.withNoise(place, 40)));
        return dialogue;
    }

    private static Ruling timestamps(Conformance kit, ChunkMaker make) throws IOException {
        MadeChunk other = make.small(1, 0);
        MadeChunk written = make.small(0, 1);
        int old = 1_600_000_000;
        Dialogue dialogue = Dialogue.in(
                        new GameFolder().add(other, make.small(0, 1)).timestamp(other.pos, old))
                .write(written);
        Ruling ruling = kit.examiner.judge(dialogue, Examiner.BRIEF);
        if (ruling.remark() != null && ruling.remark().symptom() != Symptom.OFF_FORMAT) {
            return ruling;
        }
        Map<ChunkPos, StoredChunk> stored = kit.examiner.lastStored();
        StoredChunk own = stored.get(written.pos);
        StoredChunk beside = stored.get(other.pos);
        if (own != null
                && Duration.between(Instant.ofEpochSecond(Integer.toUnsignedLong(own.timestamp())), Instant.now())
                                .abs()
                                .toHours()
                        > 1) {
            return Ruling.of(
                    Symptom.OFF_FORMAT, "It left chunk " + written.pos + " with the stamp " + own.timestamp() + ".");
        }
        return beside != null && beside.timestamp() != old
                ? Ruling.of(Symptom.OFF_FORMAT, "It changed the stamp of chunk " + other.pos + ".")
                : ruling;
    }
}
