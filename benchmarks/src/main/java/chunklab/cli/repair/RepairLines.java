package chunklab.cli.repair;

import chunklab.cli.findings.FileWording;
import chunklab.cli.findings.Lines;
import chunklab.reports.text.Numbers;
import chunklab.worlds.repair.RepairOptions;
import chunklab.worlds.repair.RepairReport;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A repair's result for a terminal: what it did, what it left, and one line that sums up both. */
public final class RepairLines {
    private RepairLines() {}

    public static Stream<String> of(RepairReport report, RepairOptions options) {
        RepairJson result = RepairJson.of(report, options);
        RepairWording wording = new RepairWording(report, options);
        List<String> mended = new ArrayList<>();
        result.rewritten().forEach(file -> mended.add(describe(file)));
        result.restoredFiles().forEach(file -> mended.add(describe(file)));
        return Stream.of(
                        Stream.of("Worlds: " + String.join(", ", result.worlds())),
                        few("Backup", result.backups(), pair -> pair.from() + " proves to be " + pair.dimension()),
                        Lines.few("Warning", result.notes()),
                        Lines.few(result.dryRun() ? "Would mend" : "Mended", mended),
                        few("Failed", result.failed(), file -> file.file() + ": " + file.problem()),
                        wording.damage().lines("Damaged").stream(),
                        FileWording.lines(result.damagedFiles()).stream(),
                        few(
                                "Gone",
                                result.lost(),
                                file -> file.file() + ": " + countOf(List.of(file)) + " lost with the header"
                                        + (file.exact()
                                                ? ""
                                                : " (estimated from destroyed sectors and holes in the terrain)")),
                        result.lost().stream().limit(1).map(any -> "Next: " + wording.nextForLoss()),
                        few("Unknown", result.unknown(), RepairLines::describe),
                        Stream.of(summary(result, options)
                                + (result.unknown().isEmpty()
                                        ? ""
                                        : " Not all is known of "
                                                + Numbers.count(result.unknown().size(), "file") + ".")))
                .flatMap(lines -> lines);
    }

    private static <T> Stream<String> few(String title, List<T> rows, Function<T, String> line) {
        return Lines.few(title, rows.stream().map(line).toList());
    }

    private static String describe(RepairJson.Rewritten file) {
        List<String> parts = new ArrayList<>();
        if (file.repaired() > 0) {
            String share = file.fromBackup() == file.repaired() ? "" : ", " + Numbers.count(file.fromBackup());
            parts.add(Numbers.count(file.repaired(), "chunk") + " back"
                    + (file.fromBackup() > 0 ? share + " from the backup" : ""));
        }
        if (file.mayBeOlder() > file.fromBackup()) {
            parts.add(Numbers.count(file.mayBeOlder() - file.fromBackup())
                    + " from the file may be older than what was lost");
        }
        if (file.duplicateEntities() > 0) {
            parts.add("entities left out since they exist elsewhere: " + Numbers.count(file.duplicateEntities()));
        }
        if (file.dropped() > 0) {
            parts.add(Numbers.count(file.dropped(), "chunk") + " dropped");
        }
        if (file.clearedEntries() > 0) {
            parts.add(Numbers.count(file.clearedEntries(), "slot") + " cleared of garbage");
        }
        if (parts.isEmpty() && file.unknownSlots() == 0) {
            parts.add("its empty slots now count as never generated");
        }
        parts.add(keptAs(file.keptAs()));
        return file.file() + ": " + String.join("; ", parts);
    }

    private static String describe(RepairJson.RestoredFile file) {
        String from = switch (file.from()) {
            case "backup" -> "restored from the backup";
            case "file" -> "its transfer in text mode is undone";
            default -> "restored from its _old copy";
        };
        return file.file() + ": " + from + "; " + keptAs(file.keptAs());
    }

    private static String describe(RepairJson.Unknown file) {
        List<String> parts = new ArrayList<>();
        if (file.slots() > 0) {
            parts.add("which of " + Numbers.count(file.slots(), "empty slot")
                    + " had a chunk before the header was lost");
        }
        if (file.unlisted() > 0) {
            parts.add("whether " + Numbers.count(file.unlisted(), "unlisted chunk") + " went on purpose");
        }
        if (file.entities() > 0) {
            parts.add("whether any of the entities that came back (" + Numbers.count(file.entities()) + ") had died");
        }
        return file.file() + ": " + String.join("; ", parts);
    }

    private static String keptAs(@Nullable String copy) {
        return copy == null ? "the file was missing" : "the old file is kept as " + copy;
    }

    private static String countOf(List<RepairJson.Lost> lost) {
        return (lost.stream().allMatch(RepairJson.Lost::exact) ? "" : "about ")
                + Numbers.count(lost.stream().mapToLong(RepairJson.Lost::chunks).sum(), "chunk");
    }

    private static String summary(RepairJson result, RepairOptions options) {
        String files = Numbers.count(result.files(), "region file");
        int damaged = result.damaged().size() + result.damagedFiles().size();
        boolean changed =
                !result.rewritten().isEmpty() || !result.restoredFiles().isEmpty();
        if (!changed
                && damaged == 0
                && result.lost().isEmpty()
                && result.failed().isEmpty()) {
            return (options.area().isEmpty() ? "Nothing to repair in " : "Nothing changes in ") + files + ".";
        }
        long older = result.rewritten().stream()
                .mapToLong(RepairJson.Rewritten::mayBeOlder)
                .sum();
        return (result.dryRun() ? "Would repair " : "Repaired ")
                + Numbers.count(result.repaired().size(), "chunk")
                + (older > 0 && options.area().isEmpty() ? " (" + Numbers.count(older) + " may be older)" : "")
                + (result.dryRun() ? " and drop " : " and dropped ")
                + Numbers.count(result.dropped().size()) + ", in "
                + Numbers.count(result.rewritten().size()) + " of " + files
                + (result.restoredFiles().isEmpty()
                        ? ""
                        : ", and " + Numbers.count(result.restoredFiles().size(), "other file"))
                + ". Still damaged: " + Numbers.count(damaged) + "."
                + (result.lost().isEmpty() ? "" : " Gone: " + countOf(result.lost()) + ".");
    }
}
