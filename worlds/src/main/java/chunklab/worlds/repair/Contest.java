package chunklab.worlds.repair;

import chunklab.grid.ChunkPos;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Ranks every version of a chunk that is left, in the file, in a sidecar and in the backup.
 *
 * <p>Entities and points of interest record no tick, so the backup dates them. A leftover that the backup's file holds
 * too is no newer than the backup. One that it does not hold was saved since.
 */
record Contest(RegionSource world, Optional<RegionSource> backup) {
    /** Older than anything that a backup offers. */
    private static final int SUPERSEDED = -1;

    Optional<Candidate> winner(ChunkPos chunk) throws IOException {
        Optional<Provisional> earlier = Provisional.of(world.evidence(), chunk);
        List<Candidate> field = new ArrayList<>(world.leftoversOf(chunk));
        if (earlier.isPresent()) {
            int savedAt = earlier.get().savedAt();
            field.replaceAll(one -> one.noLaterThan(savedAt).with(Candidate.Standing.NONE));
            Copy listed = world.evidence().listed(chunk).orElseThrow();
            int origin = earlier.get().origin();
            if (field.stream().noneMatch(one -> one.origin() == origin)) {
                field.add(Candidate.own(listed, savedAt, origin, Candidate.Standing.EDITED));
            }
        }
        Optional<Candidate> own = field.stream().max(Candidate.BY_AGE);
        if (backup.isEmpty() || own.filter(Candidate::isCertain).isPresent()) {
            return own;
        }
        return withBackup(chunk, field, backup.get()).stream()
                .map(one -> earlier.filter(mark -> mark.origin() == one.copy().digest())
                                .isPresent()
                        ? one.with(Candidate.Standing.CHOSEN)
                        : one)
                .max(Candidate.BY_AGE);
    }

    private List<Candidate> withBackup(ChunkPos chunk, List<Candidate> own, RegionSource saved) throws IOException {
        Optional<Candidate> offer = saved.offer(chunk);
        Slot then = saved.slots().of(chunk);
        List<Candidate> field = new ArrayList<>(offer.stream().toList());
        for (Candidate one : own) {
            if (offer.filter(other -> other.origin() == one.origin()).isPresent()) {
                field.add(one.noLaterThan(offer.get().savedAt()));
            } else if (saved.evidence().leftovers().of(chunk).stream()
                    .noneMatch(other -> other.digest() == one.origin())) {
                field.add(one);
            } else if (then != Slot.ABSENT || world.evidence().isTerrain() || one.savedAt() != Candidate.LATEST) {
                field.add(one.noLaterThan(then.isInDoubt() ? 0 : SUPERSEDED));
            }
            // Otherwise the game had deleted these entities by the time of the backup.
        }
        return field;
    }
}
