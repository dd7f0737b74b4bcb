package chunklab.reports.saved;

import chunklab.reports.jmh.BenchmarksPage;
import chunklab.reports.json.Json;
import chunklab.reports.page.Page;
import chunklab.reports.records.Results;
import chunklab.reports.stats.Measurement;
import chunklab.reports.tune.TunePage;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A run as read from {@code results.json}, or from plain JMH JSON.
 *
 * @param tuning empty for JMH JSON
 * @param raw the file's contents, for the page to offer
 */
public record SavedRun(
        Path file, Map<String, String> setup, List<Measurement> measurements, Optional<Results> tuning, JsonNode raw) {
    private static final long LARGEST_BYTES = 64 << 20;

    public SavedRun {
        measurements.forEach(Measurement::checkTimings);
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
                return new SavedRun(file, JmhJson.setup(json), JmhJson.measurements(json), Optional.empty(), json);
            }
            Results results = results(file, json);
            return new SavedRun(file, results.setup(), results.measurements(), Optional.of(results), json);
        } catch (JsonProcessingException wrong) {
            throw unusable(file, Json.problem(wrong), wrong);
        } catch (IllegalArgumentException | NoSuchElementException | UnsupportedOperationException wrong) {
            throw unusable(file, wrong.getMessage(), wrong);
        }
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

    public Page page() throws IOException {
        try {
            return tuning.map(TunePage::of)
                    .orElseGet(() -> BenchmarksPage.of(String.valueOf(file.getFileName()), measurements, setup, raw));
        } catch (RuntimeException partMissing) {
            throw unusable(file, "a part is missing: " + partMissing.getMessage(), partMissing);
        }
    }

    /** The page, with what has changed since another run on top. */
    public Page page(SavedRun baseline) throws IOException {
        // Drawing the baseline's own page is what finds a part that is missing from it.
        baseline.page();
        return new Comparison(baseline, this).addTo(page());
    }

    private static IOException unusable(Path file, @Nullable String problem, Exception cause) {
        return new IOException(file + " is neither a whole results.json nor JMH's JSON: " + problem, cause);
    }
}
