package chunklab.exec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import chunklab.generators.Delays;
import chunklab.grid.ChunkPos;
import chunklab.sim.ManualThreads;
import chunklab.sim.VirtualCores;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

class LaneProperties {
    @Provide
    Arbitrary<Delays> delays() {
        return Delays.upTo(150);
    }

    @Property(tries = 50)
    void aLaneNeverRunsTwoTasksAtOnceAndLosesNone(
            @ForAll("delays") Delays delays, @ForAll @IntRange(min = 1, max = 40) int tasks) {
        LongSupplier nanos = delays.cycle();
        List<String> events = new ArrayList<>();
        List<String> expected = new ArrayList<>();
        try (VirtualCores threads = new VirtualCores(4, () -> nanos.getAsLong() / 3)) {
            Executor lane = new ConsecutiveExecutor(threads.workers());
            for (int task = 0; task < tasks; task++) {
                String name = "task " + task;
                expected.addAll(List.of(name + " starts", name + " ends"));
                lane.execute(() -> {
                    events.add(name + " starts");
                    threads.spend(nanos.getAsLong());
                    events.add(name + " ends");
                });
                threads.spend(nanos.getAsLong());
            }
        }
        assertThat(events).isEqualTo(expected);
    }

    @Property
    void aPriorityLaneRunsTheOldestTaskOfTheFirstPriority(@ForAll List<@IntRange(max = 2) Integer> priorities) {
        ManualThreads threads = new ManualThreads();
        PriorityConsecutiveExecutor lane = new PriorityConsecutiveExecutor(threads.io(), 3);
        List<Integer> ran = new ArrayList<>();
        IntStream.range(0, priorities.size())
                .forEach(task -> lane.at(priorities.get(task)).execute(() -> ran.add(task)));
        threads.runAll();
        assertThat(ran)
                .isEqualTo(IntStream.range(0, priorities.size())
                        .boxed()
                        .sorted(Comparator.comparing(priorities::get))
                        .toList());
    }

    @Example
    void aTaskThatThrowsDoesNotStopItsLaneOrItsDispatcher() {
        ManualThreads threads = new ManualThreads();
        ChunkTaskDispatcher dispatcher =
                new ChunkTaskDispatcher(new ConsecutiveExecutor(threads.workers()), threads.workers(), 4);
        AtomicBoolean ran = new AtomicBoolean();
        dispatcher.submit(new ChunkPos(0, 0), () -> 0, () -> {
            throw new IllegalStateException("boom");
        });
        dispatcher.submit(new ChunkPos(1, 0), () -> 99, () -> ran.set(true));
        assertThatThrownBy(threads::runAll).hasMessage("boom");
        threads.runAll();
        assertThat(ran).isTrue();
    }
}
