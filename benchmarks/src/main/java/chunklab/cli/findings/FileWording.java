package chunklab.cli.findings;

import chunklab.reports.records.Survey;
import chunklab.store.WorldFolder;
import chunklab.worlds.survey.DamagedFile;
import chunklab.worlds.survey.FileFault;
import java.util.List;

/** The words for a damaged file that is not a region. */
public final class FileWording {
    private FileWording() {}

    public static Survey.FileFinding rowOf(DamagedFile file, WorldFolder names) {
        String copy = file.soundOldCopy()
                .map(old -> ". " + old.getFileName() + " is sound")
                .orElse("");
        return new Survey.FileFinding(
                names.nameOf(file.file()),
                DamageWording.codeOf(file.fault()),
                problemOf(file.fault()) + consequenceFor(file) + copy,
                stepFor(file).sentence());
    }

    public static NextStep stepFor(DamagedFile file) {
        return switch (file.fault()) {
            case UNREADABLE -> NextStep.CHECK_ACCESS;
            case TEXT_TRANSFER -> NextStep.UNDO_TRANSFER;
            default -> file.soundOldCopy().isPresent() ? NextStep.FROM_OLD_COPY : NextStep.FILE_FROM_BACKUP;
        };
    }

    /** For a terminal. */
    public static List<String> lines(List<Survey.FileFinding> files) {
        return ByCode.lines(
                "Damaged",
                files.stream()
                        .map(one -> new ByCode.Line(one.code(), one.file() + ": " + one.problem(), one.next()))
                        .toList());
    }

    private static String problemOf(FileFault fault) {
        return switch (fault) {
            case MISSING -> "it is missing";
            case EMPTY -> "it has no bytes";
            case ZEROED -> "it is all zeros";
            case GARBLED -> "it is not a whole gzip stream";
            case BAD_NBT -> "it is not the NBT that the game expects";
            case TEXT_TRANSFER -> "a transfer in text mode has changed its line endings";
            case NO_SEED -> "it lacks the generator's settings, with the seed";
            case UNREADABLE -> "it cannot be read";
        };
    }

    private static String consequenceFor(DamagedFile file) {
        return switch (file.role()) {
            case LEVEL -> ", so a server may not start, or may take another seed";
            case GENERATOR -> ", so a server does not start";
            case PLAYER -> ", so this player may start with nothing";
            case SAVED_DATA -> ", so the game or a mod starts without what it held";
        };
    }
}
