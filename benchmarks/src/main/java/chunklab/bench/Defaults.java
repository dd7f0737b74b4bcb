package chunklab.bench;

import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * What every benchmark runs with. The heap is fixed and touched first, or its growth and its page faults would be
 * charged to whatever allocates.
 */
@BenchmarkMode(org.openjdk.jmh.annotations.Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 3, time = 1)
@org.openjdk.jmh.annotations.Measurement(iterations = 3, time = 1)
@Fork(
        value = 3,
        jvmArgsPrepend = {"--enable-native-access=ALL-UNNAMED", "-Xms1g", "-Xmx1g", "-Xmn256m", "-XX:+AlwaysPreTouch"})
@State(Scope.Thread)
public abstract class Defaults {
    private int cursor;

    /** The next of these, round and round, so that no one chunk stays in the processor's cache. */
    protected final <T> T next(List<T> items) {
        return items.get(next(items.size()));
    }

    protected final int next(int count) {
        cursor = (cursor + 1) % count;
        return cursor;
    }
}
