package chunklab.level;

import chunklab.exec.Futures;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Progress towards the chunks that were due to become accessible when it was made, as at start-up or a join. */
public final class LoadCounter {
    private final int total;
    private final CompletableFuture<Void> done;
    private int remaining;

    LoadCounter(List<CompletableFuture<Void>> promotions) {
        this.total = promotions.size();
        this.remaining = total;
        this.done = Futures.all(promotions.stream()
                .map(promotion -> promotion.whenComplete((unused, failure) -> remaining--))
                .toList());
    }

    public int total() {
        return total;
    }

    /** Chunks that have not arrived, failed or lost their ticket. */
    public int remaining() {
        return remaining;
    }

    /** For {@link Level#await}. It fails if one of the chunks did. */
    public CompletableFuture<Void> done() {
        return done.copy();
    }
}
