package chunklab.harness;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import chunklab.exhibits.Topic;
import chunklab.reports.invariants.Chapter;
import chunklab.reports.invariants.Invariant;
import chunklab.reports.invariants.InvariantsPage;
import chunklab.reports.json.Json;
import chunklab.reports.records.CrashVerdict;
import chunklab.reports.records.Machine;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.platform.launcher.LauncherSession;
import org.junit.platform.launcher.LauncherSessionListener;

/**
 * Writes {@code target/reports/invariants.html} when a JVM's tests end, however they went. A build spreads its tests over
 * several JVMs, so each leaves its results in that build's folder, and the last one to end draws them all.
 */
public final class InvariantsWriter implements LauncherSessionListener {
    private static final String THIS_JVM = UUID.randomUUID().toString();

    record Results(Map<String, Invariant> invariants, List<CrashVerdict> crashes) {}

    /** What a listener or a hook throws later on is only logged, so a flag that cannot be used must stop the run here. */
    @Override
    public void launcherSessionOpened(LauncherSession session) {
        Flags.of(System.getProperties());
    }

    @Override
    public void launcherSessionClosed(LauncherSession session) {
        if (Boolean.getBoolean("chunklab.mutating")
                || System.getProperty("search") != null
                || InvariantsListener.OF_THIS_JVM.isEmpty()) {
            return;
        }
        for (Invariant check : InvariantsListener.OF_THIS_JVM.values()) {
            if (check.status() == Invariant.Status.FAILS) {
                System.out.println(story(check));
            } else if (System.getProperty("check") != null) {
                System.out.println(check.status() + ": " + check.sentence() + " " + check.remark());
            }
        }
        Path target = Path.of(System.getProperty("chunklab.root", "."), "target");
        try {
            write(
                    new Results(InvariantsListener.OF_THIS_JVM, InvariantsListener.CRASHES),
                    target.resolve("results")
                            .resolve(System.getProperty("chunklab.build", THIS_JVM))
                            .resolve(THIS_JVM + ".json"),
                    target.resolve("reports").resolve("invariants.html"));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    static String story(Invariant failure) {
        return "\nFAILS: " + failure.sentence() + " " + failure.remark() + ".\n"
                + failure.why().strip() + "\nTo replay it: " + failure.rerun() + "\n";
    }

    /** Saves the results as {@code file}, and draws the page from all the files beside it. */
    static void write(Results results, Path file, Path page) throws IOException {
        Path folder = Files.createDirectories(file.getParent());
        try (FileChannel lock = FileChannel.open(folder.resolve("lock"), CREATE, WRITE)) {
            lock.lock();
            Json.write(results, file);
            Results all = new Results(new LinkedHashMap<>(), new ArrayList<>());
            try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "*.json")) {
                for (Path other : files) {
                    Results read = Json.read(other, Results.class);
                    all.invariants().putAll(read.invariants());
                    all.crashes().addAll(read.crashes());
                }
            }
            pageOf(all).writeTo(page);
        }
    }

    private static InvariantsPage pageOf(Results results) {
        Map<Topic, List<Invariant>> byTopic = new EnumMap<>(Topic.class);
        results.invariants()
                .forEach((test, invariant) -> byTopic.computeIfAbsent(Topic.of(test), unused -> new ArrayList<>())
                        .add(invariant));
        List<Chapter> chapters = new ArrayList<>();
        byTopic.forEach((topic, members) -> chapters.add(topic.chapter(members, results.crashes())));
        Map<String, String> setup = new LinkedHashMap<>(Machine.describe());
        setup.put(
                "Seed",
                SeedHook.FLAGS.seed() + " (\"-Dchunklab.seed=N\" for another, \"-Dchunklab.tries=N\" for more tries)");
        return new InvariantsPage(chapters, setup);
    }
}
