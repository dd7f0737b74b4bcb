package chunklab.exec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class RealThreadsTest {
    @Test
    void closingWaitsForWorkThatMakesMoreWorkAndEndsEveryThreadEvenIfInterrupted() {
        Threads threads = Threads.real(3);
        List<Thread> used = new CopyOnWriteArrayList<>();
        long start = threads.nanoTime();
        threads.workers().execute(() -> {
            used.add(Thread.currentThread());
            while (threads.nanoTime() - start < 30_000_000) {
                threads.park(1_000_000);
            }
            threads.io().execute(() -> threads.workers().execute(() -> used.add(Thread.currentThread())));
        });
        Thread.currentThread().interrupt();
        threads.close();
        assertThat(Thread.interrupted()).isTrue();
        assertThat(used).hasSize(2).allMatch(thread -> thread.isDaemon() && !thread.isAlive());
        assertThat(threads.workerCount()).isEqualTo(3);
    }

    @Test
    void awaitKeepsAnInterruptAndThrowsTheFuturesOwnFailure() throws IOException {
        try (Threads threads = Threads.real()) {
            assertThat(threads.workerCount())
                    .isEqualTo(Math.max(1, Runtime.getRuntime().availableProcessors() - 1));
            Thread waiter = Thread.currentThread();
            waiter.interrupt();
            assertThat(threads.await(Futures.call(threads.io(), () -> {
                        while (waiter.isInterrupted()) {
                            Thread.onSpinWait();
                        }
                        return 7;
                    })))
                    .isEqualTo(7);
            assertThat(Thread.interrupted()).isTrue();
            for (Throwable failure :
                    List.of(new IOException(), new IllegalStateException(), new StackOverflowError())) {
                assertThatThrownBy(() -> threads.await(CompletableFuture.failedFuture(failure)))
                        .isSameAs(failure);
            }
        }
    }
}
