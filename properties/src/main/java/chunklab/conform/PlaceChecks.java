package chunklab.conform;

import static chunklab.conform.ReadChecks.reads;

import chunklab.grid.ChunkPos;
import chunklab.grid.RegionPos;
import java.util.List;
import java.util.stream.IntStream;

/** Reading each chunk from its own place, in the folder that is open now. */
final class PlaceChecks {
    private static final String MISPLACED =
            "A tool that mixes up places shows, or saves, land where it does not belong.";

    private PlaceChecks() {}

    static List<KitCheck> all() {
        return List.of(
                reads(
                        "negative",
                        "chunks on each side of the regions' edges around the origin",
                        MISPLACED,
                        make -> ReadChecks.at(make, Lookalikes.aroundTheOrigin())),
                reads(
                        "far-away",
                        "chunks as far out as the world border",
                        MISPLACED,
                        make -> ReadChecks.at(make, Lookalikes.farApart())),
                reads(
                        "sidecar-names",
                        "sidecars by their world coordinates, negative ones too",
                        MISPLACED,
                        make -> new GameFolder()
                                .add(
                                        make.inSectors(1, 2, 256),
                                        make.inSectors(33, 2, 256),
                                        make.inSectors(-31, -30, 256))),
                reads(
                        "full-region",
                        "all 1,024 chunks of a region",
                        ReadChecks.UNSEEN,
                        make -> ReadChecks.at(
                                make,
                                IntStream.range(0, RegionPos.CHUNKS)
                                        .mapToObj(ReadChecks.HOME::chunkAt)
                                        .toList())),
                KitCheck.of(
                        "read/many-regions",
                        "It reads 289 regions, and then each of them again.",
                        MISPLACED,
                        make -> Dialogue.reading(ReadChecks.at(make, Lookalikes.inManyRegions()))
                                .readAll()),
                reads(
                        "wrong-slot",
                        "a chunk from its slot, whatever position it gives itself",
                        "The game loads such a chunk, so it must not be called lost.",
                        make -> new GameFolder().add(make.small(7, 7).movedTo(new ChunkPos(0, 0)), make.small(1, 0))),
                KitCheck.of(
                        "read/folder-name",
                        "It opens a folder that has spaces in its name.",
                        "A new world is called New World.",
                        make -> new Dialogue()
                                .open("New World (2) r.1.1", new GameFolder().add(make.small(0, 0)))
                                .readAll()),
                KitCheck.of(
                        "read/folder-signs",
                        "It opens a folder whose name has signs that mean something in a glob, a URL or a format.",
                        "Players name their worlds as they like.",
                        make -> new Dialogue()
                                .open("[SMP]#1+{a}%20", new GameFolder().add(make.small(0, 0)))
                                .readAll()),
                KitCheck.of(
                        "read/another-folder",
                        "After a close, it reads the next folder and remembers nothing of the last.",
                        "Each dimension has the same coordinates.",
                        make -> Dialogue.in(new GameFolder().add(make.small(0, 0), make.small(1, 0)))
                                .readAll()
                                .read(2, 0)
                                .read(32, 0)
                                .open(
                                        "nether",
                                        new GameFolder().add(make.small(2, 0), make.small(0, 0), make.small(32, 0)))
                                .readAll()),
                KitCheck.of(
                        "read/changed-while-closed",
                        "It reads what is in a folder now, though it has had it open before.",
                        "The game plays on between two runs of a tool.",
                        make -> Dialogue.in(new GameFolder().add(make.small(0, 0), make.small(1, 0)))
                                .readAll()
                                .read(2, 0)
                                .read(32, 0)
                                .open(
                                        Dialogue.FOLDER,
                                        new GameFolder().add(make.small(2, 0), make.small(0, 0), make.small(32, 0)))
                                .readAll()));
    }
}
