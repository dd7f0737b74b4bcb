package chunklab.pyramid;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;

/**
 * The steps from EMPTY to FULL, each with what it needs of its neighbours. The earlier a step, the wider the square in
 * which one FULL chunk needs it: hence the name. A step's <em>parent</em> is the step before it.
 */
public final class ChunkPyramid {
    private final List<ChunkStep> steps;
    private final Map<ChunkStatus, Integer> indexOf = new EnumMap<>(ChunkStatus.class);

    private ChunkPyramid(List<ChunkStep> steps) {
        this.steps = List.copyOf(steps);
        steps.forEach(step -> indexOf.put(step.status(), indexOf.size()));
    }

    /** A builder that has EMPTY already. */
    public static Builder builder() {
        return new Builder();
    }

    public List<ChunkStep> steps() {
        return steps;
    }

    public List<ChunkStatus> statuses() {
        return steps.stream().map(ChunkStep::status).toList();
    }

    public ChunkStep step(ChunkStatus status) {
        return steps.get(index(status));
    }

    public ChunkStep stepAfter(ChunkStatus status) {
        return steps.get(index(status) + 1);
    }

    /** How far from a FULL chunk its generation reaches. */
    public int radius() {
        return step(ChunkStatus.FULL).accumulatedRadiusOf(ChunkStatus.EMPTY);
    }

    private int index(ChunkStatus status) {
        Integer index = indexOf.get(status);
        if (index == null) {
            throw new IllegalArgumentException(status + " is not among this pyramid's steps " + statuses());
        }
        return index;
    }

    /** {@link #requires} and {@link #writes} describe the latest {@link #step}. Mistakes are IllegalArgumentException. */
    public static final class Builder {
        private static final int MAX_RADIUS = 64;

        private final List<ChunkStep> steps =
                new ArrayList<>(List.of(new ChunkStep(ChunkStatus.EMPTY, Venue.LOAD_PATH, List.of(), List.of(), -1)));

        private Builder() {}

        /** Adds a step, which needs the one before it at distance 0. */
        public Builder step(ChunkStatus status, Venue venue) {
            ChunkStatus parent = latest().status();
            check(!parent.isOrAfter(status), status + " cannot come after " + parent);
            check(venue != Venue.LOAD_PATH, "only EMPTY runs on the load path");
            check(status != ChunkStatus.FULL || venue == Venue.SERVER_THREAD, "FULL runs on the server thread");
            steps.add(new ChunkStep(status, venue, List.of(parent), List.of(), -1));
            return this;
        }

        public Builder requires(ChunkStatus status, int radius) {
            ChunkStep step = latest();
            check(
                    status != step.status() && steps.stream().anyMatch(earlier -> earlier.status() == status),
                    step.status() + " can only need an earlier step, not " + status);
            check(radius >= 0 && radius <= MAX_RADIUS, "a radius is from 0 to " + MAX_RADIUS + ", not " + radius);
            List<ChunkStatus> direct = new ArrayList<>(step.directDependencies());
            widen(direct, Collections.nCopies(radius + 1, status), 0);
            return replaceLatest(direct, step.writeRadius());
        }

        public Builder writes(int radius) {
            check(radius >= 0, "a write radius is at least 0, not " + radius);
            return replaceLatest(latest().directDependencies(), radius);
        }

        /**
         * Works out what each step needs in all, by the game's rule: what it needs directly, and all that its parent
         * needs, moved out by as many rings as it needs that parent.
         *
         * <p>That rule looks only at the parent. A step that needs some earlier step far out needs that one's own needs
         * farther out still, and the rule misses them. Such a pyramid is refused, since a step would find a neighbour
         * unready. So is one that would lose a write; see {@link #checkNoWriteIsLost}.
         */
        public ChunkPyramid build() {
            check(latest().status() == ChunkStatus.FULL, "a pyramid ends with FULL, not " + latest().status());
            Map<ChunkStatus, ChunkStep> built = new LinkedHashMap<>();
            ChunkStep parent = steps.get(0);
            built.put(parent.status(), parent);
            for (ChunkStep step : steps.subList(1, steps.size())) {
                List<ChunkStatus> direct = step.directDependencies();
                check(step.writeRadius() < direct.size(), step.status() + " would write farther than it may read");
                List<ChunkStatus> byRule = new ArrayList<>(direct);
                widen(byRule, parent.accumulatedDependencies(), ChunkStep.radiusOf(direct, parent.status()));
                for (ChunkStatus needed : new LinkedHashSet<>(direct)) {
                    checkCovers(step, byRule, requireNonNull(built.get(needed)));
                }
                parent = new ChunkStep(step.status(), step.venue(), direct, byRule, step.writeRadius());
                for (ChunkStep earlier : built.values()) {
                    checkNoWriteIsLost(earlier, parent);
                }
                built.put(parent.status(), parent);
            }
            return new ChunkPyramid(List.copyOf(built.values()));
        }

        private static void checkCovers(ChunkStep step, List<ChunkStatus> byRule, ChunkStep needed) {
            int at = ChunkStep.radiusOf(step.directDependencies(), needed.status());
            for (ChunkStatus status : needed.accumulatedDependencies()) {
                int swept = ChunkStep.radiusOf(byRule, status);
                int closure = at + needed.accumulatedRadiusOf(status);
                check(
                        swept >= closure,
                        step.status() + " needs " + needed.status() + " at " + at + ", and so " + status + " at "
                                + closure + ", but the rule charges only the radius of a step's parent and gives "
                                + swept);
            }
        }

        /**
         * A write into a neighbour must come after that neighbour's own earlier steps, which would write over it. And
         * it must come before the neighbour is lit, which would miss it, or is FULL, which drops it.
         */
        private static void checkNoWriteIsLost(ChunkStep earlier, ChunkStep later) {
            if (earlier.writeRadius() < 0 || earlier.venue() == Venue.NOWHERE) {
                return;
            }
            int awaited = later.accumulatedRadiusOf(earlier.status());
            String waits = later.status() + " waits for " + earlier.status() + " only within radius " + awaited;
            check(
                    later.writeRadius() <= awaited || later.venue() == Venue.NOWHERE,
                    waits + " but writes within radius " + later.writeRadius() + ", so " + earlier.status()
                            + " could write over its blocks");
            boolean needsFinalBlocks = later.status() == ChunkStatus.LIGHT || later.status() == ChunkStatus.FULL;
            check(
                    earlier.writeRadius() <= awaited || !needsFinalBlocks,
                    earlier.status() + " writes within radius " + earlier.writeRadius() + " but " + waits
                            + ", so a write could come too late and be lost");
        }

        /** Merges {@code needs}, moved out by {@code shift} rings, keeping the later status at each distance. */
        private static void widen(List<ChunkStatus> into, List<ChunkStatus> needs, int shift) {
            for (int i = 0; i < needs.size(); i++) {
                if (i + shift == into.size()) {
                    into.add(needs.get(i));
                } else if (needs.get(i).isOrAfter(into.get(i + shift))) {
                    into.set(i + shift, needs.get(i));
                }
            }
        }

        private ChunkStep latest() {
            return steps.get(steps.size() - 1);
        }

        private Builder replaceLatest(List<ChunkStatus> direct, int writeRadius) {
            ChunkStep step = latest();
            check(steps.size() > 1, "EMPTY has no body, so it cannot read or write");
            steps.set(steps.size() - 1, new ChunkStep(step.status(), step.venue(), direct, List.of(), writeRadius));
            return this;
        }

        private static void check(boolean holds, String problem) {
            if (!holds) {
                throw new IllegalArgumentException(problem);
            }
        }
    }
}
