package chunklab.worlds.repair;

import chunklab.worlds.survey.DamagedFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/**
 * What a repair did, or would do, to a file of a world other than a region.
 *
 * @param fault what was wrong with it; empty if it was only an earlier repair's older copy
 * @param from where it came back from; empty if it stays damaged
 * @param keptAs the copy of the file as it was, if there was one
 * @param obstacle why it is left alone, though there is a sound copy; or why the copy that came back is not enough
 */
public record FileOutcome(
        Path file,
        DamagedFile.Role role,
        Optional<DamagedFile> fault,
        Optional<Source> from,
        Optional<Path> keptAs,
        Optional<Remark> obstacle,
        Optional<IOException> failure) {}
