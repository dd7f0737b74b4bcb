package chunklab.generation;

import static org.assertj.core.api.Assertions.assertThat;

import chunklab.generation.ManualPipeline.Ticket;
import chunklab.generators.Chains;
import chunklab.generators.Places;
import chunklab.generators.Site;
import chunklab.grid.ChunkPos;
import chunklab.harness.Reaches;
import chunklab.harness.Tried;
import chunklab.pyramid.ChunkStatus;
import chunklab.pyramid.ChunkStep;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.state.ActionChain;

class ClaimProperties {
    private static final int SPREAD = 2;

    enum Situation {
        THE_EDGE_OF_THE_WORLD,
        A_RANDOM_PYRAMID,
        TWO_CLAIMS_ON_ONE_HOLDER,
        A_TICKET_WITHDRAWN_MIDWAY,
        A_FAILED_STEP,
        A_REQUEST_THAT_NEEDS_NO_TASK
    }

    enum Verb {
        RUN,
        REQUEST,
        WITHDRAW,
        FAIL_A_STEP
    }

    /** {@code number} counts the tasks to run, the steps back from FULL, the ticket, or the steps until one fails. */
    record Move(Verb verb, ChunkPos offset, int number) {}

    private Claims claims;

    @Provide
    Arbitrary<Site> sites() {
        return Site.any(SPREAD);
    }

    @Provide
    Arbitrary<ActionChain<Claims>> chains() {
        Arbitrary<Verb> verbs = Arbitraries.of(
                Verb.RUN,
                Verb.RUN,
                Verb.RUN,
                Verb.RUN,
                Verb.REQUEST,
                Verb.REQUEST,
                Verb.REQUEST,
                Verb.REQUEST,
                Verb.REQUEST,
                Verb.WITHDRAW,
                Verb.WITHDRAW,
                Verb.FAIL_A_STEP);
        return Chains.of(
                () -> claims,
                12,
                Combinators.combine(
                                verbs,
                                Places.within(SPREAD),
                                Arbitraries.integers().between(0, 50))
                        .as(Move::new),
                Claims::play);
    }

    @Property(tries = 120)
    @Reaches(Situation.class)
    void aTaskClaimsItsWholeSquareBeforeAnyStepRunsAndHoldsItUntilTheLastHasEnded(
            @ForAll("sites") Site site, @ForAll("chains") ActionChain<Claims> chain) {
        claims = new Claims(site);
        chain.withInvariant(Claims::checkHolders).run().finish();
    }

    static final class Claims {
        private final Site site;
        private final ManualPipeline world;
        private final List<Ticket> tickets = new ArrayList<>();

        /** One for each ticket. */
        private final List<CompletableFuture<Boolean>> kept = new ArrayList<>();

        private final List<CompletableFuture<Boolean>> withdrawn = new ArrayList<>();
        private final RuntimeException planted = new IllegalStateException("planted");
        private int stepsUntilFailure = -1;
        private int steps;

        Claims(Site site) {
            this.site = site;
            this.world = new ManualPipeline(site, region -> {
                if (stepsUntilFailure-- == 0) {
                    throw planted;
                }
            });
            world.beforeStep = this::checkStep;
            Tried.reach(Situation.THE_EDGE_OF_THE_WORLD, site.atTheEdge());
            Tried.reach(Situation.A_RANDOM_PYRAMID, site.hasARandomPyramid());
        }

        void play(Move move) {
            switch (move.verb()) {
                case RUN -> world.run(move.number() * move.number());
                case REQUEST -> request(site.at(move.offset()), site.status(move.number()));
                case WITHDRAW -> withdraw(move.number());
                case FAIL_A_STEP -> stepsUntilFailure = move.number() * move.number();
            }
        }

        private void request(ChunkPos chunk, ChunkStatus status) {
            tickets.add(new Ticket(chunk, site.levelFor(status)));
            world.setTickets(tickets);
            GenerationChunkHolder holder = world.holderAt(chunk.key());
            boolean served = holder.hasReached(status) || (holder.task != null && holder.task.target.isOrAfter(status));
            int rings = site.pyramids()
                    .generation()
                    .step(status)
                    .accumulatedDependencies()
                    .size();
            Map<ChunkPos, Integer> expected = counts();
            if (!served) {
                chunk.square(Math.max(0, rings - 1)).forEach(claimed -> expected.merge(claimed, 1, Integer::sum));
            }
            int stepsBefore = steps;
            kept.add(world.request(chunk, status));
            assertThat(counts()).isEqualTo(expected);
            assertThat(steps).isEqualTo(stepsBefore);
            Tried.reach(Situation.A_REQUEST_THAT_NEEDS_NO_TASK, served);
            Tried.reach(Situation.TWO_CLAIMS_ON_ONE_HOLDER, expected.containsValue(2));
        }

        private void withdraw(int number) {
            if (!tickets.isEmpty()) {
                int index = number % tickets.size();
                tickets.remove(index);
                Tried.reach(
                        Situation.A_TICKET_WITHDRAWN_MIDWAY, !kept.get(index).isDone());
                withdrawn.add(kept.remove(index));
                world.setTickets(tickets);
            }
        }

        /** What this throws fails the step, and {@link #checkHolders} finds it there. */
        private void checkStep(ChunkPos chunk, ChunkStep step) {
            steps++;
            int rings = Math.max(0, step.directDependencies().size() - 1);
            for (ChunkPos seen : List.of(chunk, chunk.offset(rings, rings), chunk.offset(-rings, -rings))) {
                if (world.holderAt(seen.key()).claims() == 0) {
                    throw new AssertionError(step.status() + " of " + chunk + " runs with no claim on " + seen);
                }
            }
        }

        void checkHolders() {
            assertThat(world.failures).allMatch(planted::equals);
            assertThat(world.holders.values().stream()
                            .filter(holder -> holder.claims() > 0
                                    ? holder.saveSync().isDone()
                                    : holder.claims() < 0
                                            || holder.isMidStep()
                                            || !holder.saveSync().isDone())
                            .map(GenerationChunkHolder::pos))
                    .as("holders that may be saved while claimed, or are busy while not")
                    .isEmpty();
        }

        void finish() {
            world.finish();
            checkHolders();
            assertThat(counts().size()).as("holders that are still claimed").isZero();
            assertThat(world.pipeline.liveTasks()).isZero();
            boolean failed = !world.failures.isEmpty();
            assertThat(withdrawn).allMatch(CompletableFuture::isDone);
            assertThat(kept).allMatch(answer -> answer.isCompletedExceptionally() ? failed : answer.getNow(false));
            Tried.reach(Situation.A_FAILED_STEP, failed);
        }

        private Map<ChunkPos, Integer> counts() {
            Map<ChunkPos, Integer> counts = new HashMap<>();
            world.holders.forEach((chunk, holder) -> {
                if (holder.claims() != 0) {
                    counts.put(chunk, holder.claims());
                }
            });
            return counts;
        }
    }
}
