package chunklab.worlds.repair;

/** Something that a repair found or did in one file. Each comes with a count. Later releases may add to these. */
public enum Remark {
    /** A transfer in text mode is undone. */
    SENT_AS_TEXT(false),
    /** Entries of a garbage header that led to nothing. */
    CLEARED_ENTRIES(false),
    /** Slots whose entries are destroyed and for which no record was found. A backup can still fill them. */
    UNKNOWN_SLOTS(false),
    /** Entities that are left out of what came back, since they exist elsewhere. */
    DUPLICATE_ENTITIES(false),
    /** Entities that came back from records which may be out of date. Nothing records a death, so some may have died. */
    UNCERTAIN_ENTITIES(false),
    /** Whole records that name no chunk. */
    UNPLACED_RECORDS(false),
    /** Chunks that have a whole record and an empty slot, and stay absent. */
    UNLISTED_CHUNKS(false),
    /** Those of them below a header, or a block of it, that lists nothing, with things that do not go by themselves. */
    UNLISTED_AND_LASTING(true),
    /** Whole chunks that lie in another's slot and nowhere else. The game loads them there, so they are not dropped. */
    MISPLACED_CHUNKS(false),
    /** The file holds another region's records, which stay. */
    ANOTHER_REGION(false),
    /** It held them, and they have made way for the backup's. The file's copy has them. */
    ANOTHER_REGION_SET_ASIDE(false),
    /** Chunks whose entities or points of interest stay, and have no terrain. Pruning leaves that, and so does a loss. */
    WITHOUT_TERRAIN(false),
    /** The backup has this file, and the world does not. Pruning leaves that, so it is not restored. */
    ONLY_IN_BACKUP(false),
    /** The backup's file of this region has other chunks, so it is not used, and nothing is dropped. */
    BACKUP_DIFFERS(true),
    /** It cannot be read, so nothing is dropped. */
    BACKUP_UNREADABLE(true),
    /** Chosen chunks that stay as they are, since the backup has no version of them. */
    NOT_IN_BACKUP(true),
    /** Nothing is dropped or rolled back, since another of the region's three files cannot be changed. */
    HELD_BACK(true),
    /** The {@code level.dat} that came back is of an older game than some of its world's chunks. */
    OLDER_GAME(true),
    /** The file is left alone: it was sent as text, and is too large for that to be undone. */
    TOO_LARGE_TO_UNDO(true),
    /** The file is left alone: it is a link. */
    LINK(true),
    /** The file is left alone: it or its folder is read-only. */
    READ_ONLY(true),
    /** The file is left alone: the disk will not give it whole. */
    UNREADABLE(true),
    /** The file is left alone: something else has the name of its temporary file, or of the folder for its copy. */
    NAME_TAKEN(true);

    private final boolean leavesWorkUndone;

    Remark(boolean leavesWorkUndone) {
        this.leavesWorkUndone = leavesWorkUndone;
    }

    public boolean leavesWorkUndone() {
        return leavesWorkUndone;
    }
}
