package chunklab.worlds.survey;

import chunklab.Internal;
import chunklab.disk.Disk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/**
 * A file of a world, other than a region, that the game cannot use.
 *
 * @param world the top folder of its world
 * @param soundOldCopy the save before, if the game keeps one beside it and that can be used
 */
public record DamagedFile(Path file, Path world, Role role, FileFault fault, Optional<Path> soundOldCopy) {
    public enum Role {
        /** {@code level.dat}. */
        LEVEL,
        /** {@code world_gen_settings.dat}, which has the seed from 26.1. */
        GENERATOR,
        PLAYER,
        /** Any other {@code .dat} file of {@code data}. */
        SAVED_DATA;

        /** Of any file that might take this role, such as a backup's. Empty also if its format is a mod's own. */
        @Internal
        public Optional<FileFault> faultOf(Path candidate) {
            return FileVerdict.on(candidate, this).fault();
        }
    }

    /** The file as it was, if its fault is {@link FileFault#TEXT_TRANSFER}. */
    @Internal
    public Optional<byte[]> withTransferUndone() throws IOException {
        return fault == FileFault.TEXT_TRANSFER
                ? TextTransfer.undoGzip(Disk.real().readAll(file, FileVerdict.LARGEST_BYTES))
                : Optional.empty();
    }
}
