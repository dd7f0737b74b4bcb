package chunklab.cli.findings;

import chunklab.chunk.LoadRules;
import chunklab.reports.text.Numbers;
import chunklab.store.WorldFolder;
import chunklab.worlds.find.Note;
import chunklab.worlds.find.Worlds;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The sentences for what lies beside a world's chunks. */
public final class NoteWording {
    private NoteWording() {}

    /** A {@code level.dat} that is among the files {@code namedElsewhere} gets no note. */
    public static List<String> of(Worlds worlds, List<Path> namedElsewhere) {
        return worlds.notes().stream()
                .filter(note ->
                        !(note instanceof Note.UnreadableLevelDat level && namedElsewhere.contains(level.file())))
                .map(note -> of(note, worlds.all()))
                .toList();
    }

    private static String of(Note note, WorldFolder given) {
        if (note instanceof Note.MissingWorld missing) {
            return "The server names the world " + missing.world() + ", which is not there. It would start a new one.";
        } else if (note instanceof Note.UnreadableLevelDat unreadable) {
            return given.nameOf(unreadable.file())
                    + (unreadable.exists() ? " cannot be read" : " is missing")
                    + (unreadable.oldCopyIsSound()
                            ? ". A server falls back on level.dat_old, which is sound: keep a copy of that."
                            : ", and there is no sound level.dat_old, so a server would not start. Restore it from a backup.");
        } else if (note instanceof Note.NewerGame newer) {
            return ifNewer(given.nameOf(newer.levelDat()), newer.dataVersion()).orElseThrow();
        } else if (note instanceof Note.ClosedFolder closed) {
            return "Nothing was read in " + closed.reason() + ". Any world in there is not counted.";
        } else if (note instanceof Note.NoWorld cache) {
            return nameOf(cache.folder(), given) + " has " + Numbers.count(cache.files(), ".mca file")
                    + " whose records are not chunks, as in a plugin's cache. That is no world, and is left alone.";
        } else if (note instanceof Note.UnreadFiles files) {
            return holds(given, files.folder(), files.first(), files.count()) + meaningOf(files.kind());
        }
        Note.FilesOfOtherFormat files = (Note.FilesOfOtherFormat) note;
        return holds(given, files.folder(), files.first(), files.count())
                + files.format().title() + ", which chunklab does not read.";
    }

    /** A sentence, if {@code what} was saved by a game that came after this release of chunklab. */
    public static Optional<String> ifNewer(String what, int dataVersion) {
        return dataVersion <= LoadRules.NEWEST_KNOWN
                ? Optional.empty()
                : Optional.of(what + " has DataVersion " + dataVersion + ", which is newer than chunklab knows ("
                        + LoadRules.NEWEST_KNOWN
                        + ", of 26.3). That game may check more, or keep chunks elsewhere.");
    }

    private static String holds(WorldFolder given, Path folder, String first, int count) {
        return nameOf(folder, given) + " holds " + first + (count == 1 ? "" : " and " + (count - 1) + " more") + ": ";
    }

    private static String nameOf(Path folder, WorldFolder given) {
        return folder.equals(given.folder()) ? folder.toString() : given.nameOf(folder);
    }

    private static String meaningOf(Note.Unread kind) {
        return switch (kind) {
            case DEAD_LINK -> "a link that leads nowhere. Whatever it stood for is not counted.";
            case SIDECAR_WITHOUT_REGION -> "sidecars whose region file is missing. Restore that from a backup.";
            case OVERSIZED ->
                "old Paper's oversized files. They are part of the world, and hold entities and block entities of its"
                        + " chunks. chunklab neither checks nor changes them: keep them with the regions.";
            case MISNAMED_REGION -> "not named r.X.Z.mca as the game names its regions, and so not read.";
        };
    }
}
