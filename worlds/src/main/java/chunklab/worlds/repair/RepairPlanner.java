package chunklab.worlds.repair;

import chunklab.grid.ChunkPos;
import chunklab.region.RegionHeader;
import chunklab.worlds.survey.Gaps;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Decides what becomes of each slot of one region file, by three rules.
 *
 * <ol>
 *   <li><b>A slot is sound, absent or unknown</b> ({@link Slots}). A wiped, foreign or cut header leaves slots unknown,
 *       and nothing but a drop turns unknown into absent. What stays unknown is marked in the header, with any sign
 *       that chunks are gone ({@link Losses}, {@link Holes}).
 *   <li><b>Every source competes</b> ({@link Contest}). The records in the file, in sidecars and in the backup are
 *       ranked together, and the newest wins. A winner that is not certain is marked {@link Provisional}, so that a
 *       backup which comes later ends as if it had come first. No entity comes back twice ({@link EntityCensus}).
 *   <li><b>A backup proves that it is this world and dimension</b> ({@link BackupProof}), or nothing is written.
 * </ol>
 *
 * {@code RepairProperties} holds all three against a model of what still exists.
 */
final class RepairPlanner {
    private final RegionSource world;
    private final Optional<RegionSource> backup;
    private final Orders orders;
    private final Map<ChunkPos, BitSet> duplicates;
    private final RegionEvidence region;
    private final Slots slots;
    private final Mending mending;
    private final Set<ChunkPos> unresolved = new LinkedHashSet<>();

    /** @param duplicates of each winner, the entities that exist elsewhere */
    RepairPlanner(RegionSource world, Optional<RegionSource> backup, Orders orders, Map<ChunkPos, BitSet> duplicates) {
        this.world = world;
        this.backup = backup;
        this.orders = orders;
        this.duplicates = duplicates;
        this.region = world.evidence();
        this.slots = world.slots();
        this.mending = new Mending(region);
    }

    Mending plan() throws IOException {
        if (region.isPlain()
                && !slots.anyInDoubt()
                && backup.isEmpty()
                && orders.remove().isEmpty()) {
            return mending;
        }
        // The game loads another region's records where they lie, so they make way only for this one's own.
        boolean spared =
                slots.isForeign() && !(backup.isPresent() && backup.get().offersAny());
        for (ChunkPos chunk : ChunkSet.all(region.pos())) {
            if (orders.remove().contains(chunk)) {
                remove(chunk);
            } else if (orders.rollBack().contains(chunk)) {
                rollBack(chunk);
            } else if (!spared && isOpen(chunk)) {
                compete(chunk);
            } else if (world.mayHaveLostItsLocation(chunk) && orders.drop()) {
                remove(chunk);
            } else if (world.mayHaveLostItsLocation(chunk)) {
                mending.remark(Remark.UNLISTED_AND_LASTING, 1);
            }
        }
        Losses losses = new Losses(world, backup, mending, unresolved, orders.witnessed());
        for (ChunkPos chunk : unresolved) {
            settle(chunk, losses);
        }
        mending.rewritten = isWorthRewriting(spared);
        tidyUp(spared);
        return mending;
    }

    /** What an earlier repair has left open is looked at again only if there is something new to settle it. */
    private boolean isOpen(ChunkPos chunk) throws IOException {
        return switch (slots.of(chunk)) {
            case SOUND -> backup.isPresent() && Provisional.of(region, chunk).isPresent();
            case ABSENT -> orders.unlisted() && !world.leftoversOf(chunk).isEmpty();
            case UNKNOWN, LOST ->
                !region.bytes().isMarked(chunk) || backup.isPresent() || orders.drop() || orders.unlisted();
        };
    }

    private void compete(ChunkPos chunk) throws IOException {
        Optional<RegionSource> saved = orders.pruned().contains(chunk) ? Optional.empty() : backup;
        Candidate winner = new Contest(world, saved).winner(chunk).orElse(null);
        if (winner != null && place(chunk, winner, !winner.isCertain(), world.mayBeOlder(chunk, winner))) {
            return;
        }
        if (slots.of(chunk) != Slot.ABSENT) {
            unresolved.add(chunk);
        }
    }

    private void rollBack(ChunkPos chunk) throws IOException {
        place(chunk, backup.orElseThrow().offer(chunk).orElseThrow(), false, true);
        if (mending.placed.containsKey(chunk)) {
            eraseEveryVersion(chunk);
        }
    }

    /** Says whether the slot now has a chunk. */
    private boolean place(ChunkPos chunk, Candidate winner, boolean provisional, boolean mayBeOlder)
            throws IOException {
        mending.winners.put(chunk, winner);
        Placement placement =
                new Placement(winner, duplicates.getOrDefault(chunk, new BitSet()), provisional, mayBeOlder);
        if (placement.isDeserted()) {
            return false;
        }
        Optional<Copy> now = region.listed(chunk);
        if (now.isEmpty() || now.get().digest() != placement.digest()) {
            mending.placed.put(chunk, placement);
            int twice = placement.leftOut().cardinality();
            mending.remark(Remark.DUPLICATE_ENTITIES, twice);
            if (provisional && mayBeOlder) {
                mending.remark(
                        Remark.UNCERTAIN_ENTITIES,
                        SavedEntities.in(winner.copy()).size() - twice);
            }
        }
        return true;
    }

    /** A slot for which no source has anything. */
    private void settle(ChunkPos chunk, Losses losses) throws IOException {
        boolean lost = losses.hadAChunk(chunk);
        boolean hole = orders.holes().contains(chunk);
        if (slots.of(chunk) == Slot.LOST && region.bytes().locationOf(chunk) != 0) {
            // Its entry stays, so that the damage keeps its name.
            if (world.holdsTheOnlyCopyOfAnother(chunk)) {
                mending.remark(Remark.MISPLACED_CHUNKS, 1);
            } else if (orders.drop()) {
                remove(chunk);
            }
        } else if (!orders.drop()) {
            mending.emptied.put(chunk, lost ? Gaps.LOST : hole ? Gaps.HOLE : Gaps.unknown(losses.missingSectors()));
        } else if (lost) {
            mending.dropped.add(chunk);
            remove(chunk);
        } else {
            mending.emptied.put(chunk, hole ? RegionHeader.DELETED : 0);
        }
    }

    private void remove(ChunkPos chunk) throws IOException {
        if (world.hasOrHad(chunk) || world.mayHaveLostItsLocation(chunk) || mending.dropped.contains(chunk)) {
            mending.dropped.add(chunk);
            mending.emptied.put(chunk, RegionHeader.DELETED);
            eraseEveryVersion(chunk);
        } else if (slots.of(chunk) == Slot.UNKNOWN) {
            mending.emptied.put(chunk, 0);
        }
    }

    /** So that no later repair brings back what the operator has turned down. */
    private void eraseEveryVersion(ChunkPos chunk) throws IOException {
        region.listed(chunk).ifPresent(mending::erase);
        region.leftovers().of(chunk).forEach(mending::erase);
    }

    /** A header under which nothing at all can be saved stays, as the best sign that there were chunks. */
    private boolean isWorthRewriting(boolean spared) {
        if (!mending.placed.isEmpty() || !mending.dropped.isEmpty()) {
            return true;
        }
        boolean differs =
                !Arrays.equals(mending.header().bytes(), region.bytes().header().bytes());
        return !spared
                && (orders.drop()
                        ? differs || region.hasDamagedHeader()
                        : differs && !region.sound().isEmpty());
    }

    private void tidyUp(boolean spared) throws IOException {
        if (slots.isForeign()) {
            List<Copy> foreign = region.leftovers().foreign();
            boolean displaced = !spared && mending.rewritten;
            mending.remark(displaced ? Remark.ANOTHER_REGION_SET_ASIDE : Remark.ANOTHER_REGION, foreign.size());
            foreign.stream().filter(copy -> displaced).forEach(mending::erase);
        }
        if (mending.rewritten
                && mending.damageLeft().isEmpty()
                && Gaps.of(mending.header()).chunksGone() == 0) {
            mending.erased.or(region.leftovers().notRecords());
        }
        RegionRemarks.addTo(mending, world, orders, unresolved);
    }
}
