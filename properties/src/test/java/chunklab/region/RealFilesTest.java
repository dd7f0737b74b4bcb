package chunklab.region;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import chunklab.disk.Disk;
import chunklab.disk.DiskFile;
import chunklab.grid.ChunkPos;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What only the operating system's own files can show. */
class RealFilesTest {
    private static final ChunkPos A = new ChunkPos(0, 0);

    @TempDir
    Path folder;

    /** The first interrupt is set before any call, and the rest arrive wherever they happen to. */
    @ParameterizedTest
    @EnumSource
    void interruptsFailNoCallAndCloseNoFile(WriteMode mode) throws Exception {
        StorageOptions options = StorageOptions.defaults().with(mode).with(Compression.NONE);
        try (RegionFile file = RegionFile.open(folder.resolve("new/r.0.0.mca"), options)) {
            FutureTask<Boolean> work = new FutureTask<>(() -> {
                Thread.currentThread().interrupt();
                boolean kept = true;
                for (int round = 0; round < 10; round++) {
                    int length = round % 5 == 0 ? 1_100_000 : round;
                    file.write(A, new byte[length]);
                    file.flush();
                    assertThat(file.read(A).orElseThrow().length).isEqualTo(length);
                    kept &= Thread.interrupted() || round > 0;
                }
                return kept;
            });
            Thread worker = new Thread(work);
            worker.start();
            while (worker.isAlive()) {
                worker.interrupt();
                LockSupport.parkNanos(50_000);
            }
            assertThat(work.get()).as("the interrupt is still set").isTrue();
            assertThat(file.read(A).orElseThrow()).hasSize(9);
        }
    }

    @Test
    @EnabledOnOs(value = OS.LINUX, disabledReason = "it needs Linux's /dev/full")
    void aFullDiskNamesTheFile() throws IOException {
        try (DiskFile full = Disk.real().open(Path.of("/dev/full"), Disk.Access.WRITE)) {
            assertThatThrownBy(() -> full.writeFully(new byte[1], 0)).hasMessageStartingWith("/dev/full: ");
        }
    }

    @Test
    void aRegionInsideAZipCanBeRead() throws IOException {
        try (RegionFile file = RegionFile.open(folder.resolve("r.0.0.mca"))) {
            file.write(A, new byte[3]);
        }
        try (FileSystem zip = FileSystems.newFileSystem(folder.resolve("world.zip"), Map.of("create", "true"));
                RegionFile file = RegionFile.open(Files.copy(folder.resolve("r.0.0.mca"), zip.getPath("/r.0.0.mca")))) {
            assertThat(file.read(A).orElseThrow()).hasSize(3);
        }
    }
}
