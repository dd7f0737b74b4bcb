package chunklab.conform;

import chunklab.grid.ChunkPos;
import chunklab.grid.RegionPos;
import chunklab.sim.Fingerprint;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;

/** Seeded sequences of every request, on few enough chunks that they keep meeting. */
final class RandomChecks {
    private static final String MATTERS = "A world lives through every order of saves, and one bad order loses land.";
    private static final int REQUESTS = 60;
    private static final int REQUESTS_WITH_SIDECARS = 16;

    /** What a small chunk's tags and zlib's framing add to its noise, give or take {@link #EDGE_SPREAD}. */
    private static final int USUAL_OVERHEAD = 115;

    private static final int EDGE_SPREAD = 16;

    private RandomChecks() {}

    static List<KitCheck> all() {
        return List.of(
                check("one-region", "a few chunks of one region", 1, make -> {
                    List<ChunkPos> chunks = chunksIn(make.random, anyRegion(make.random), 3 + make.random.nextInt(8));
                    return requests(make, Dialogue.inEmptyFolder(), chunks, false);
                }),
                check("many-regions", "the same slots of several regions", 1, make -> {
                    List<ChunkPos> slots = chunksIn(make.random, new RegionPos(0, 0), 2);
                    List<ChunkPos> chunks = Stream.generate(() -> anyRegion(make.random))
                            .limit(12)
                            .flatMap(region ->
                                    slots.stream().map(slot -> slot.offset(32 * region.x(), 32 * region.z())))
                            .toList();
                    return requests(make, Dialogue.inEmptyFolder(), chunks, false);
                }),
                check("game-files", "files as the game leaves them", 1, RandomChecks::inGameFiles),
                check("sidecars", "chunks that go into and out of sidecars", 4, make -> {
                    List<ChunkPos> chunks = chunksIn(make.random, anyRegion(make.random), 3);
                    return requests(make, Dialogue.inEmptyFolder(), chunks, true);
                }));
    }

    /** @param weight how many tries one sequence counts for */
    private static KitCheck check(String name, String where, int weight, Function<ChunkMaker, Dialogue> sequence) {
        String id = "random/" + name;
        return new KitCheck(
                id,
                "Through random reads, writes, deletes, flushes and reopenings of " + where
                        + ", every answer and every flushed file is right.",
                MATTERS,
                (kit, unused) -> run(kit.examiner, id, weight, sequence));
    }

    /** Each sequence has a seed that makes it the first of a run, so that it can be replayed alone. */
    private static Ruling run(Examiner examiner, String id, int weight, Function<ChunkMaker, Dialogue> sequence)
            throws IOException {
        Complaint gravest = null;
        long seed = examiner.options.seed();
        for (long tried = 0; tried < examiner.options.tries(); tried += weight) {
            Dialogue dialogue = sequence.apply(Conformance.makerFor(id, seed))
                    .withDeletesOnlyIf(examiner.claims.contains(Claim.DELETE));
            Ruling ruling = examiner.judge(dialogue, Examiner.THOROUGH);
            if (ruling.fails()) {
                return ruling.replayedBy(new Ruling.Rerun(seed, 1, true));
            }
            gravest = Complaint.graver(gravest, ruling.remark());
            seed = Fingerprint.mix(seed, 1) >>> 24;
        }
        return Ruling.of(gravest);
    }

    /** Records in any order, with holes, deleted records and at times no padding at the end. */
    static Dialogue inGameFiles(ChunkMaker make) {
        Random random = make.random;
        RegionPos region = anyRegion(random);
        List<ChunkPos> chunks = chunksIn(random, region, 14);
        GameFolder files = new GameFolder();
        for (ChunkPos chunk : chunks.subList(0, 10)) {
            files.skip(region, random.nextInt(3) == 0 ? random.nextInt(4) : 0)
                    .add(make.inSectors(chunk, 1 + random.nextInt(3)));
        }
        files.delete(chunks.get(random.nextInt(9)));
        if (random.nextBoolean()) {
            files.endFile(chunks.get(9), 0);
        }
        Collections.shuffle(chunks, random);
        return requests(make, Dialogue.in(files), chunks.subList(0, 9), false);
    }

    private static Dialogue requests(ChunkMaker make, Dialogue dialogue, List<ChunkPos> chunks, boolean large) {
        Random random = make.random;
        List<MadeChunk> written = new ArrayList<>(List.of(make.inSectors(chunks.get(0), 1)));
        dialogue.write(written.get(0));
        for (int count = 0; count < (large ? REQUESTS_WITH_SIDECARS : REQUESTS); count++) {
            ChunkPos chunk = chunks.get(random.nextInt(chunks.size()));
            int dice = random.nextInt(100);
            if (dice < 42) {
                written.add(anySize(make, chunk, large));
                dialogue.write(written.get(written.size() - 1));
            } else if (dice < 47) {
                dialogue.write(written.get(random.nextInt(written.size())));
            } else if (dice < 68) {
                dialogue.read(chunk);
            } else if (dice < 79) {
                dialogue.delete(chunk);
            } else if (dice < 92) {
                dialogue.flush();
            } else {
                dialogue.reopen();
            }
        }
        return dialogue.reopen().readAll();
    }

    private static MadeChunk anySize(ChunkMaker make, ChunkPos chunk, boolean large) {
        Random random = make.random;
        if (large && random.nextInt(3) > 0) {
            return make.inSectors(chunk, random.nextInt(4) == 0 ? 100 + random.nextInt(155) : 256 + random.nextInt(8));
        }
        int sectors = random.nextInt(12) == 0 ? 5 + random.nextInt(30) : 1 + random.nextInt(4);
        return random.nextInt(4) > 0
                ? make.inSectors(chunk, sectors)
                : make.withNoise(
                        chunk,
                        sectors * GameReader.SECTOR - USUAL_OVERHEAD + random.nextInt(-EDGE_SPREAD, EDGE_SPREAD));
    }

    private static RegionPos anyRegion(Random random) {
        return new RegionPos(random.nextInt(-3, 3), random.nextInt(-3, 3));
    }

    private static List<ChunkPos> chunksIn(Random random, RegionPos region, int count) {
        return new ArrayList<>(random.ints(0, RegionPos.CHUNKS)
                .distinct()
                .limit(count)
                .mapToObj(region::chunkAt)
                .toList());
    }
}
