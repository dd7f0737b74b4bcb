package chunklab.conform;

import static java.nio.charset.StandardCharsets.UTF_8;

import chunklab.Internal;
import chunklab.reports.records.CheckResult;
import chunklab.reports.records.CheckVerdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The failures that a project has accepted for now, as ids or globs. */
@Internal
public record KnownFailures(List<String> entries) {
    public static final KnownFailures NONE = new KnownFailures(List.of());

    private static final int MOST_BYTES = 1 << 20;

    public KnownFailures {
        entries.forEach(KitCheck::requireSome);
    }

    /** One entry a line. From a # on, a line is a comment. */
    public static KnownFailures read(Path file) throws IOException {
        if (Files.isDirectory(file) || Files.size(file) > MOST_BYTES) {
            throw new IllegalArgumentException(file + ": not a list of checks, which is a text file of at most 1 MiB");
        }
        List<String> lines = new String(Files.readAllBytes(file), UTF_8).lines().toList();
        List<String> entries = new ArrayList<>();
        for (int index = 0; index < lines.size(); index++) {
            String entry = lines.get(index).replaceAll("#.*|\uFEFF", "").replaceAll("^\\h+|\\h+$", "");
            if (!entry.isEmpty()) {
                try {
                    KitCheck.requireSome(entry);
                } catch (IllegalArgumentException unknown) {
                    throw new IllegalArgumentException(
                            file + ", line " + (index + 1) + ": " + unknown.getMessage(), unknown);
                }
                entries.add(entry);
            }
        }
        return new KnownFailures(entries);
    }

    boolean covers(String id) {
        return entries.stream().anyMatch(entry -> KitCheck.matches(entry, id));
    }

    /** The entries whose checks have all run, and of which none failed. */
    List<String> outdatedBy(List<CheckResult> results) {
        List<String> cleared = results.stream()
                .filter(result -> result.verdict() == CheckVerdict.PASS || result.verdict() == CheckVerdict.GAP)
                .map(CheckResult::id)
                .toList();
        return entries.stream()
                .distinct()
                .filter(entry ->
                        KitCheck.matching(List.of(entry)).stream().allMatch(check -> cleared.contains(check.id())))
                .toList();
    }
}
