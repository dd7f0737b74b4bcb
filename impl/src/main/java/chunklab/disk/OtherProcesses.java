package chunklab.disk;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.attribute.PosixFilePermission.OWNER_WRITE;

import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Finds a writer that takes no lock, such as a server from before 1.16. Linux shows a process's open files in {@code
 * /proc}, to its own user and to root. A server whose files are hidden is known by when it started.
 */
final class OtherProcesses {
    private static final Duration LONGEST_START = Duration.ofMinutes(10);

    private OtherProcesses() {}

    /** Only reads. Throws {@link InUseException} if another process has one of these files open for writing. */
    static void checkNoneWrites(List<Path> files) throws IOException {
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

    /** Such a server writes into session.lock the moment at which it opened the world, as 8 bytes of milliseconds. */
    static void checkNoOldServerRuns(Path sessionLock) throws IOException {
        if (Files.size(sessionLock) == Long.BYTES) {
            long opened = ByteBuffer.wrap(Disk.real().readAll(sessionLock, Long.BYTES))
                    .getLong();
            for (ProcessHandle process : ProcessHandle.allProcesses().toList()) {
                if (!process.equals(ProcessHandle.current())
                        && namesIn("/proc/" + process.pid() + "/fd").isEmpty()
                        && mayHaveOpenedAt(Instant.ofEpochMilli(opened), process.info())) {
                    throw new InUseException(sessionLock, "Java process " + process.pid() + " seems to be its server");
                }
            }
        }
    }

    static boolean mayHaveOpenedAt(Instant opened, ProcessHandle.Info process) {
        Instant start = process.startInstant().orElse(Instant.MAX);
        // Of another user's process, Linux shows the command line and not the program.
        return process.commandLine().orElse("").matches("(?s)(\\S*/)?java( .*)?")
                && start.isBefore(opened)
                && start.isAfter(opened.minus(LONGEST_START));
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
