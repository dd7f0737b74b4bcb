package chunklab.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import chunklab.crash.recording.Strace;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@DisabledOnOs(OS.WINDOWS)
class ConformCommandTest {
    private static final List<String> FINDS_NOTHING =
            List.of("sh", "-c", "while read -r word rest; do [ $word = read ] && echo absent || echo ok; done # <b>");

    @TempDir
    Path folder;

    private Cli conform(List<String> driver, Object... options) {
        return Cli.run(Stream.of(List.of("conform", "--out", folder), List.of(options), List.of("--"), driver)
                .flatMap(List::stream)
                .toArray());
    }

    @Test
    void aFailureExitsOneWithAPageAndALineThatReplaysIt() throws IOException, InterruptedException {
        JsonNode checks = conform(
                        FINDS_NOTHING, "--json", "--only", "read/zlib,read/empty-file", "--only", "delete/one")
                .exits(1)
                .json()
                .get("checks");
        assertThat(checks.findValuesAsText("verdict")).containsExactly("fail", "pass", "gap");
        assertThat(checks.findValuesAsText("detail")).hasSize(3);
        assertThat(folder.resolve("index.html")).content().contains("read/zlib").doesNotContain("# <b>");
        assertThat(folder.resolve("failures/read-zlib/before/region/r.0.0.mca")).isNotEmptyFile();
        String replay = checks.get(0).get("replay").asText().replaceFirst("^java -jar \\S+", "\"\\$@\"");
        Process pasted = new ProcessBuilder(
                        "sh",
                        "-c",
                        replay,
                        "sh",
                        javaProgram(),
                        "-Djava.io.tmpdir=" + folder,
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("replayed").toFile())
                .start();
        assertThat(pasted.waitFor()).isEqualTo(1);
        assertThat(folder.resolve("replayed")).content().contains("FAIL read/zlib");
    }

    @Test
    void knownFailuresGateNothingHoweverTheirFileWasSaved() throws IOException {
        Path known = Files.writeString(
                folder.resolve("known"), "\uFEFF read/zlib\t# reported\r\n\r\n# all\r\nread/empty-file \r\n");
        JsonNode report = conform(FINDS_NOTHING, "--json", "--known", known, "--only", "read/zlib,read/empty-file")
                .exits(0)
                .json();
        assertThat(report.get("noLongerFailing")).extracting(JsonNode::asText).containsExactly("read/empty-file");
    }

    @Test
    void whatCannotBeUsedIsRefusedByName() throws IOException {
        conform(List.of("no-such-driver")).isRefused("no-such-driver");
        conform(List.of("sh", "-c", "echo no module named nbt >&2; exit 1")).isRefused("no module named nbt");
        conform(FINDS_NOTHING, "--only", "raed/*").isRefused("raed/*");
        conform(FINDS_NOTHING, "--known", Files.writeString(folder.resolve("known"), "\nread/zlb"))
                .isRefused("line 2");
    }

    @ParameterizedTest
    @CsvSource({"python3, driver.py", "node, driver.js", "java, ExampleStore.java"})
    void eachExampleDriverPasses(String program, String file) throws IOException {
        assumeTrue(program.equals("java") || Strace.isProgram(program), "needs " + program);
        String example = Path.of(System.getProperty("chunklab.root"), "docs", "drivers", file)
                .toString();
        List<String> driver = program.equals("java")
                ? List.of(
                        javaProgram(), "-XX:TieredStopAtLevel=1", "-cp", System.getProperty("java.class.path"), example)
                : List.of(program, example);
        String only = "read/zlib,damage/checksum,write/into-sidecar,random/game-files";
        assertThat(conform(driver, "--json", "--tries", 1, "--timeout", 120, "--only", only)
                        .exits(0)
                        .json()
                        .findValuesAsText("verdict"))
                .containsExactly("pass", "pass", "pass", "pass");
    }

    private static String javaProgram() {
        return Path.of(System.getProperty("java.home"), "bin", "java").toString();
    }
}
