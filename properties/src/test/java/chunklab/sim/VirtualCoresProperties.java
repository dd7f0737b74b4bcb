package chunklab.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import chunklab.exec.Futures;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class VirtualCoresProperties {
    @Property
    void equalTasksTakeAsLongAsTheirNumberOverTheWorkers(
            @ForAll @IntRange(min = 1, max = 64) int workers, @ForAll @IntRange(min = 1, max = 150) int tasks)
            throws IOException {
        try (VirtualCores threads = new VirtualCores(workers)) {
            threads.await(Futures.all(
                    Stream.generate(() -> CompletableFuture.runAsync(() -> threads.spend(1000), threads.workers()))
                            .limit(tasks)
                            .toList()));
            assertThat(threads.nanoTime()).isEqualTo((tasks + workers - 1) / workers * 1000L);
        }
    }

    @Example
    void whatATaskDoesAfterSpendingIsSeenOnlyAtItsVirtualEnd() {
        try (VirtualCores threads = new VirtualCores(1)) {
            AtomicBoolean done = new AtomicBoolean();
            threads.workers().execute(() -> {
                threads.spend(100);
                done.set(true);
            });
            threads.spend(99);
            assertThat(done).isFalse();
            threads.spend(2);
            assertThat(done).isTrue();
        }
    }

    @Example
    void aWaitThatNothingCanEndIsAnErrorAndNotAHang() {
        try (VirtualCores threads = new VirtualCores(1)) {
            assertThatThrownBy(() -> threads.await(new CompletableFuture<>())).hasMessageContaining("nothing is left");
        }
    }

    @Example
    void closingEndsEveryThreadEvenIfInterruptedWithTasksThatAreStuck() {
        VirtualCores threads = new VirtualCores(8);
        List<Thread> used = new ArrayList<>();
        for (int task = 0; task < 8; task++) {
            threads.workers().execute(() -> {
                used.add(Thread.currentThread());
                try {
                    threads.park(Long.MAX_VALUE);
                } finally {
                    // Slow to unwind, in real time, and then it waits again.
                    new CompletableFuture<>()
                            .completeOnTimeout(0, 50, TimeUnit.MILLISECONDS)
                            .join();
                    threads.park(Long.MAX_VALUE);
                }
            });
        }
        Thread.currentThread().interrupt();
        Throwable thrown = catchThrowable(threads::close);
        boolean anyAlive = used.stream().anyMatch(Thread::isAlive);
        assertThat(Thread.interrupted()).isTrue();
        assertThat(thrown).hasMessageContaining("never happen");
        assertThat(used).hasSize(8);
        assertThat(anyAlive).isFalse();
    }
}
