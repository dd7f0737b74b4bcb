package chunklab.conform;

import chunklab.reports.records.CheckVerdict;
import java.util.Locale;

/** Every way in which a check does not pass. Of several in one check, the one that is listed first is told. */
enum Symptom {
    HANG(CheckVerdict.FAIL),
    DEATH(CheckVerdict.FAIL),
    NONSENSE(CheckVerdict.FAIL),
    WRONG_DATA(CheckVerdict.FAIL),
    SOUND_CHUNK_CALLED_ABSENT(CheckVerdict.FAIL),
    CHANGE_LOST(CheckVerdict.FAIL),
    UNLOADABLE(CheckVerdict.FAIL),
    OTHER_CHUNK_HARMED(CheckVerdict.FAIL),
    SHARED_SECTORS(CheckVerdict.FAIL),
    BROKEN_PROMISE(CheckVerdict.FAIL),

    NOT_JUDGED(CheckVerdict.NOT_RUN),

    NOT_CLAIMED(CheckVerdict.GAP),
    REFUSED(CheckVerdict.GAP),
    DAMAGE_CALLED_ABSENT(CheckVerdict.GAP),
    DAMAGE_DROPPED(CheckVerdict.GAP),
    READING_WROTE(CheckVerdict.GAP),
    SIDECAR_LEFT(CheckVerdict.GAP),
    OFF_FORMAT(CheckVerdict.GAP);

    final CheckVerdict verdict;

    Symptom(CheckVerdict verdict) {
        this.verdict = verdict;
    }

    /** As the JSON has it. */
    String word() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** Whether nothing more can be asked of this process. */
    boolean losesTheDriver() {
        return this == HANG || this == DEATH || this == NONSENSE;
    }
}
