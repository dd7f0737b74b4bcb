package chunklab.cli.findings;

import chunklab.region.Compression;
import chunklab.region.Fault;

/**
 * One kind of finding, as people and their scripts are told of it.
 *
 * @param code never changes once it is released
 * @param problem for when a chunk's own particulars are not kept
 * @param next what to do about it
 */
record Cause(String code, String problem, String next) {
    private static final String IN_THE_FILE =
            "Run repair before a server opens this world. The records are probably still in the file.";
    private static final String OLDER =
            "Run repair --from BACKUP before a server opens this world. Without a backup, repair looks for an older"
                    + " version, and --drop lets the game make it afresh.";
    private static final String REWRITE = "Nothing is needed: the game loads it. optimize --recreate makes it regular.";

    static Cause of(Fault fault) {
        return switch (fault) {
            case BAD_ENTRY ->
                new Cause("bad-entry", "its entry points into the header, or has a count of 0", IN_THE_FILE);
            case PAST_END -> new Cause("past-end", "the file ends before its record does", OLDER);
            case BAD_LENGTH -> new Cause("bad-length", "its length does not fit its sectors", OLDER);
            case UNKNOWN_COMPRESSION -> new Cause("unknown-compression", "its compression id is unknown", OLDER);
            case CUSTOM_COMPRESSION ->
                new Cause(
                        "custom-compression",
                        "it uses a custom compression",
                        "Keep the mod that wrote it, or have that mod save it with deflate. repair leaves it alone.");
            case MISSING_SIDECAR ->
                new Cause(
                        "missing-sidecar",
                        "its sidecar is missing",
                        "If this world is a copy, copy its .mcc files too. Otherwise run repair --from BACKUP.");
            case CUT_SHORT -> new Cause("cut-short", "its stream is cut short", OLDER);
            case GARBLED -> new Cause("garbled", "its stream is garbled", OLDER);
            case BAD_NBT -> new Cause("bad-nbt", "it is not NBT", OLDER);
            case BAD_STRING ->
                new Cause(
                        "bad-string",
                        "an NBT string is not modified UTF-8",
                        "If a converter or an editor wrote it, do that again with a mended one. Otherwise run repair --from BACKUP.");
            case TOO_LARGE ->
                new Cause(
                        "too-large",
                        "it is past a limit of chunklab's",
                        "The game may load it, so repair leaves it alone. Look there for what has piled up.");
            case NO_STATUS -> new Cause("no-status", "it has no Status", OLDER);
            case BAD_SECTION -> new Cause("bad-section", "a section has no height", OLDER);
            case BAD_PALETTE -> new Cause("bad-palette", "a palette and its indices do not fit", OLDER);
            case BAD_LIGHT -> new Cause("bad-light", "an array of light has the wrong size", OLDER);
            case NEWER_THAN_WORLD -> new Cause("newer-than-world", "a newer game saved it", "Run that game.");
            case WRONG_SLOT -> new Cause("wrong-slot", "its data says that it is another chunk", IN_THE_FILE);
            case SHARED_SECTOR -> new Cause("shared-sector", "it shares a sector with another chunk", IN_THE_FILE);
            case CUT_HEADER -> new Cause("cut-header", "the file ends inside its header", OLDER);
            case WIPED_HEADER -> new Cause("wiped-header", "the header is wiped", IN_THE_FILE);
            case ZEROED ->
                new Cause(
                        "zeroed",
                        "the header is all zeros, and no record is left",
                        "Run repair --from BACKUP, or repair --drop to let the game make the region afresh. Check the disk.");
            case UNREADABLE ->
                new Cause(
                        "unreadable", "it cannot be read", "Check the file's permissions and the disk, and try again.");
        };
    }

    static Cause ofIrregular(Compression compression) {
        return compression == Compression.LZ4
                ? new Cause("no-end-block", "its LZ4 stream has no end block", REWRITE)
                : new Cause(
                        "cut-checksum", "its stream lacks some of the checksum or trailer that should end it", REWRITE);
    }

    Cause withProblem(String particulars) {
        return new Cause(code, particulars, next);
    }
}
