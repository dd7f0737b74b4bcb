package chunklab.worlds.repair;

import java.util.Comparator;

/**
 * A copy that competes for a slot.
 *
 * @param savedAt the latest that it can have been saved, in seconds since 1970
 * @param origin its digest, or that of the version from which an earlier repair made it
 */
record Candidate(Copy copy, Source from, int savedAt, int origin, Standing standing) {
    /** Nothing shows that any other version is newer. */
    static final int LATEST = Integer.MAX_VALUE;

    /** What speaks for a copy among those of one age. The best is last. */
    enum Standing {
        NONE,
        /** An earlier repair made it by leaving entities out. Its origin is better, since it still has them all. */
        EDITED,
        /** An earlier repair chose it. */
        CHOSEN,
        /** The header leads to it, so it is the very version that was lost. */
        LISTED
    }

    /**
     * The newest is last, of those that a checksum or the header vouches for.
     * Only terrain has a tick, and upgrading a world changes a chunk's DataVersion and not its tick.
     * The game deletes a sidecar when it saves the chunk in the file. Terrain that was saved twice in one tick was most
     * likely appended. Other records may be far apart in time, and since saves fill the first gap, an old one lasts
     * longest near the end of the file.
     */
    static final Comparator<Candidate> BY_AGE = Comparator.<Candidate, Boolean>comparing(
                    one -> one.copy.verified() || one.isCertain())
            .thenComparingLong(one -> one.copy.says().lastUpdate())
            .thenComparingInt(one -> one.copy.says().dataVersion())
            .thenComparingInt(Candidate::savedAt)
            .thenComparing(Candidate::standing)
            .thenComparing(one -> one.from != Source.BACKUP)
            .thenComparing(one -> one.copy.inSidecar())
            .thenComparingLong(
                    one -> one.copy.extent().offset() * (one.copy.says().terrain() ? 1 : -1));

    static Candidate own(Copy copy, int savedAt, int origin, Standing standing) {
        return new Candidate(copy, copy.inSidecar() ? Source.SIDECAR : Source.FILE, savedAt, origin, standing);
    }

    Candidate noLaterThan(int time) {
        return new Candidate(copy, from, Math.min(savedAt, time), origin, standing);
    }

    Candidate with(Standing other) {
        return new Candidate(copy, from, savedAt, origin, other);
    }

    boolean isCertain() {
        return standing == Standing.LISTED;
    }
}
