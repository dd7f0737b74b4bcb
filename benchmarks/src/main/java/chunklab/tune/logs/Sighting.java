package chunklab.tune.logs;

import static chunklab.tune.logs.Messages.row;
import static chunklab.tune.logs.TroubleKind.DISK_FULL;
import static chunklab.tune.logs.TroubleKind.FAILED_LOAD;
import static chunklab.tune.logs.TroubleKind.FAILED_SAVE;
import static chunklab.tune.logs.TroubleKind.FAR_WRITE;
import static chunklab.tune.logs.TroubleKind.NEWER_CHUNK;
import static chunklab.tune.logs.TroubleKind.OUT_OF_MEMORY;
import static chunklab.tune.logs.TroubleKind.OVERLOADED;
import static chunklab.tune.logs.TroubleKind.STALLED;
import static chunklab.tune.logs.TroubleKind.STALLED_ON_A_CHUNK;

import chunklab.grid.ChunkPos;
import java.util.List;
import java.util.Optional;

/** One message that tells of trouble. See {@link LoggedTrouble} for the parts. */
record Sighting(
        TroubleKind kind, Optional<ChunkPos> chunk, Optional<String> feature, double seconds, boolean beyondHeap) {
    private static final String CHUNK = "(?<x>-?\\d{1,8}), *(?<z>-?\\d{1,8})";

    /** The server names the chunk, or says no more. Plugins tell of their own data in the same words. */
    private static final String ANY_CHUNK = "(?:$|;|\\b(?:.{0,200}?[\\[(])? *" + CHUNK + ")";

    private static final String SECONDS = "(?<seconds>\\d{1,9}(?:[.,]\\d+)?) seconds";

    /** The start of an exception's own line, up to the name of its class. */
    private static final String THROWN =
            "\\s*+(?:Caused by: |Suppressed: |Exception: |Exception in thread \"[^\"]*\" )?+";

    private static final String EXCEPTION = "[a-z]+\\.[\\w$.]+(?:Exception|Error)\\w*: ";

    private static final Messages<TroubleKind> MESSAGES = new Messages<>(List.of(
            row(OVERLOADED, "Can't keep up!(?:.*? (?<millis>\\d{1,12}) ?ms)?"),
            row(STALLED, "The server has (?:not responded for " + SECONDS + "|stopped responding)"),
            row(STALLED, "A single server tick took " + SECONDS),
            row(STALLED_ON_A_CHUNK, "Chunk wait: \\[\\( *" + CHUNK),
            row(
                    FAR_WRITE,
                    "Detected setBlock in a far chunk \\[" + CHUNK + "(?:.*currently generating: (?:.* / )?"
                            + "(?<feature>[a-z\\d_.-]{1,64}:[a-z\\d_./-]{1,100}))?"),
            row(FAILED_SAVE, "(?:Failed to (?:save|store|write)|Couldn't save) chunk" + ANY_CHUNK),
            row(FAILED_SAVE, "Failed to save level (?:\\S*[/\\\\]|\\S+$)"),
            row(FAILED_LOAD, "(?:Failed to read|Couldn't load) chunk" + ANY_CHUNK),
            row(FAILED_LOAD, "Failed to load chunk \\[?" + CHUNK + "\\]?$"),
            row(
                    NEWER_CHUNK,
                    THROWN + "(?:" + EXCEPTION + "){0,4}Server attempted to load chunk saved with newer version"),
            row(
                    DISK_FULL,
                    THROWN + EXCEPTION
                            + ".*(?:No space left on device|There is not enough space on the disk|Disk quota exceeded)"),
            row(
                    OUT_OF_MEMORY,
                    THROWN + "(?:" + EXCEPTION + "){0,4}java\\.lang\\.OutOfMemoryError"
                            + "(?<beyondHeap>: .*(?i:metaspace|class space|native|direct buffer|map failed))?")));

    static Optional<Sighting> in(String message) {
        return MESSAGES.match(message)
                .map(match -> new Sighting(
                        match.meaning(),
                        match.number("x").flatMap(x -> match.number("z").map(z -> new ChunkPos(x, z))),
                        match.group("feature"),
                        match.group("millis")
                                .map(millis -> Long.parseLong(millis) / 1000.0)
                                .or(() -> match.group("seconds").map(text -> Double.valueOf(text.replace(',', '.'))))
                                .orElse(0.0),
                        match.group("beyondHeap").isPresent()));
    }
}
