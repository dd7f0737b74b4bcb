package chunklab.reports.saved;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import chunklab.reports.json.Json;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Several files of JMH's JSON as one run. */
final class JmhFiles {
    /** A parameter that tells results apart. It has a space, so that no benchmark can have it. */
    static final String FROM = "JMH file";

    private JmhFiles() {}

    /** A result that several files have is not pooled, since they may be of different code. Each is shown by its file. */
    static SavedRun merged(List<SavedRun> runs) throws IOException {
        Set<List<JsonNode>> seen = new HashSet<>();
        Set<JsonNode> repeated = runs.stream()
                .flatMap(run -> run.raw().valueStream())
                .filter(result -> !seen.add(Stream.of("benchmark", "params", "mode", "threads")
                        .map(result::path)
                        .toList()))
                .map(result -> result.path("benchmark"))
                .collect(toSet());
        ArrayNode all = Json.MAPPER.createArrayNode();
        for (SavedRun run : runs) {
            if (run.tuning().isPresent()) {
                throw new IOException(run.source()
                        + " is from tune, and makes a page by itself; to compare two runs, give one as --baseline");
            }
            for (JsonNode result : run.raw().<JsonNode>deepCopy()) {
                if (repeated.contains(result.path("benchmark"))) {
                    result.withObjectProperty("params").put(FROM, run.source());
                }
                all.add(result);
            }
        }
        return SavedRun.ofJmh(runs.stream().map(SavedRun::source).collect(joining(", ")), all);
    }
}
