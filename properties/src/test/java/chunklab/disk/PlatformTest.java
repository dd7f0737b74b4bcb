package chunklab.disk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class PlatformTest {
    private final IOException denied = new AccessDeniedException("r.0.0.mca");

    private final List<Integer> waits = new ArrayList<>();
    private final List<String> warnings = new ArrayList<>();
    private final Platform windows = new Platform(true, waits::add, warnings::add);
    private final Platform unix = new Platform(false, waits::add, warnings::add);

    private static Platform.Call failing(List<IOException> failures) {
        Queue<IOException> left = new ArrayDeque<>(failures);
        return () -> {
            if (!left.isEmpty()) {
                throw left.remove();
            }
        };
    }

    @Test
    void onWindowsARenameThatAScannerBlocksIsTriedAgain() throws IOException {
        windows.rename(failing(List.of(denied, new FileSystemException("r.0.0.mca", null, "used by another process"))));
        assertThat(waits).containsExactly(1, 2);
    }

    @Test
    void aRenameThatStaysBlockedFailsAfterFourSeconds() {
        assertThatThrownBy(() -> windows.rename(failing(Collections.nCopies(99, denied))))
                .isSameAs(denied);
        assertThat(waits.stream().mapToInt(millis -> millis).sum()).isEqualTo(4095);
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Windows itself refuses to replace a file that is open.")
    void aJavaProcessIsTakenForAnOldServerOnlyIfItStartedJustBeforeTheWorldWasOpened() {
        ProcessHandle.Info java = ProcessHandle.current().info();
        Instant start = java.startInstant().orElseThrow();
        assertThat(Stream.of(-1, 30, 3600))
                .map(seconds -> OtherProcesses.mayHaveOpenedAt(start.plusSeconds(seconds), java))
                .containsExactly(false, true, false);
    }

    @Test
    void noOtherFailedRenameIsTriedAgain() {
        assertThatThrownBy(() -> unix.rename(failing(List.of(denied)))).isSameAs(denied);
        assertThatThrownBy(() -> windows.rename(failing(List.of(new NoSuchFileException("r.0.0.mca")))))
                .isInstanceOf(NoSuchFileException.class);
        assertThat(waits).isEmpty();
    }

    @Test
    @EnabledOnOs(value = OS.LINUX, disabledReason = "It needs /proc, a file system that cannot sync a directory.")
    void aFileSystemThatCannotSyncADirectoryIsSaidOnceToWeakenThePromise(@TempDir Path folder) throws IOException {
        unix.syncDirectory(folder);
        assertThatThrownBy(() -> unix.syncDirectory(folder.resolve("missing"))).isInstanceOf(NoSuchFileException.class);
        assertThat(warnings).isEmpty();
        unix.syncDirectory(Path.of("/proc"));
        unix.syncDirectory(Path.of("/proc"));
        assertThat(warnings).singleElement().asString().contains("/proc", "cannot sync a directory", "power cut");
    }
}
