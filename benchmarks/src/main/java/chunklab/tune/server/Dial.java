package chunklab.tune.server;

import chunklab.reports.records.Advice;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * A value that is in effect on a server, where it came from, and how to turn it to another.
 *
 * @param changes gives nothing for a value that this server cannot be set to
 */
public record Dial<T>(T value, String source, Function<T, List<Advice.Change>> changes) {
    static final String DEFAULT = "the default";
    static final String NO_SETTING = "there is no setting";

    static <T> Dial<T> fixed(T value, String source) {
        return new Dial<>(value, source, other -> List.of());
    }

    static Dial<Integer> of(int value, String source, Setting setting) {
        return new Dial<>(value, source, other -> List.of(setting.replacing(value, other)));
    }

    /** What the log says is in effect, whatever has been written since. */
    Dial<T> overruledBy(Optional<T> logged) {
        return logged.map(found -> new Dial<>(found, GameVersion.Source.LOG.words, changes))
                .orElse(this);
    }

    public boolean canBe(T other) {
        return value.equals(other) || !changes.apply(other).isEmpty();
    }

    public List<Advice.Change> to(T other) {
        return value.equals(other) ? List.of() : changes.apply(other);
    }
}
