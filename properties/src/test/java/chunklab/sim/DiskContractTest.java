package chunklab.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import chunklab.disk.Disk;
import chunklab.disk.DiskFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** One suite for both disks, so that what holds on the simulated one means something. */
class DiskContractTest {
    private static final byte[] ABC = {1, 2, 3};

    @TempDir
    Path temporary;

    private Disk disk;
    private Path folder;
    private Path file;

    enum Kind {
        REAL,
        SIMULATED
    }

    private void use(Kind kind) throws IOException {
        disk = kind == Kind.REAL ? Disk.real() : new SimulatedDisk();
        folder = temporary.resolve("a b").resolve("c");
        file = folder.resolve("file");
        disk.createDirectoriesDurably(folder);
    }

    @ParameterizedTest
    @EnumSource
    void aGapReadsAsZerosAndAReadStopsAtTheEnd(Kind kind) throws IOException {
        use(kind);
        disk.create(file).close();
        for (Disk.Access access : List.of(Disk.Access.WRITE, Disk.Access.WRITE_DSYNC)) {
            try (DiskFile open = disk.open(file, access)) {
                open.writeFully(ABC, 1023);
                assertThat(open.size()).isEqualTo(1026);
                assertThat(open.readUpTo(1021, 99)).containsExactly(0, 0, 1, 2, 3);
                assertThat(open.read(ByteBuffer.allocate(1), 1026)).isEqualTo(-1);
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void createIsExclusiveAndOpenCreatesNothing(Kind kind) throws IOException {
        use(kind);
        assertThatThrownBy(() -> disk.open(file, Disk.Access.WRITE)).isInstanceOf(NoSuchFileException.class);
        assertThatThrownBy(() -> disk.create(file.resolve("child"))).isInstanceOf(NoSuchFileException.class);
        assertThat(disk.exists(file)).isFalse();
        disk.replace(file, ABC);
        assertThatThrownBy(() -> disk.create(file)).isInstanceOf(FileAlreadyExistsException.class);
        assertThatThrownBy(() -> disk.createDirectory(file)).isInstanceOf(FileAlreadyExistsException.class);
        disk.createDirectory(folder);
        assertThat(disk.readAll(file, 3)).isEqualTo(ABC);
        assertThatThrownBy(() -> disk.readAll(file, 2)).hasMessageContaining("limit");
    }

    @ParameterizedTest
    @EnumSource
    void renameReplacesAndDeleteSaysWhetherItDid(Kind kind) throws IOException {
        use(kind);
        byte[] large = new byte[3 << 20];
        new Random(1).nextBytes(large);
        disk.replace(file, ABC);
        Path staged = disk.stage(file, large);
        disk.rename(staged, file);
        assertThat(disk.exists(staged)).isFalse();
        assertThat(Arrays.equals(disk.readAll(file, large.length), large)).isTrue();
        assertThatThrownBy(() -> disk.rename(staged, file)).isInstanceOf(NoSuchFileException.class);
        assertThat(List.of(disk.delete(file), disk.delete(file))).containsExactly(true, false);
    }

    @ParameterizedTest
    @EnumSource
    void anOpenFileOutlivesItsNameButNotItsClosing(Kind kind) throws IOException {
        use(kind);
        disk.replace(file, ABC);
        DiskFile open = disk.open(file, Disk.Access.READ);
        disk.delete(file);
        assertThat(open.readUpTo(0, 3)).isEqualTo(ABC);
        assertThatThrownBy(() -> open.writeFully(ABC, 0)).isInstanceOf(IllegalStateException.class);
        open.close();
        assertThatThrownBy(open::size).isInstanceOf(ClosedChannelException.class);
    }
}
