package chunklab.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import chunklab.reports.json.Json;
import chunklab.reports.records.Outlook;
import chunklab.reports.records.Results;
import chunklab.reports.saved.SavedRun;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each fixture is what {@code tune} wrote in the release that it is named for. Never make them again. */
class MigrationTest {
    private static final ObjectMapper MAPPER = new ObjectMapper();

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"b1c36d0, 1", "33b3a8b, 1", "0.2.0, 2"})
    void resultsOfEachReleaseOpenWholeAndAreWrittenAsFormat2(String release, int format) throws IOException {
        Path file = unpack(release);
        Results results = read(file);
        assertThat(results.formatVersion()).isEqualTo(2);
        ObjectNode stored = (ObjectNode) MAPPER.readTree(file.toFile());
        assertThat(stored.remove("formatVersion").asInt()).isEqualTo(format);
        checkKeepsEveryValue(MAPPER.readTree(Json.compact(results)), stored, "");

        Path rewritten = Files.writeString(folder.resolve("rewritten.json"), Json.compact(results));
        assertThat(read(rewritten)).isEqualTo(results);
        Cli.run("report", rewritten, "--baseline", file, "--out", folder).exits(0);
    }

    @Test
    void theFirstShapeGivesTheServerAndTheHoursThatItsOwnPageShowed() throws IOException {
        Results results = read(unpack("b1c36d0"));
        assertThat(results.server().kind()).isEqualTo("vanilla");
        Outlook.Job job = results.outlook().jobs().get(0);
        assertThat(job.chunks()).isEqualTo(627 * 627);
        assertThat(job.after().workers()).isEqualTo(3);
        assertThat(job.after().hours()).isCloseTo(1.48, withinPercentage(1));
        assertThat(job.before()).isEqualTo(job.after());
        Outlook.Job raised =
                read(Cli.fixture("results-v1.json")).outlook().jobs().get(0);
        assertThat(raised.before().workers()).isEqualTo(2);
        assertThat(raised.after().workers()).isEqualTo(7);
    }

    @ParameterizedTest
    @ValueSource(strings = {"3", "0", "1.5", "\"two\""})
    void anyOtherFormatIsRefusedByItsNumberWhateverElseItHolds(String number) throws IOException {
        Path file = Files.writeString(folder.resolve("later.json"), "{\"formatVersion\":" + number + "}");
        Cli.run("report", file, "--out", folder).isRefused("formatVersion " + number);
    }

    private static void checkKeepsEveryValue(JsonNode read, JsonNode stored, String path) {
        if (stored.isObject()) {
            stored.forEachEntry((key, value) -> checkKeepsEveryValue(read.path(key), value, path + "/" + key));
        } else if (stored.isArray()) {
            assertThat(read.size()).as(path).isEqualTo(stored.size());
            for (int i = 0; i < stored.size(); i++) {
                checkKeepsEveryValue(read.path(i), stored.get(i), path + "/" + i);
            }
        } else {
            assertThat(read).as(path).isEqualTo(stored);
        }
    }

    private static Results read(Path file) throws IOException {
        return SavedRun.read(file).tuning().orElseThrow();
    }

    private Path unpack(String release) throws IOException {
        Path file = folder.resolve(release + ".json");
        try (InputStream in =
                new GZIPInputStream(Files.newInputStream(Cli.fixture("results-" + release + ".json.gz")))) {
            Files.copy(in, file);
        }
        return file;
    }
}
