package chunklab.sim;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import chunklab.disk.Disk;
import chunklab.disk.DiskFile;
import chunklab.sim.DiskOperation.Fault;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** The rules of what a power cut may leave. Each block is written with one repeated digit, and shown as that digit. */
class DiskModelTest {
    private static final Path FILE = Path.of("/file").toAbsolutePath();

    private final SimulatedDisk disk = new SimulatedDisk();

    private static byte[] blocks(String digits) {
        return digits.chars()
                .mapToObj(digit -> Character.toString(digit).repeat(512))
                .collect(Collectors.joining())
                .getBytes(UTF_8);
    }

    private static String show(DiskState state) {
        return state.contentsOf(FILE)
                .map(file -> LongStream.range(0, file.size() / 512)
                        .mapToObj(block -> file.read(block * 512, 1)[0])
                        .map(first -> first == 0 ? "0" : Character.isDigit(first) ? "" + (char) first.byteValue() : "?")
                        .collect(Collectors.joining()))
                .orElse("gone");
    }

    private Set<String> outcomes() {
        return disk.state().afterPowerCuts().stream().map(DiskModelTest::show).collect(Collectors.toSet());
    }

    private DiskFile start(String digits, Disk.Access access) throws IOException {
        disk.replace(FILE, blocks(digits));
        return disk.open(FILE, access);
    }

    @Test
    void eachBlockHoldsAnyValueThatItHasHadSinceItsSync() throws IOException {
        DiskFile file = start("111", Disk.Access.WRITE);
        file.writeFully(blocks("212"), 0);
        file.writeFully(blocks("3"), 0);
        assertThat(outcomes()).containsExactlyInAnyOrder("111", "211", "311", "112", "212", "312");
        file.sync();
        assertThat(outcomes()).containsExactly("312");
    }

    @Test
    void anAppendLandsWholeTornOrNotAtAllAmongZerosOrGarbage() throws IOException {
        start("1", Disk.Access.WRITE).writeFully(blocks("23"), 512);
        assertThat(outcomes()).containsExactlyInAnyOrder("1", "100", "1??", "120", "12?", "123");
        assertThat(IntStream.range(0, 2000)
                        .mapToObj(seed -> show(disk.state().afterPowerCut(new Random(Fingerprint.mix(0, seed)))))
                        .distinct())
                .containsExactlyInAnyOrder("1", "100", "1??", "120", "12?", "123", "103", "1?3");
    }

    @Test
    void aNameMayLandBeforeItsContentsOrNotAtAll() throws IOException {
        DiskFile file = disk.create(FILE);
        file.writeFully(blocks("1"), 0);
        assertThat(outcomes()).containsExactlyInAnyOrder("gone", "", "0", "?", "1");
        file.sync();
        assertThat(outcomes()).containsExactlyInAnyOrder("gone", "1");
        disk.syncDirectory(FILE.getParent());
        disk.rename(disk.stage(FILE, blocks("2")), FILE);
        assertThat(outcomes()).containsExactlyInAnyOrder("1", "2");
    }

    @Test
    void aDsyncWriteCoversItsOwnBytesAndNoOthers() throws IOException {
        start("11", Disk.Access.WRITE).writeFully(blocks("2"), 0);
        disk.open(FILE, Disk.Access.WRITE_DSYNC).writeFully(blocks("3"), 512);
        assertThat(outcomes()).containsExactlyInAnyOrder("13", "23");
    }

    @Test
    void afterAFailedSyncOnlyWritingAgainMakesDataDurable() throws IOException {
        DiskFile file = start("1", Disk.Access.WRITE);
        file.writeFully(blocks("2"), 0);
        disk.watchedBy(operation -> Fault.SYNC_FAILS);
        assertThatThrownBy(file::sync).isInstanceOf(IOException.class);
        disk.watchedBy(operation -> Fault.NONE);
        file.sync();
        assertThat(outcomes()).containsExactlyInAnyOrder("1", "2");
        file.writeFully(blocks("2"), 0);
        file.sync();
        assertThat(outcomes()).containsExactly("2");
    }
}
