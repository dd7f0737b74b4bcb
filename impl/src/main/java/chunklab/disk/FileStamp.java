package chunklab.disk;

import chunklab.Internal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.Arrays;

/**
 * What a disk can tell of a file's state without reading it. A different value means that the file has changed.
 *
 * @param exact whether any later change is sure to give a different value
 */
@Internal
public record FileStamp(Object value, boolean exact) {
    static final FileStamp UNKNOWN = new FileStamp("unknown", false);
    static final FileStamp MISSING = new FileStamp("missing", true);

    /** A file's time moves in steps, so two changes close together may leave the same one. */
    static FileStamp ofReal(Path file) throws IOException {
        Instant now = Instant.now();
        try {
            BasicFileAttributes has = Files.readAttributes(file, BasicFileAttributes.class);
            Instant changed = has.lastModifiedTime().toInstant();
            // FAT's step is two seconds. Where there are fractions it is the kernel's tick, of at most 16 ms.
            Instant stepEnds = changed.plusMillis(changed.toEpochMilli() % 1000 == 0 ? 2100 : 50);
            return new FileStamp(Arrays.asList(has.fileKey(), changed, has.size()), now.isAfter(stepEnds));
        } catch (NoSuchFileException missing) {
            return MISSING;
        }
    }
}
