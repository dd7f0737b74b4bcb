package chunklab.sim;

import java.nio.file.Path;
import java.util.Optional;

/** What a reader finds on a disk. */
public interface DiskView {
    Optional<? extends File> contentsOf(Path path);

    interface File {
        /** Fewer than {@code length} bytes if the file ends first. */
        byte[] read(long position, int length);
    }
}
