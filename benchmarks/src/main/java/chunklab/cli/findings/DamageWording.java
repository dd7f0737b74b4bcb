package chunklab.cli.findings;

import chunklab.region.Fault;
import chunklab.worlds.survey.DamagedChunk;
import chunklab.worlds.survey.IrregularChunk;
import chunklab.worlds.survey.Mishap;
import java.util.Locale;
import java.util.Optional;

/**
 * A damaged or irregular chunk, as people and their scripts are told of it. A code never changes once it is released.
 *
 * @param code of what is wrong
 * @param cause the code of the mishap behind that
 */
public record DamageWording(String code, Optional<String> cause, String problem, NextStep step) {
    private static final String ONE_SHORT =
            "its length is one byte short, as when a writer leaves out the compression id";

    public static DamageWording of(DamagedChunk chunk) {
        DamageWording general = of(chunk.fault());
        return chunk.mishap()
                .map(mishap -> new DamageWording(
                        general.code, Optional.of(codeOf(mishap)), problemOf(mishap, chunk), stepFor(mishap)))
                .orElseGet(() -> new DamageWording(
                        general.code, Optional.empty(), chunk.detail().orElse(general.problem), general.step));
    }

    public static DamageWording of(IrregularChunk chunk) {
        DamageWording general = switch (chunk.irregularity()) {
            case CUT_CHECKSUM ->
                plain(
                        "cut-checksum",
                        "the checksum or trailer that should end its stream is cut short, or is a wrong one that the game never reads",
                        NextStep.REWRITE);
            case NO_END_BLOCK -> plain("no-end-block", "its LZ4 stream has no end block", NextStep.REWRITE);
            case NO_POSITION ->
                plain(
                        "no-position",
                        "it has no position where the game looks for one, so the game logs an error",
                        NextStep.WAIT_FOR_SAVE);
        };
        return chunk.mishap()
                .filter(Mishap.SHORT_LENGTH::equals)
                .map(mishap ->
                        new DamageWording(general.code, Optional.of(codeOf(mishap)), ONE_SHORT, NextStep.SET_LENGTH))
                .orElse(general);
    }

    public static DamageWording of(Fault fault) {
        return switch (fault) {
            case BAD_ENTRY ->
                plain("bad-entry", "its entry points into the header, or has a count of 0", NextStep.REBUILD_HEADER);
            case PAST_END -> plain("past-end", "the file ends before its record does", NextStep.FROM_BACKUP);
            case BAD_LENGTH -> plain("bad-length", "its length does not fit its sectors", NextStep.FROM_BACKUP);
            case UNKNOWN_COMPRESSION ->
                plain("unknown-compression", "its compression id is unknown", NextStep.FROM_BACKUP);
            case CUSTOM_COMPRESSION ->
                plain("custom-compression", "it uses a custom compression", NextStep.KEEP_THE_MOD);
            case MISSING_SIDECAR -> plain("missing-sidecar", "its sidecar is missing", NextStep.COPY_SIDECARS);
            case CUT_SHORT -> plain("cut-short", "its stream is cut short", NextStep.FROM_BACKUP);
            case GARBLED -> plain("garbled", "its stream is garbled", NextStep.FROM_BACKUP);
            case BAD_NBT -> plain("bad-nbt", "it is not NBT", NextStep.FROM_BACKUP);
            case BAD_STRING -> plain("bad-string", "an NBT string is not modified UTF-8", NextStep.CONVERT_AGAIN);
            case TOO_LARGE -> plain("too-large", "it is past a limit of chunklab's", NextStep.LOOK_THERE);
            case NO_STATUS -> plain("no-status", "it has no Status", NextStep.ADD_STATUS);
            case BAD_SECTION -> plain("bad-section", "a section does not say where it lies", NextStep.FROM_BACKUP);
            case BAD_PALETTE -> plain("bad-palette", "a palette and its indices do not fit", NextStep.FROM_BACKUP);
            case BAD_LIGHT -> plain("bad-light", "an array of light has the wrong size", NextStep.FROM_BACKUP);
            case NEWER_THAN_WORLD ->
                plain("newer-than-world", "a newer game than its world's saved it", NextStep.RUN_NEWER_GAME);
            case WRONG_SLOT -> plain("wrong-slot", "its data says that it is another chunk", NextStep.SORT_SLOTS);
            case SHARED_SECTOR ->
                plain("shared-sector", "it shares a sector with another chunk", NextStep.REBUILD_HEADER);
            case CUT_HEADER -> plain("cut-header", "the file ends inside its header", NextStep.FROM_BACKUP);
            case WIPED_HEADER -> plain("wiped-header", "the header is wiped", NextStep.REBUILD_HEADER);
            case ZEROED -> plain("zeroed", "the header is all zeros, and no record is left", NextStep.FILL_ZEROED);
            case UNREADABLE -> plain("unreadable", "it cannot be read", NextStep.CHECK_ACCESS);
        };
    }

    public String next() {
        return step.sentence();
    }

    /** {@code TEXT_TRANSFER} is {@code text-transfer}. */
    static String codeOf(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    private static String problemOf(Mishap mishap, DamagedChunk chunk) {
        return switch (mishap) {
            case RENAMED_REGION ->
                chunk.trueRegion()
                                .map(region -> "the file is region (" + region.x() + ", " + region.z() + "), "
                                        + region.fileName() + ", under another name")
                                .orElseThrow()
                        + ". Its chunks are whole, and the game loads them at this place";
            case TEXT_TRANSFER ->
                "a transfer in text mode, such as FTP's ASCII mode, has changed the file's line endings";
            case SHORT_LENGTH -> ONE_SHORT;
            case OVERRUN -> "one record was given too few sectors, and overran into the next";
            case WRONG_LENGTH -> "the length or the compression id before its stream is wrong";
        };
    }

    private static NextStep stepFor(Mishap mishap) {
        return switch (mishap) {
            case RENAMED_REGION -> NextStep.RENAME;
            case TEXT_TRANSFER -> NextStep.UNDO_TRANSFER;
            case SHORT_LENGTH, OVERRUN, WRONG_LENGTH -> NextStep.REPAIR;
        };
    }

    private static DamageWording plain(String code, String problem, NextStep step) {
        return new DamageWording(code, Optional.empty(), problem, step);
    }
}
