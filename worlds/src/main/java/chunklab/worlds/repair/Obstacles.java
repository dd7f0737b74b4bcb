package chunklab.worlds.repair;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import chunklab.disk.Disk;
import chunklab.region.KeptAside;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** What keeps a file from being replaced. It is asked beforehand, so that a dry run knows it too. */
final class Obstacles {
    private Obstacles() {}

    static Optional<Remark> against(Mending mending) {
        return mending.rewritten || mending.region.isUnreadable() ? to(mending.region) : Optional.empty();
    }

    static Optional<Remark> to(RegionEvidence region) {
        return region.whyUnreadable().or(() -> to(region.bytes().path()));
    }

    static Optional<Remark> to(Path file) {
        if (Files.isSymbolicLink(file)) {
            return Optional.of(Remark.LINK);
        }
        Path aside = KeptAside.folderOf(file);
        if (Files.isDirectory(Disk.temporaryOf(file))
                || Files.isDirectory(file)
                || (Files.exists(aside, NOFOLLOW_LINKS) && !Files.isDirectory(aside))) {
            return Optional.of(Remark.NAME_TAKEN);
        }
        // A rename would replace even a file that is read-only.
        return Stream.of(file, file.resolveSibling("."), aside)
                        .anyMatch(path -> Files.exists(path) && !Files.isWritable(path))
                ? Optional.of(Remark.READ_ONLY)
                : Optional.empty();
    }
}
