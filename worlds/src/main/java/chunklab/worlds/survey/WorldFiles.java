package chunklab.worlds.survey;

import chunklab.Internal;
import chunklab.exec.InOrder;
import chunklab.worlds.find.Worlds;
import chunklab.worlds.survey.DamagedFile.Role;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The check of a world's files other than its regions: {@code level.dat}, the generator's settings, the players' files
 * and the saved data.
 *
 * @param notJudged those that are in a mod's own format, or past the limits
 */
public record WorldFiles(int sound, List<Path> notJudged, List<DamagedFile> damaged) {
    /** A file of the largest size is held twice, and all that are read at once must fit a heap of 512 MB. */
    private static final int MOST_AT_ONCE = 2;

    /** Only reads. Of a path that is a part of a world, it takes only the files in that part. */
    @Internal
    public static WorldFiles of(Worlds worlds) throws IOException {
        List<ExpectedFiles.Expected> expected = ExpectedFiles.of(worlds);
        List<Path> notJudged = new ArrayList<>();
        List<DamagedFile> damaged = new ArrayList<>();
        InOrder.run(expected, MOST_AT_ONCE, one -> FileVerdict.on(one.file(), one.role()), (one, verdict, done) -> {
            verdict.fault()
                    .ifPresent(fault -> damaged.add(new DamagedFile(
                            one.file(), one.world(), one.role(), fault, soundOldCopy(one.file(), one.role()))));
            if (!verdict.judged()) {
                notJudged.add(one.file());
            }
        });
        return new WorldFiles(expected.size() - notJudged.size() - damaged.size(), notJudged, damaged);
    }

    @Internal
    public static List<DamagedFile> damagedIn(Worlds worlds) throws IOException {
        return of(worlds).damaged;
    }

    private static Optional<Path> soundOldCopy(Path file, Role role) {
        Path old = file.resolveSibling(file.getFileName() + "_old");
        FileVerdict verdict = FileVerdict.on(old, role);
        return verdict.judged() && verdict.fault().isEmpty() ? Optional.of(old) : Optional.empty();
    }
}
