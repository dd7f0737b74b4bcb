package chunklab.reports.saved;

import chunklab.reports.jmh.BenchmarksPage;
import chunklab.reports.json.Json;
import chunklab.reports.page.Page;
import chunklab.reports.records.CompressionTable;
import chunklab.reports.records.Results;
import chunklab.reports.stats.Measurement;
import chunklab.reports.tune.TunePage;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A run as read from {@code results.json}, or from plain JMH JSON.
 *
 * @param source the file, or the files, as they were named
 * @param tuning empty for JMH JSON
 * @param raw the file's contents, for the page to offer
 */
public record SavedRun(
        String source,
        Map<String, String> setup,
        List<Measurement> measurements,
        Optional<Results> tuning,
        JsonNode raw) {
    private static final long LARGEST_BYTES = 64 << 20;

    public SavedRun {
        measurements.forEach(Measurement::checkTimings);
    }

    /** Several must all be JMH's. One that is named twice counts once. */
    public static SavedRun read(List<Path> files) throws IOException {
        Map<Path, SavedRun> runs = new LinkedHashMap<>();
        for (Path file : files) {
            runs.putIfAbsent(file.toAbsolutePath().normalize(), read(file));
        }
        List<SavedRun> each = List.copyOf(runs.values());
        return each.size() == 1 ? each.get(0) : JmhFiles.merged(each);
    }

    public static SavedRun read(Path file) throws IOException {
        if (Files.isDirectory(file)) {
            throw new IOException(file + " is a folder; name the results.json in it");
        }
        if (Files.size(file) > LARGEST_BYTES) {
            throw new IOException(file + " is larger than the limit of " + (LARGEST_BYTES >> 20) + " MiB");
        }
        try {
            JsonNode json = Json.MAPPER
                    .reader()
                    .with(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
                    .readTree(Files.readAllBytes(file));
            if (json.isArray() && !json.isEmpty()) {
                return ofJmh(file.toString(), json);
            }
            Results results = results(file, json);
            return new SavedRun(file.toString(), results.setup(), results.measurements(), Optional.of(results), json);
        } catch (JsonProcessingException wrong) {
            throw unusable(file.toString(), Json.problem(wrong), wrong);
        } catch (IllegalArgumentException | NoSuchElementException | UnsupportedOperationException wrong) {
            throw unusable(file.toString(), wrong.getMessage(), wrong);
        }
    }

    static SavedRun ofJmh(String source, JsonNode json) {
        return new SavedRun(source, JmhJson.setup(json), JmhJson.measurements(json), Optional.empty(), json);
    }

    private static Results results(Path file, JsonNode json) throws IOException {
        JsonNode format = json.path("formatVersion");
        if (format.isMissingNode()) {
            throw new IllegalArgumentException("it has no measurements");
        }
        if (!format.isInt() || format.asInt() < 1 || format.asInt() > Results.FORMAT_VERSION) {
            throw new IOException(file + " has formatVersion " + format + ", and this release reads 1 to "
                    + Results.FORMAT_VERSION + "; open it with the release that wrote it, or a later one");
        }
        for (String part : List.of("points", "flights", "checks", "timeline")) {
            json.path("scaling").path(part).forEach(row -> checkFigures("scaling." + part, row));
        }
        json.path("outlook").findParents("chunksPerSecond").forEach(row -> checkFigures("outlook", row));
        return Json.MAPPER.treeToValue(format.asInt() == 1 ? Migration.fromFormat1(json) : json, Results.class);
    }

    /** Jackson writes, and reads, a number that is not finite as a string. */
    private static void checkFigures(String owner, JsonNode row) {
        row.valueStream()
                .filter(value -> value.isNumber() || value.asText().matches("NaN|-?Infinity"))
                .forEach(value -> Measurement.checked(owner, value.asDouble()));
    }

    public Optional<CompressionTable> compressions() {
        return tuning.map(CompressionTable::of).or(() -> CompressionTable.ofCounters(measurements));
    }

    public Page page() throws IOException {
        try {
            return tuning.map(TunePage::of)
                    .orElseGet(() -> BenchmarksPage.of(source, measurements, JmhJson.unlike(raw), setup, raw));
        } catch (RuntimeException partMissing) {
            throw unusable(source, "a part is missing: " + partMissing.getMessage(), partMissing);
        }
    }

    private static IOException unusable(String file, @Nullable String problem, Exception cause) {
        return new IOException(file + " is neither a whole results.json nor JMH's JSON: " + problem, cause);
    }
}
