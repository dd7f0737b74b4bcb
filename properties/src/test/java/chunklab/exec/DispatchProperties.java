package chunklab.exec;

import static chunklab.exec.DispatchProperties.Verb.RELEASE;
import static chunklab.exec.DispatchProperties.Verb.RUN_A_TASK;
import static chunklab.exec.DispatchProperties.Verb.SET_LEVEL;
import static chunklab.exec.DispatchProperties.Verb.SUBMIT;
import static chunklab.exec.DispatchProperties.Verb.THROW_FROM_A_TASK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import chunklab.generators.Chains;
import chunklab.generators.Places;
import chunklab.grid.ChunkPos;
import chunklab.harness.Reaches;
import chunklab.harness.Tried;
import chunklab.sim.ManualThreads;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.state.ActionChain;

class DispatchProperties {
    private static final int BUCKETS = 4;
    private static final int UNTHROTTLED = Integer.MAX_VALUE;

    enum Situation {
        SEVERAL_TASKS_OF_ONE_CHUNK,
        A_CHUNK_THAT_OVERTAKES_AFTER_A_RESORT,
        A_RESORT_THAT_OVERTAKES_ITS_SUBMISSION,
        A_TIE,
        A_FULL_THROTTLE,
        A_TASK_THAT_THROWS
    }

    enum Verb {
        SUBMIT,
        SET_LEVEL,
        RUN_A_TASK,
        THROW_FROM_A_TASK,
        RELEASE
    }

    /** Unless the mailbox then runs, the next call's message may overtake this one's. */
    record Move(Verb verb, int chunk, int level, boolean mailboxRuns) {}

    private Model model;

    @Provide
    Arbitrary<ChunkPos> places() {
        return Places.anywhere();
    }

    @Provide
    Arbitrary<ActionChain<Model>> chains() {
        return Chains.of(
                () -> model,
                60,
                Combinators.combine(
                                Arbitraries.of(
                                        SUBMIT,
                                        SUBMIT,
                                        SUBMIT,
                                        SET_LEVEL,
                                        SET_LEVEL,
                                        RUN_A_TASK,
                                        RUN_A_TASK,
                                        THROW_FROM_A_TASK,
                                        RELEASE),
                                Arbitraries.integers().between(0, 5),
                                Arbitraries.integers().between(-1, BUCKETS),
                                Arbitraries.of(true, false))
                        .as(Move::new),
                Model::play);
    }

    /** A limit of 0 stands for none. */
    @Property(tries = 200)
    @Reaches(Situation.class)
    void theDispatcherHandsOverOneChunksTasksAtATimeNearestFirstAndLosesNone(
            @ForAll("places") ChunkPos place,
            @ForAll @IntRange(max = 3) int limit,
            @ForAll("chains") ActionChain<Model> chain) {
        model = new Model(place, limit == 0 ? UNTHROTTLED : limit);
        chain.run().finish();
    }

    static final class Model {
        private final ManualThreads mailbox = new ManualThreads();
        private final Queue<Runnable> handedOver = new ArrayDeque<>();
        private final ChunkTaskDispatcher dispatcher;
        private final ChunkPos place;
        private final int limit;
        private final Map<ChunkPos, Integer> levels = new HashMap<>();

        /** The calls that the mailbox has not heard yet. It hears every change of level before any submission. */
        private final List<Map.Entry<ChunkPos, Integer>> changed = new ArrayList<>();

        private final Map<Integer, ChunkPos> submitted = new LinkedHashMap<>();

        /** The first chunk at the lowest level is next. A chunk whose level changes goes to the back. */
        private final Map<ChunkPos, Waiting> line = new LinkedHashMap<>();

        private final Set<ChunkPos> inFlight = new HashSet<>();
        private final Queue<Integer> dueToRun = new ArrayDeque<>();
        private int tasks;
        private int lastRun;
        private boolean throwing;

        private record Waiting(int level, List<Integer> tasks, boolean resorted) {}

        Model(ChunkPos place, int limit) {
            this.place = place;
            this.limit = limit;
            this.dispatcher = ChunkTaskDispatcher.throttling(handedOver::add, mailbox.workers(), BUCKETS, limit);
        }

        void play(Move move) {
            ChunkPos chunk = place.offset(-move.chunk(), 0);
            switch (move.verb()) {
                case SUBMIT -> submit(chunk);
                case SET_LEVEL -> {
                    Tried.reach(Situation.A_RESORT_THAT_OVERTAKES_ITS_SUBMISSION, submitted.containsValue(chunk));
                    levels.put(chunk, move.level());
                    changed.add(Map.entry(chunk, move.level()));
                    dispatcher.onLevelChange(chunk, move.level());
                }
                case RUN_A_TASK, THROW_FROM_A_TASK -> runATask(move.verb() == THROW_FROM_A_TASK);
                case RELEASE -> release(chunk);
            }
            if (move.mailboxRuns()) {
                runTheMailbox();
            }
        }

        private void submit(ChunkPos chunk) {
            int task = tasks++;
            submitted.put(task, chunk);
            dispatcher.submit(chunk, () -> levels.getOrDefault(chunk, 1), () -> {
                lastRun = task;
                if (throwing) {
                    throw new IllegalStateException("planted");
                }
            });
        }

        private void release(ChunkPos chunk) {
            inFlight.remove(chunk);
            dispatcher.release(chunk);
        }

        private void runATask(boolean throwsIt) {
            if (!handedOver.isEmpty()) {
                throwing = throwsIt;
                assertThat(catchThrowable(handedOver.remove()::run) != null).isEqualTo(throwsIt);
                assertThat(lastRun).isEqualTo(dueToRun.remove());
                Tried.reach(Situation.A_TASK_THAT_THROWS, throwsIt);
            }
        }

        private void runTheMailbox() {
            mailbox.runAll();
            changed.forEach(change -> resort(change.getKey(), change.getValue()));
            submitted.forEach((task, chunk) -> line.computeIfAbsent(
                            chunk,
                            unused -> new Waiting(bucket(levels.getOrDefault(chunk, 1)), new ArrayList<>(), false))
                    .tasks()
                    .add(task));
            changed.clear();
            submitted.clear();
            if (dueToRun.isEmpty() && !line.isEmpty()) {
                Tried.reach(Situation.A_FULL_THROTTLE, inFlight.size() == limit);
                if (inFlight.size() < limit) {
                    takeTheNext();
                }
            }
            assertThat(handedOver).hasSameSizeAs(dueToRun);
        }

        private void resort(ChunkPos chunk, int level) {
            if (line.containsKey(chunk) && line.get(chunk).level() != bucket(level)) {
                line.put(chunk, new Waiting(bucket(level), line.remove(chunk).tasks(), true));
            }
        }

        private static int bucket(int level) {
            return Math.max(0, Math.min(BUCKETS - 1, level));
        }

        private void takeTheNext() {
            ChunkPos chunk = Collections.min(
                    line.keySet(), Comparator.comparing(one -> line.get(one).level()));
            Waiting next = line.remove(chunk);
            dueToRun.addAll(next.tasks());
            inFlight.add(chunk);
            Tried.reach(Situation.SEVERAL_TASKS_OF_ONE_CHUNK, next.tasks().size() > 1);
            for (Waiting other : line.values()) {
                Tried.reach(Situation.A_TIE, other.level() == next.level());
                Tried.reach(
                        Situation.A_CHUNK_THAT_OVERTAKES_AFTER_A_RESORT,
                        next.resorted() && other.tasks().get(0) < next.tasks().get(0));
            }
        }

        void finish() {
            do {
                runATask(false);
                List.copyOf(inFlight).forEach(this::release);
                runTheMailbox();
            } while (!dueToRun.isEmpty());
        }
    }
}
