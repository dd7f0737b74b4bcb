package chunklab.tune.model;

import chunklab.grid.ChunkPos;
import chunklab.pyramid.ChunkStatus;
import chunklab.pyramid.Pyramids;
import chunklab.reports.json.Json;
import chunklab.sim.Fingerprint;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What each step costs, by its name in lower case.
 *
 * @param calibrated whether it was measured on the user's own server
 */
public record CostProfile(int formatVersion, String source, boolean calibrated, Map<String, Cost> steps) {
    static final int FORMAT_VERSION = 1;

    private static final double MAX_MS = 60_000;
    private static final ObjectMapper MAPPER = new ObjectMapper()
            .enable(
                    DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES,
                    DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .enable(
                    DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES,
                    DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
            .enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION);

    /**
     * Milliseconds of processor time for one chunk.
     *
     * @param cv how much chunks differ: the standard deviation over the mean
     * @param lowMs with {@code highMs}, the range in which the true mean is thought to lie
     */
    public record Cost(double meanMs, double cv, double lowMs, double highMs) {
        public Cost {
            if (!(0 <= lowMs && lowMs <= meanMs && meanMs <= highMs && highMs <= MAX_MS && cv >= 0 && cv <= 100)) {
                throw new IllegalArgumentException(
                        "needs 0 <= lowMs <= meanMs <= highMs <= 60000, and a cv from 0 to 100");
            }
        }
    }

    public CostProfile {
        if (formatVersion != FORMAT_VERSION) {
            throw new IllegalArgumentException(
                    "formatVersion is " + formatVersion + ", and this release reads " + FORMAT_VERSION);
        }
        for (Map.Entry<String, Cost> step : steps.entrySet()) {
            if (step.getValue() == null
                    || Arrays.stream(ChunkStatus.values())
                            .skip(1)
                            .noneMatch(status -> key(status).equals(step.getKey()))) {
                throw new IllegalArgumentException("\"" + step.getKey() + "\" is not a step with a cost");
            }
        }
    }

    public static CostProfile builtIn() {
        return shipped("built-in-costs.json");
    }

    /** The only land whose steps have been timed by themselves. It has hardly any features. */
    static CostProfile ocean() {
        return shipped("ocean-costs.json");
    }

    private static CostProfile shipped(String name) {
        try (InputStream in = CostProfile.class.getResourceAsStream(name)) {
            return MAPPER.readValue(in, CostProfile.class);
        } catch (IOException unreadable) {
            throw new UncheckedIOException(unreadable);
        }
    }

    public static CostProfile read(Path file) throws IOException {
        if (Files.isDirectory(file)) {
            throw new IOException(file + " is a folder, and not a cost profile");
        }
        try (InputStream in = Files.newInputStream(file)) {
            return Optional.ofNullable(MAPPER.readValue(in, CostProfile.class))
                    .orElseThrow(() -> new IOException(file + " is not a cost profile"));
        } catch (JsonProcessingException wrong) {
            String problem =
                    wrong.getCause() instanceof IllegalArgumentException rule ? rule.getMessage() : Json.problem(wrong);
            String where = wrong instanceof JsonMappingException mapping
                            && !mapping.getPath().isEmpty()
                    ? mapping.getPath().stream()
                            .map(JsonMappingException.Reference::getFieldName)
                            .collect(Collectors.joining("."))
                    : "line "
                            + (wrong.getLocation() == null
                                    ? "?"
                                    : wrong.getLocation().getLineNr());
            throw new IOException(file + " is not a cost profile: " + where + ": " + problem, wrong);
        }
    }

    static String key(ChunkStatus status) {
        return status.name().toLowerCase(Locale.ROOT);
    }

    /** The same profile, with the cost of the chosen steps multiplied. */
    public CostProfile scaled(Predicate<String> chosen, double factor) {
        Map<String, Cost> changed = new LinkedHashMap<>(steps);
        changed.replaceAll((name, cost) -> chosen.test(name)
                ? new Cost(factor * cost.meanMs, cost.cv, factor * cost.lowMs, factor * cost.highMs)
                : cost);
        return new CostProfile(formatVersion, source, calibrated, changed);
    }

    CostProfile scaled(List<ChunkStatus> chosen, double factor) {
        List<String> keys = chosen.stream().flatMap(this::keysOf).toList();
        return scaled(keys::contains, factor);
    }

    /** Throws IllegalArgumentException if a step of these pyramids has no cost, or if they all cost nothing. */
    public double meanMillisPerChunk(Pyramids pyramids) {
        double sum = pyramids.generation().statuses().stream()
                .mapToDouble(this::meanMillis)
                .sum();
        if (sum < 0.001) {
            throw new IllegalArgumentException("the cost profile's steps take no time at all");
        }
        return sum;
    }

    /** Lognormal. It depends on the chunk and the seed alone, so every scheduler and pool size gets the same work. */
    long nanos(ChunkPos chunk, ChunkStatus status, long seed) {
        Random random = new Random(Fingerprint.mix(
                Fingerprint.mix(seed, chunk.key()), status.name().hashCode()));
        double millis = 0;
        for (Cost cost : partsOf(status)) {
            double variance = Math.log1p(cost.cv() * cost.cv());
            millis += cost.meanMs() * Math.exp(Math.sqrt(variance) * random.nextGaussian() - variance / 2);
        }
        return (long) (millis * 1e6);
    }

    double meanMillis(ChunkStatus status) {
        return partsOf(status).stream().mapToDouble(Cost::meanMs).sum();
    }

    /** Whether it is 26.3's terrain, and has no cost but those of the three steps that it replaced. */
    boolean isSumOfParts(ChunkStatus status) {
        return status == ChunkStatus.TERRAIN && !steps.containsKey(key(status));
    }

    List<Cost> partsOf(ChunkStatus status) {
        return keysOf(status)
                .map(key -> Optional.ofNullable(steps.get(key))
                        .orElseThrow(() -> new IllegalArgumentException(
                                "the cost profile has no \"" + key + "\"; is it for another --game?")))
                .toList();
    }

    private Stream<String> keysOf(ChunkStatus status) {
        return isSumOfParts(status)
                ? Stream.of(ChunkStatus.NOISE, ChunkStatus.SURFACE, ChunkStatus.CARVERS)
                        .map(CostProfile::key)
                : status == ChunkStatus.EMPTY ? Stream.of() : Stream.of(key(status));
    }
}
