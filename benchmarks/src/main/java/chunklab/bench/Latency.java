package chunklab.bench;

import static org.openjdk.jmh.annotations.Level.Iteration;

import java.util.Map;
import java.util.stream.Collectors;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Where a benchmark records its waits. Without {@link Extras} they are printed beside each iteration. */
@State(Scope.Thread)
public class Latency {
    /** Records a wait that began at this {@link System#nanoTime()}, and ends now. */
    public void since(long startNanos) {
        record(System.nanoTime() - startNanos);
    }

    void record(long nanos) {
        Extras.NANOS.recordValue(Math.max(0, nanos));
    }

    @TearDown(Iteration)
    public void print() {
        if (!Extras.watching()) {
            System.out.print(Percentile.ALL.entrySet().stream()
                    .sorted(Map.Entry.comparingByValue())
                    .map(one -> one.getKey() + " " + Extras.NANOS.getValueAtPercentile(one.getValue()) / 1000)
                    .collect(Collectors.joining(", ", "(", " us) ")));
            Extras.NANOS.reset();
        }
    }
}
