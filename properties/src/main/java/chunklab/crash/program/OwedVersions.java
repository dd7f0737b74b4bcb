package chunklab.crash.program;

import chunklab.Internal;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * What one chunk may be, given what a program was asked and what it answered. A change that it refused may or may not
 * have happened, and so may every change before a flush that it refused.
 *
 * @param <V> a version, or absence
 */
@Internal
public final class OwedVersions<V> {
    private Set<V> now;
    private Set<V> sinceFlush;

    public OwedVersions(V atStart) {
        this.now = new LinkedHashSet<>(List.of(atStart));
        this.sinceFlush = new LinkedHashSet<>(now);
    }

    public void change(V version, boolean accepted) {
        if (accepted) {
            now.clear();
        }
        now.add(version);
        sinceFlush.add(version);
    }

    public void flush(boolean accepted) {
        if (accepted) {
            sinceFlush = new LinkedHashSet<>(now);
        } else {
            now = new LinkedHashSet<>(sinceFlush);
        }
    }

    /** What a read may give. */
    public Set<V> now() {
        return now;
    }

    /** What a crash may leave: the version of the last flush, or a later one. */
    public Set<V> sinceFlush() {
        return sinceFlush;
    }
}
