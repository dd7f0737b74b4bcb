package chunklab.conform;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.opentest4j.AssertionFailedError;
import org.opentest4j.TestAbortedException;

class ConformanceTestsTest {
    static final class FindsNothing implements RegionStore.OfBytes {
        @Override
        public Set<Claim> claims() {
            return Set.of();
        }

        @Override
        public void open(Path folder) {}

        @Override
        public Optional<byte[]> read(int x, int z) {
            return Optional.empty();
        }

        @Override
        public void close() {}
    }

    @Test
    void aFailureFailsItsTestAndAGapOrAKnownFailureIsSkipped() throws IOException {
        try (Stream<DynamicTest> all = ConformanceTests.of(FindsNothing.class, "read/gzip")) {
            Map<String, Executable> tests =
                    all.collect(Collectors.toMap(DynamicTest::getDisplayName, DynamicTest::getExecutable));
            assertThatCode(tests.get("read/empty-file")::execute).doesNotThrowAnyException();
            assertThatExceptionOfType(TestAbortedException.class).isThrownBy(tests.get("write/flush")::execute);
            assertThatExceptionOfType(TestAbortedException.class).isThrownBy(tests.get("read/gzip")::execute);
            assertThatExceptionOfType(AssertionFailedError.class)
                    .isThrownBy(tests.get("read/zlib")::execute)
                    .withMessageContaining("-Dchunklab.only=read/zlib")
                    .satisfies(failure ->
                            Workspace.delete(Path.of(failure.getMessage().replaceFirst("(?s).*Files: +", ""))
                                    .getParent()));
        }
    }
}
