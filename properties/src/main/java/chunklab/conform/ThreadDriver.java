package chunklab.conform;

import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** A {@link RegionStore} in this JVM. It has a thread of its own, which can be left behind if it hangs. */
final class ThreadDriver implements Driver {
    private final RegionStore<?> store;
    private final ExecutorService thread = oneDaemon("region store under test");

    ThreadDriver(RegionStore<?> store) {
        this.store = store;
    }

    static ExecutorService oneDaemon(String name) {
        return Executors.newSingleThreadExecutor(work -> {
            Thread daemon = new Thread(work, name);
            daemon.setDaemon(true);
            return daemon;
        });
    }

    @Override
    public String ask(String request, Duration patience) throws DriverLost {
        try {
            return thread.submit(() -> StoreDriver.answer(store, request))
                    .get(patience.toNanos(), TimeUnit.NANOSECONDS);
        } catch (TimeoutException hung) {
            throw DriverLost.hang(patience);
        } catch (ExecutionException died) {
            throw new DriverLost(Symptom.DEATH, "died of " + died.getCause());
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
            throw new CancellationException("interrupted");
        }
    }

    @Override
    public void close() {
        thread.shutdownNow();
    }
}
