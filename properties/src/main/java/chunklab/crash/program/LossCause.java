package chunklab.crash.program;

import chunklab.crash.PlainReader;
import chunklab.crash.recording.Change;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Why a chunk was lost, and what would have saved it. */
enum LossCause {
    OVERWRITTEN(
            "overwritten in place",
            "The program wrote over the record that the chunk's entry named, so for a while there was no whole copy.",
            "Write each new record to sectors that no entry names, sync the file, and only then change the entry."
                    + " Write a sidecar or a whole file under a temporary name, sync it and rename it."),
    ENTRY_FIRST(
            "entry before record",
            "The header changed before what it now points to was whole.",
            "Write the whole record and any sidecar first, sync them, and then change the entry with a single write."),
    ENTRY_WRONG(
            "wrong entry",
            "The entry was set to sectors that held no readable record of this chunk, and none was written there later.",
            "Make the entry's count of sectors hold the record's length, which counts the compression byte and the"
                    + " payload, and four bytes more. Change an entry with a single write."),
    CUT(
            "file cut short",
            "The file was cut short while the chunk's only copy was in it.",
            "Write the new file under a temporary name, sync it, and rename it over the old one. To shrink a file in"
                    + " place, first sync a header that names nothing past the new end."),
    NAME_REMOVED(
            "name removed too soon",
            "The name was removed while the chunk could be reached in no other way.",
            "Rename the new file over the old one in a single step, with no unlink or rename before it. Remove a"
                    + " sidecar only after syncing a header that no longer leads to it."),
    NAME_FIRST(
            "named too soon",
            "A file took the name before it was whole, or while the chunk's stub named another compression.",
            "Finish and sync a file before renaming it into place. Keep a sidecar's compression as its stub gives it."),
    ENTRY_UNSYNCED(
            "no sync before the entry",
            "No sync stands between the record and the entry that points to it, so the disk may write the entry first.",
            "Sync the file after writing the record and before writing the entry. One sync can serve many chunks."),
    RENAME_UNSYNCED(
            "no sync before the rename",
            "The file's contents were not synced before it took its name, so the disk may write the name first.",
            "Sync the file after its last write and before the rename. Build even a new file under a temporary name."),
    NAME_UNSYNCED(
            "no sync of the folder",
            "The folder was not synced after the name changed, so the disk may write what depends on the name first.",
            "Sync the folder after the rename or the creation, and before the call that relies on it."),
    FREED_UNSYNCED(
            "no sync before reuse",
            "The chunk's old copy was given up before the change that leads away from it was synced.",
            "Sync the header, or after a rename the folder, before reusing, cutting off or deleting what it freed."),
    FILE_UNFLUSHED(
            "no sync before the answer",
            "The program answered a flush while a write to this file was not synced.",
            "Before answering, sync each file that has changed, after its last write. That includes sidecars, and files"
                    + " that were closed meanwhile."),
    FOLDER_UNFLUSHED(
            "no sync of the folder before the answer",
            "The program answered a flush while a new, renamed or removed name was not synced.",
            "A file's own sync does not cover its name. Sync the folder too, before answering.");

    final String label;
    final String why;
    final String remedy;

    LossCause(String label, String why, String remedy) {
        this.label = label;
        this.why = why;
        this.remedy = remedy;
    }

    /** For a chunk that one change broke for all to see, until another mended it, if any did. */
    static LossCause ofKill(Change culprit, @Nullable Change mend) {
        return setsEntry(culprit) && (mend == null || setsEntry(mend)) ? ENTRY_WRONG : ofBreaking(culprit);
    }

    private static LossCause ofBreaking(Change change) {
        if (change instanceof Change.Name name) {
            return name.target() == null ? NAME_REMOVED : NAME_FIRST;
        }
        return change instanceof Change.Resize ? CUT : setsEntry(change) ? ENTRY_FIRST : OVERWRITTEN;
    }

    /** For a power cut that kept the calls {@code landed}, in order, and not all of the calls {@code missed}. */
    static LossCause ofPowerCut(List<Change> landed, List<Change> missed) {
        boolean missedName = missed.stream().anyMatch(Change.Name.class::isInstance);
        Change last = landed.isEmpty() ? null : landed.get(landed.size() - 1);
        if (last == null || setsEntry(last)) {
            return missedName ? NAME_UNSYNCED : ENTRY_UNSYNCED;
        } else if (last instanceof Change.Name name && name.target() != null) {
            return missedName ? NAME_UNSYNCED : RENAME_UNSYNCED;
        } else if (missedName || missed.stream().anyMatch(change -> change != last && setsEntry(change))) {
            return FREED_UNSYNCED;
        }
        return ofBreaking(last);
    }

    /** Whether the loss is of what a flush had just acknowledged. */
    boolean followsAFlush() {
        return this == FILE_UNFLUSHED || this == FOLDER_UNFLUSHED;
    }

    /** A write that carries records as well as the header is no change of an entry alone. */
    static boolean setsEntry(Change change) {
        return change instanceof Change.Write write
                && write.position() < PlainReader.SECTOR
                && write.end() <= 2 * PlainReader.SECTOR
                && !write.origin().path().contains(".mcc");
    }
}
