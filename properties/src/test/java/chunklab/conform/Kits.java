package chunklab.conform;

import chunklab.reports.records.ConformanceReport;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;

/** Runs the kit for a test. Its replay lines are bare options. */
record Kits(Path keepIn, long seed, int tries, Duration timeout, KnownFailures known) {
    /** No slow machine may make a hang of a test that is not about hangs. */
    static Kits in(Path keepIn) {
        return new Kits(keepIn, KitOptions.SEED, 1, Duration.ofMinutes(2), KnownFailures.NONE);
    }

    Kits with(long otherSeed, int otherTries) {
        return new Kits(keepIn, otherSeed, otherTries, timeout, known);
    }

    Kits waiting(Duration otherTimeout) {
        return new Kits(keepIn, seed, tries, otherTimeout, known);
    }

    Kits accepting(String... failures) {
        return new Kits(keepIn, seed, tries, timeout, new KnownFailures(List.of(failures)));
    }

    ConformanceReport run(Supplier<RegionStore<?>> store, String... only) throws IOException {
        return run(Conformance.inThisJvm(store, List.of(), options(only), words -> String.join(" ", words)));
    }

    ConformanceReport run(List<String> command, String... only) throws IOException {
        return run(Conformance.ofProcess(command, options(only), words -> String.join(" ", words)));
    }

    KitOptions options(String... only) {
        return new KitOptions(List.of(only), known, seed, tries, timeout, keepIn);
    }

    private static ConformanceReport run(Conformance kit) throws IOException {
        try (kit) {
            return kit.run((phase, done, total) -> {});
        }
    }
}
