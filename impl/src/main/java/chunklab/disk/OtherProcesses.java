package chunklab.disk;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.attribute.PosixFilePermission.OWNER_WRITE;

import chunklab.Internal;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Finds a writer that takes no lock, such as a server from before 1.16, by its open files. Only Linux shows them, in
 * {@code /proc}, and only root sees those of other users. Windows itself refuses to replace a file that is open.
 */
@Internal
public final class OtherProcesses {
    private OtherProcesses() {}

    /** Only reads. Throws {@link InUseException} if another process has one of these files open for writing. */
    public static void checkNoneWrites(List<Path> files) throws IOException {
        Map<Object, Path> byIdentity = new HashMap<>();
        for (Path file : files) {
            FileLocks.identityOf(file).ifPresent(identity -> byIdentity.put(identity, file));
        }
        String self = Long.toString(ProcessHandle.current().pid());
        for (String process : byIdentity.isEmpty() ? List.<String>of() : namesIn("/proc")) {
            if (Character.isDigit(process.charAt(0)) && !process.equals(self)) {
                checkDescriptors(process, byIdentity);
            }
        }
    }

    /** Each descriptor is a link to its file, and the link's own mode says how the file was opened. */
    private static void checkDescriptors(String process, Map<Object, Path> files) throws InUseException {
        for (String descriptor : namesIn("/proc/" + process + "/fd")) {
            Path link = Path.of("/proc", process, "fd", descriptor);
            Path written;
            try {
                written = Files.getPosixFilePermissions(link, NOFOLLOW_LINKS).contains(OWNER_WRITE)
                        ? FileLocks.identityOf(link).map(files::get).orElse(null)
                        : null;
            } catch (IOException closedMeanwhile) {
                continue;
            }
            if (written != null) {
                throw new InUseException(written, "process " + process + " has it open for writing");
            }
        }
    }

    /** None if the folder is gone, or is not ours to see. */
    private static List<String> namesIn(String folder) {
        return List.of(Objects.requireNonNullElse(new File(folder).list(), new String[0]));
    }
}
