package chunklab.crash;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.List;
import java.util.stream.Stream;

/** Millions of longs, shared by a few threads. */
final class FingerprintSet {
    private final List<LongSet> stripes =
            Stream.<LongSet>generate(LongOpenHashSet::new).limit(64).toList();

    boolean add(long fingerprint) {
        LongSet stripe = stripeOf(fingerprint);
        synchronized (stripe) {
            return stripe.add(fingerprint);
        }
    }

    boolean contains(long fingerprint) {
        LongSet stripe = stripeOf(fingerprint);
        synchronized (stripe) {
            return stripe.contains(fingerprint);
        }
    }

    /** Once the threads have finished. */
    long size() {
        return stripes.stream().mapToLong(LongSet::size).sum();
    }

    private LongSet stripeOf(long fingerprint) {
        return stripes.get((int) (fingerprint >>> 58));
    }
}
