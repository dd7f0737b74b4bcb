package chunklab.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import chunklab.exec.Futures;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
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
        try (VirtualThreads threads = new VirtualThreads(workers)) {
            threads.await(Futures.all(
                    Stream.generate(() -> CompletableFuture.runAsync(() -> threads.spend(1000), threads.workers()))
                            .limit(tasks)
                            .toList()));
            assertThat(threads.nanoTime()).isEqualTo((tasks + workers - 1) / workers * 1000L);
        }
    }

    @Example
    void whatATaskDoesAfterSpendingIsSeenOnlyAtItsVirtualEnd() {
        try (VirtualThreads threads = new VirtualThreads(1)) {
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
        try (VirtualThreads threads = new VirtualThreads(1)) {
            assertThatThrownBy(() -> threads.await(new CompletableFuture<>())).hasMessageContaining("nothing is left");
        }
    }
}
