package chunklab.worlds.repair;

import chunklab.grid.ChunkPos;
import chunklab.region.RegionHeader;
import chunklab.worlds.survey.Gaps;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;

/** Counts what an operator should know of a planned file, besides what comes back and what stays damaged. */
final class RegionRemarks {
    private RegionRemarks() {}

    static void addTo(Mending mending, RegionSource world, Orders orders, Set<ChunkPos> unresolved) throws IOException {
        RegionEvidence region = world.evidence();
        RegionBytes bytes = region.bytes();
        if (mending.rewritten) {
            mending.remark(Remark.SENT_AS_TEXT, region.wasSentAsText() ? 1 : 0);
            for (ChunkPos chunk : mending.emptied.keySet()) {
                boolean noise = bytes.locationOf(chunk) != 0 && world.slots().of(chunk) == Slot.UNKNOWN;
                mending.remark(Remark.CLEARED_ENTRIES, noise && !world.slots().isForeign() ? 1 : 0);
            }
        }
        mending.remark(Remark.UNKNOWN_SLOTS, Gaps.marksIn(mending.rewritten ? mending.header() : bytes.header()));
        // Unless a chunk is missed, a record that cannot be placed is just an old copy.
        if (orders.unlisted() || unresolved.stream().anyMatch(chunk -> !bytes.isMarked(chunk))) {
            mending.remark(
                    Remark.UNPLACED_RECORDS, region.leftovers().unplaced().size());
        }
        // The game itself deletes entities and points of interest all the time.
        boolean searched = !region.survey().unlisted().isEmpty()
                || !region.survey().damaged().isEmpty();
        if (searched
                && (region.isTerrain()
                        || bytes.listsNothing()
                        || !region.lostLocations().isEmpty())) {
            for (ChunkPos chunk :
                    ChunkSet.where(region.pos(), chunk -> world.slots().of(chunk) == Slot.ABSENT)) {
                boolean left = !mending.changes(chunk) && bytes.timestampOf(chunk) != RegionHeader.DELETED;
                mending.remark(
                        Remark.UNLISTED_CHUNKS,
                        left && !world.leftoversOf(chunk).isEmpty() ? 1 : 0);
            }
        }
    }

    /** As the survey warns of them: without a {@code level.dat}, a missing terrain file may only not have been copied. */
    static void addWithoutTerrain(Mending things, Mending terrain, Path world) {
        boolean known = Files.exists(terrain.region.bytes().path()) || Files.exists(world.resolve("level.dat"));
        if (known && !terrain.region.isUnreadable() && terrain.damageLeft().isEmpty()) {
            things.region
                    .sound()
                    .forEach((chunk, held) -> things.remark(
                            Remark.WITHOUT_TERRAIN,
                            held.things() > 0 && !things.changes(chunk) && terrain.endsAbsent(chunk) ? 1 : 0));
        }
    }
}
