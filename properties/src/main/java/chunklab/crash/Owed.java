package chunklab.crash;

import chunklab.crash.PlainReader.Found;
import chunklab.crash.PlainReader.Reading;

/** What one chunk may read as after a crash, and so the verdict on what it does read as. */
public interface Owed<V> {
    boolean wasAbsent();

    boolean wasDeleted();

    boolean isOld(V value);

    boolean isNew(V value);

    boolean isAnotherChunk(V value);

    default Outcome grade(Reading<V> reading) {
        V value = reading.value();
        if (reading.found() == Found.NOTHING) {
            return wasAbsent() ? Outcome.OLD : wasDeleted() ? Outcome.NEW : Outcome.LOST;
        } else if (value == null) {
            return reading.found() == Found.DANGLING && !wasAbsent() ? Outcome.LOST : Outcome.UNDECODABLE;
        } else if (isOld(value)) {
            return Outcome.OLD;
        } else if (isNew(value)) {
            return Outcome.NEW;
        } else if (isAnotherChunk(value)) {
            return Outcome.ANOTHER_CHUNK;
        }
        return wasAbsent() ? Outcome.RESURRECTED : Outcome.ROLLED_BACK;
    }
}
