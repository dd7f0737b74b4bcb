package chunklab.tune;

import static org.assertj.core.api.Assertions.assertThat;

import chunklab.reports.records.ServerFacts;
import chunklab.tune.server.Server;
import chunklab.tune.server.Servers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TargetTest {
    @TempDir
    Path folder;

    private static Target at(Path path) throws IOException {
        return Target.find(new Target.Request(Optional.of(path), Server.Given.NOTHING, Optional.empty(), List.of()));
    }

    @Test
    void aServerThatSavesAsLinearIsKnownButForItsSaving() throws IOException {
        Target target = at(Servers.of(
                        folder,
                        "1.21.4",
                        "config/paper-global.yml",
                        "chunk-system: {worker-threads: 3}",
                        "world/region/r.0.0.linear",
                        "x")
                .folder());
        assertThat(target.facts())
                .extracting(
                        ServerFacts::version, ServerFacts::workers, ServerFacts::compression, ServerFacts::syncWrites)
                .containsExactly("1.21.4", 3, null, null);
        assertThat(target.warnings()).singleElement().asString().contains("Linear");
        assertThat(target.needsSampleChunks()).isTrue();
    }

    @Test
    void aWorldWithoutChunksIsMeasuredOnSampleChunksOnlyIfItIsAServers() throws IOException {
        Path server = Servers.of(folder, "1.21.4").folder();
        assertThat(at(server).needsSampleChunks()).isTrue();
        Files.delete(server.resolve("server.properties"));
        assertThat(at(server.resolve("world")).needsSampleChunks()).isFalse();
    }
}
