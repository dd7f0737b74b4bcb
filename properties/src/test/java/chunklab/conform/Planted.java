package chunklab.conform;

import static chunklab.conform.Symptom.BROKEN_PROMISE;
import static chunklab.conform.Symptom.CHANGE_LOST;
import static chunklab.conform.Symptom.DAMAGE_CALLED_ABSENT;
import static chunklab.conform.Symptom.NOT_CLAIMED;
import static chunklab.conform.Symptom.OFF_FORMAT;
import static chunklab.conform.Symptom.OTHER_CHUNK_HARMED;
import static chunklab.conform.Symptom.READING_WROTE;
import static chunklab.conform.Symptom.REFUSED;
import static chunklab.conform.Symptom.SHARED_SECTORS;
import static chunklab.conform.Symptom.SIDECAR_LEFT;
import static chunklab.conform.Symptom.SOUND_CHUNK_CALLED_ABSENT;
import static chunklab.conform.Symptom.UNLOADABLE;
import static chunklab.conform.Symptom.WRONG_DATA;

/** What can be planted in {@link PlainStore}, with a check that must notice it and what that check must say. */
enum Planted {
    REGION_BY_DIVISION("read/negative", WRONG_DATA),
    X_AND_Z_SWAPPED("write/new-file", CHANGE_LOST),
    OFFSET_OF_TWO_BYTES("read/far-sectors", WRONG_DATA),
    LZ4_CALLED_ABSENT("read/lz4", SOUND_CHUNK_CALLED_ABSENT),
    CHECKSUM_IGNORED("damage/checksum", WRONG_DATA),
    CUT_FILE_READS_AS_ZEROS("damage/cut-file-uncompressed", WRONG_DATA),
    STALE_SIDECAR_PREFERRED("read/stale-sidecar", WRONG_DATA),
    SIDECAR_BY_SLOT("write/sidecar", UNLOADABLE),
    COUNT_FORGETS_THE_RECORDS_HEADER("write/sector-edges", UNLOADABLE),
    COUNT_ONE_TOO_MANY("write/grow", SHARED_SECTORS),
    SIDECAR_ONE_BYTE_LATE("write/sidecar-edge", CHANGE_LOST),
    GROWS_IN_PLACE("write/grow", UNLOADABLE),
    APPENDS_INSIDE_AN_UNPADDED_SECTOR("write/unpadded", OTHER_CHUNK_HARMED),
    LONG_RECORDS_TAKEN_FOR_FREE("write/beside-long-record", OTHER_CHUNK_HARMED),
    UNREADABLE_NEIGHBOURS_DROPPED("write/beside-custom-compression", OTHER_CHUNK_HARMED),
    SAME_SIZE_NOT_SAVED("write/same-size", WRONG_DATA),
    READ_MISSES_THE_BUFFER("write/read-back", SOUND_CHUNK_CALLED_ABSENT),
    CACHE_SURVIVES_A_CLOSE("read/changed-while-closed", WRONG_DATA),
    FLUSH_DOES_NOTHING("write/flush", CHANGE_LOST),
    CLOSE_DOES_NOT_FLUSH("write/close", CHANGE_LOST),
    BUFFER_OVERFLOWS_AT_256("write/many-regions", CHANGE_LOST),
    DELETE_MISSES_THE_BUFFER("delete/order", WRONG_DATA),
    DELETE_TAKES_EVERY_SIDECAR("delete/sidecar", OTHER_CHUNK_HARMED),
    OFFSET_WRITTEN_IN_TWO_BYTES("write/far-sectors", UNLOADABLE),
    UNSTAMPED_TAKEN_FOR_FREE("write/beside-odd-timestamps", OTHER_CHUNK_HARMED),
    DAMAGE_EMPTIES_THE_BUFFER("write/after-damage", CHANGE_LOST),
    DELETE_SKIPS_WHAT_IT_CANNOT_READ("delete/damaged", UNLOADABLE),
    PLAIN_UTF8("write/nbt-modified-utf8", UNLOADABLE),

    NO_SYNC_BEFORE_THE_ENTRY("crash/power-cut/rewrite", BROKEN_PROMISE),
    NO_SYNC_AFTER_THE_ENTRY("crash/flushed/rewrite", BROKEN_PROMISE),
    NO_SYNC_OF_THE_FOLDER("crash/flushed/new-file", BROKEN_PROMISE),
    ENTRY_BEFORE_THE_RECORD("crash/kill/rewrite", BROKEN_PROMISE),
    SIDECAR_WRITTEN_IN_PLACE("crash/kill/sidecar", BROKEN_PROMISE),

    // The rest are no faults.
    LENGTH_ONE_SHORT("write/close", OFF_FORMAT),
    NO_TIMESTAMPS("write/timestamps", OFF_FORMAT),
    SIDECAR_NEVER_REMOVED("delete/sidecar", SIDECAR_LEFT),
    DAMAGE_IS_ABSENT("damage/garbled", DAMAGE_CALLED_ABSENT),
    READING_CREATES_FILES("read/absent", READING_WROTE),
    FLUSH_REFUSES_LARGE_CHUNKS("write/into-sidecar", REFUSED),
    READ_ONLY("write/new-file", NOT_CLAIMED),
    /** It claims only that a flush is durable, which it is. */
    OVERWRITES_AND_SYNCS("crash/power-cut/rewrite", NOT_CLAIMED);

    final String check;
    final Symptom symptom;

    Planted(String check, Symptom symptom) {
        this.check = check;
        this.symptom = symptom;
    }
}
