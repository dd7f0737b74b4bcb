package chunklab.tune.server;

import static chunklab.region.Compression.DEFLATE;
import static chunklab.region.Compression.LZ4;
import static org.assertj.core.api.Assertions.assertThat;

import chunklab.reports.records.Advice;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The docker image rewrites much at each start, so a change must go where it will last. */
class ContainerTest {
    @TempDir
    Path folder;

    /** {@code service} is more of its keys, in YAML's flow style. */
    private Server server(String service, String... files) throws IOException {
        String compose = "services: {mc: {image: itzg/minecraft-server,"
                + " volumes: ['./data:/data', './mine:/config:ro', './patches:/etc/patches'], " + service + "}}";
        return new Servers(folder.resolve("data"))
                .with("server.properties", "", "../compose.yaml", compose)
                .with(files)
                .on(16);
    }

    private static List<String> lines(List<Advice.Change> changes) {
        return changes.stream().map(one -> one.file() + " " + one.line()).toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            cpuset: 0                  | 1
            cpuset: '0-3,6,8-9'        | 7
            cpuset: '0-7', cpus: '2.5' | 3
            cpuset: '0,1', cpus: 6     | 2
            """)
    void theCoresAreTheFewestThatAnyLimitAllows(String limits, int cores) throws IOException {
        assertThat(server(limits).cores().value()).isEqualTo(cores);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {CUSTOM_SERVER_PROPERTIES: "motd=a b\\nregion-file-compression=lz4\\npvp=false\\n"}
            ["CUSTOM_SERVER_PROPERTIES=motd=a b\\nregion-file-compression=lz4\\npvp=false"]
            """)
    void aPropertyInTheCatchAllVariableIsChangedThere(String environment) throws IOException {
        Server server = server("environment: " + environment);
        assertThat(server.compression().value()).isEqualTo(LZ4);
        assertThat(lines(server.compression().to(DEFLATE)))
                .containsExactly("../compose.yaml region-file-compression=deflate");
    }

    @Test
    void aHeapInJvmOptsBeatsMemory() throws IOException {
        Dial<Double> heap = server("environment: {TYPE: FABRIC, MEMORY: 8G, JVM_OPTS: -Xmx2G}", "config/c2me.toml", "")
                .heapGiB()
                .orElseThrow();
        assertThat(heap.value()).isEqualTo(2);
        assertThat(lines(heap.to(5.0))).containsExactly("../compose.yaml -Xmx5G");
    }

    @Test
    void aFileThatIsCopiedInIsChangedInTheMount() throws IOException {
        Server server = server(
                "environment: {TYPE: PAPER, COPY_CONFIG_DEST: /data}",
                "config/paper-global.yml",
                "chunk-system: {worker-threads: 2}",
                "../mine/config/paper-global.yml",
                "chunk-system: {worker-threads: 3}",
                "../mine/server.properties",
                "sync-chunk-writes=false");
        assertThat(server.workers().value()).isEqualTo(3);
        assertThat(lines(server.workers().to(6))).containsExactly("../mine/config/paper-global.yml worker-threads: 6");
        assertThat(lines(server.syncWrites().to(true))).contains("../mine/server.properties sync-chunk-writes=true");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            /etc/patches        | {"file": "/data/config/paper-global.yml", "ops": [{"$set": {"path": "$.chunk-system.worker-threads", "value": 3}}]}
            /etc/patches/a.json | {"patches": [{"file": "/data/config/paper-global.yml", "ops": [{"$put": {"path": "$['chunk-system']", "key": "worker-threads", "value": "${CFG_N}"}}]}]}
            """)
    void aKeyThatIsPatchedIsChangedInItsPatch(String definitions, String patch) throws IOException {
        String service = "environment: {TYPE: PAPER, CFG_N: 3, PATCH_DEFINITIONS: " + definitions + "}";
        assertThat(server(service).warnings()).singleElement().asString().contains("PATCH_DEFINITIONS");
        Server server = server(service, "../patches/a.json", patch);
        assertThat(server.workers().value()).isEqualTo(3);
        assertThat(lines(server.workers().to(6))).containsExactly("../patches/a.json \"value\": 6");
        assertThat(lines(server.ioThreads().to(2))).containsExactly("config/paper-global.yml io-threads: 2");
        assertThat(server.warnings()).isEmpty();
    }
}
