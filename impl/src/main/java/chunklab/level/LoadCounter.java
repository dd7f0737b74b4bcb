package chunklab.level;

import chunklab.exec.Futures;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Progress towards the chunks that were due to become accessible when it was made, as at start-up or a join. */
public final class LoadCounter {
    private final List<CompletableFuture<Void>> promotions;

    LoadCounter(List<CompletableFuture<Void>> promotions) {
        this.promotions = promotions;
    }

    public int total() {
        return promotions.size();
    }

    /** Chunks that have not arrived, failed or lost their ticket. */
    public int remaining() {
        return (int) promotions.stream().filter(one -> !one.isDone()).count();
    }

    /** For {@link Level#await}. It fails if one of the chunks did. */
    public CompletableFuture<Void> done() {
        return Futures.all(promotions);
    }
}
