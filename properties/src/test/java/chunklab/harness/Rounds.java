package chunklab.harness;

import chunklab.reports.invariants.Invariant;
import chunklab.reports.json.Json;
import chunklab.reports.text.Numbers;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;

/**
 * The seeds that a {@link Search} has tried, and what they found. Each seed gets a JVM of its own, as it
 * does when it is replayed, so a check that hangs or exhausts the heap is a finding like any other.
 */
final class Rounds {
    private static final Duration HUNG_AFTER = Duration.ofMinutes(10);

    private final Path folder;
    private final String classes;
    private final PrintStream out;
    private final Flags flags = Flags.of(System.getProperties());

    // Guarded by this.
    final Map<String, Long> counts = new TreeMap<>();
    final List<String> replays = new ArrayList<>();
    private final Set<String> told = new HashSet<>();
    private int seeds;

    Rounds(Path folder, String classes, PrintStream out) {
        this.folder = folder;
        this.classes = classes;
        this.out = out;
    }

    /** The check that is running at the end is dropped, and counts for nothing. */
    void run(long seed, Instant end) throws IOException, InterruptedException {
        Path file = folder.resolve(seed + ".json");
        Path log = folder.resolve(seed + ".log");
        Json.write(new Round.Progress("", List.of()), file);
        Process jvm = start(seed, file, log);
        String trouble = "";
        try {
            while (!jvm.waitFor(1, TimeUnit.SECONDS) && Instant.now().isBefore(end) && trouble.isEmpty()) {
                Instant lastSign = Files.getLastModifiedTime(file).toInstant();
                if (lastSign.plus(HUNG_AFTER).isBefore(Instant.now())) {
                    trouble = "A check has not ended in " + HUNG_AFTER.toMinutes() + " minutes";
                }
            }
            if (!jvm.isAlive() && jvm.exitValue() != 0) {
                trouble = "A JVM ended with status " + jvm.exitValue();
            }
        } finally {
            List<ProcessHandle> children = jvm.descendants().toList();
            jvm.destroyForcibly().waitFor();
            children.forEach(ProcessHandle::destroyForcibly);
        }
        Round.Progress progress = Json.read(file, Round.Progress.class);
        if (!trouble.isEmpty() && progress.equals(new Round.Progress("", List.of()))) {
            throw new IOException(trouble + ", before its first check: " + Files.readString(log));
        }
        add(seed, progress, trouble.isEmpty() ? "" : trouble + ". Its output is in " + log);
    }

    private Process start(long seed, Path file, Path log) throws IOException {
        List<String> given = new ArrayList<>(List.of(
                "-ea",
                "-XX:TieredStopAtLevel=4",
                "-Dchunklab.root=" + System.getProperty("chunklab.root"),
                "-Dchunklab.seed=" + seed,
                "-Dchunklab.crashRuns=50000"));
        given.addAll(flags.others());
        return new ProcessBuilder(Jvm.with(given, Round.class.getName(), file, classes))
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
    }

    private synchronized void add(long seed, Round.Progress progress, String trouble) {
        int before = replays.size();
        for (Invariant check : progress.finished()) {
            // A property with few enough cases tries the same ones under every seed.
            if (check.effort().seed() != null) {
                check.effort().counts().forEach((unit, count) -> counts.merge(unit, count, Long::sum));
            }
            if (check.status() == Invariant.Status.FAILS) {
                replays.add(check.rerun());
                if (told.add(check.sentence())) {
                    out.println(InvariantsWriter.story(check));
                }
            }
        }
        if (!trouble.isEmpty()) {
            replays.add(
                    progress.running().isEmpty() ? "./mvnw test \"-Dchunklab.seed=" + seed + "\"" : progress.running());
            out.println("FAILS: " + trouble);
        }
        seeds += progress.finished().isEmpty() ? 0 : 1;
        out.println("Seed " + seed + ": " + Numbers.count(progress.finished().size(), "check") + ", "
                + Numbers.count(replays.size() - before, "failure") + ".");
    }

    synchronized void sumUp() {
        out.println("Searched with " + Numbers.count(seeds, "seed") + ":");
        counts.forEach((unit, count) -> out.println("  " + Numbers.count(count, unit)));
        out.println(
                !replays.isEmpty()
                        ? Numbers.count(replays.size(), "failure") + ". To replay each:"
                        : counts.isEmpty() ? "No check ended in time." : "No check failed.");
        replays.forEach(replay -> out.println("  " + replay));
    }
}
