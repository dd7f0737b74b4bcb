package chunklab.crash.program;

import chunklab.Internal;
import chunklab.crash.Outcome;
import chunklab.crash.PlainReader.Found;
import chunklab.crash.PlainReader.Reading;
import chunklab.grid.ChunkPos;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a recorded program was asked to change and to flush, and when it answered. With these nothing need be inferred:
 * a chunk must read as it did at the last flush, or as a change that was asked for later.
 *
 * <p>An answer's moment is the number of the first call that came after it.
 */
@Internal
public final class Acknowledgements {
    /** Without a chunk, it is a flush. Without a version, it is a deletion. */
    private record Answer(int moment, @Nullable ChunkPos chunk, Optional<Long> version, boolean accepted) {}

    final ToLongFunction<byte[]> identity;

    private final List<Answer> answers = new ArrayList<>();
    private final NavigableMap<Integer, Integer> countByMoment = new TreeMap<>();
    private final Set<Long> written = new HashSet<>();

    /** @param identity gives the same number for all NBT that counts as one version */
    public Acknowledgements(ToLongFunction<byte[]> identity) {
        this.identity = identity;
    }

    public void changed(int moment, ChunkPos chunk, byte @Nullable [] nbt, boolean accepted) {
        Optional<Long> version = Optional.ofNullable(nbt).map(identity::applyAsLong);
        version.ifPresent(written::add);
        add(new Answer(moment, chunk, version, accepted));
    }

    public void flushed(int moment, boolean accepted) {
        add(new Answer(moment, null, Optional.empty(), accepted));
    }

    private void add(Answer answer) {
        answers.add(answer);
        countByMoment.put(answer.moment, answers.size());
    }

    /** The indexes of the flushes that succeeded. */
    int[] flushes() {
        return IntStream.range(0, answers.size())
                .filter(index -> answers.get(index).chunk == null && answers.get(index).accepted)
                .toArray();
    }

    int momentOf(int answer) {
        return answers.get(answer).moment;
    }

    /** How many answers came before the call of this number. */
    int answeredBefore(int call) {
        Map.Entry<Integer, Integer> last = countByMoment.floorEntry(call);
        return last == null ? 0 : last.getValue();
    }

    /** For a crash after so many answers. If the program is {@code busy}, it has been given the next request. */
    Outcome grade(ChunkPos chunk, Reading<Version> atStart, Reading<Version> reading, int answered, boolean busy) {
        OwedVersions<Optional<Long>> owed = new OwedVersions<>(versionOf(atStart));
        for (Answer answer : answers.subList(0, answered)) {
            if (answer.chunk == null) {
                owed.flush(answer.accepted);
            } else if (answer.chunk.equals(chunk)) {
                owed.change(answer.version, answer.accepted);
            }
        }
        if (busy && answered < answers.size() && chunk.equals(answers.get(answered).chunk)) {
            owed.change(answers.get(answered).version, false);
        }
        boolean mayBeAbsent = owed.sinceFlush().contains(Optional.<Long>empty());
        Version version = reading.value();
        if (reading.found() == Found.NOTHING) {
            return mayBeAbsent ? Outcome.OLD : Outcome.LOST;
        } else if (version == null) {
            return reading.found() == Found.DANGLING && !mayBeAbsent ? Outcome.LOST : Outcome.UNDECODABLE;
        } else if (owed.sinceFlush().contains(versionOf(reading))) {
            return Outcome.NEW;
        } else if (version.belongsElsewhereThan(chunk)) {
            return Outcome.ANOTHER_CHUNK;
        } else if (!version.equals(atStart.value()) && !written.contains(version.fingerprint())) {
            return Outcome.TORN;
        }
        return mayBeAbsent ? Outcome.RESURRECTED : Outcome.ROLLED_BACK;
    }

    private static Optional<Long> versionOf(Reading<Version> reading) {
        return Optional.ofNullable(reading.value()).map(Version::fingerprint);
    }
}
