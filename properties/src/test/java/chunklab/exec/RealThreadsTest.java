package chunklab.exec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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

    /** A task that throws makes its thread outlive it: the thread goes on into its handler, which lingers here. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    @Timeout(value = 30, unit = TimeUnit.MINUTES)
    void anInterruptDoesNotCutShortTheWaitForAThreadThatOutlivesItsTask(boolean whileJoining) {
        Threads threads = Threads.real(1);
        Thread closer = Thread.currentThread();
        CompletableFuture<Thread> lingering = new CompletableFuture<>();
        AtomicBoolean closing = new AtomicBoolean();
        CompletableFuture<Void> closed = new CompletableFuture<>();
        threads.workers().execute(() -> {
            Thread.currentThread().setUncaughtExceptionHandler((thread, failure) -> {
                lingering.complete(thread);
                while (!closed.isDone() && !(closing.get() && closer.getState() == Thread.State.WAITING)) {
                    threads.park(1_000_000);
                }
                if (whileJoining) {
                    closer.interrupt();
                }
                closed.completeOnTimeout(null, 100, TimeUnit.MILLISECONDS).join();
            });
            throw new IllegalStateException();
        });
        Thread worker = lingering.join();
        if (!whileJoining) {
            closer.interrupt();
        }
        closing.set(true);
        threads.close();
        boolean alive = worker.isAlive();
        closed.complete(null);
        assertThat(Thread.interrupted()).isTrue();
        assertThat(alive).isFalse();
        assertThatThrownBy(() -> threads.io().execute(() -> {})).hasMessageContaining("closed");
        threads.close();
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
