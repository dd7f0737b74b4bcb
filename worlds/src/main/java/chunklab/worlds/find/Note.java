package chunklab.worlds.find;

import java.nio.file.Path;

/** Something beside the chunks that was not read, or that would stop a server. */
public sealed interface Note {
    /** A server would start a new world in this folder. */
    record MissingWorld(Path world) implements Note {}

    record UnreadableLevelDat(Path file, boolean exists, boolean oldCopyIsSound) implements Note {}

    /** Saved by a game that came after the newest that chunklab knows. */
    record NewerGame(Path levelDat, int dataVersion) implements Note {}

    /** @param reason the system's, with the folder's name */
    record ClosedFolder(Path folder, String reason) implements Note {}

    /** {@code count} files of one kind, the first by name. */
    record UnreadFiles(Path folder, String first, int count, Unread kind) implements Note {}

    record FilesOfOtherFormat(Path folder, String first, int count, OtherFormat format) implements Note {}

    /** Region files that hold no world, such as a plugin's cache. They are no store, and nothing touches them. */
    record NoWorld(Path folder, int files) implements Note {}

    enum Unread {
        DEAD_LINK,
        SIDECAR_WITHOUT_REGION,
        /** Old Paper moved large entities and block entities into files of their own. */
        OVERSIZED,
        MISNAMED_REGION
    }
}
