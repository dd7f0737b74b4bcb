package chunklab.crash.recording;

import static org.assertj.core.api.Assertions.assertThat;

import chunklab.generators.Picks;
import chunklab.sim.DiskView;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.RandomDistribution;
import net.jqwik.api.lifecycle.AfterTry;
import net.jqwik.api.lifecycle.BeforeTry;

class ReplayProperties {
    /** F and G stand for files, D and E for descriptors, and N for a number. */
    private static final List<String> SHELL_LINES = List.of(
            "exec D<>F",
            "exec D>F",
            "exec D>>F",
            "exec D>&E",
            "printf 'line N\\n' >&D",
            "printf 'line N\\n' >&D",
            "(printf 'child N\\n' >&D)",
            "env printf 'program N\\n' >&D",
            "read line <&D",
            "echo N | (read line; echo $line >&D)",
            "echo N | dd of=F bs=1 seek=N conv=notrunc",
            "dd if=F of=G bs=7 oflag=dsync",
            "cat F >&D",
            "cp F G",
            "mv F G",
            "ln F G",
            "rm F",
            "truncate -s N F",
            "fallocate -l 1N F",
            "(cd inner && echo N > a && mv a ../b)",
            "sync F");

    private Path world;

    @BeforeTry
    void createTheWorld() throws IOException {
        world = Files.createTempDirectory("replay");
        Files.writeString(Files.createDirectories(world.resolve("inner")).resolve("a"), "there\nbefore\nthe run\n");
    }

    @AfterTry
    void deleteIt() throws IOException {
        try (Stream<Path> all = Files.walk(world)) {
            all.sorted(Comparator.reverseOrder()).forEach(path -> path.toFile().delete());
        }
    }

    @Provide
    Arbitrary<String> calls() {
        return Combinators.combine(Arbitraries.of(RandomFileCalls.Verb.class), Picks.any(), Picks.any(), Picks.any())
                .as((verb, descriptor, one, other) ->
                        verb + " " + descriptor % 3 + " " + one % 40_000 + " " + other % 40_000)
                .list()
                .ofMaxSize(800)
                .withSizeDistribution(RandomDistribution.uniform())
                .withoutEdgeCases()
                .map(calls -> String.join(" ", calls));
    }

    @Property(tries = 3)
    void aReplayOfThreadsMakingRandomFileCallsEqualsTheRealDisk(
            @ForAll("calls") String first, @ForAll("calls") String second, @ForAll("calls") String third)
            throws IOException {
        replayEqualsTheDisk(Recordings.java(RandomFileCalls.class, world, "OPEN 0 0 0 " + first, second, third));
    }

    @Provide
    Arbitrary<List<String>> scripts() {
        Arbitrary<String> files = Arbitraries.of("a", "b", "inner/a", "link/../b", "link/a");
        Arbitrary<String> descriptors = Arbitraries.of("3", "4", "5");
        return Combinators.combine(Arbitraries.of(SHELL_LINES), files, files, descriptors, descriptors, Picks.any())
                .as((line, file, other, descriptor, second, number) -> line.replace("F", file)
                        .replace("G", other)
                        .replace("D", descriptor)
                        .replace("E", second)
                        .replace("N", String.valueOf(number % 60)))
                .list()
                .ofMaxSize(160)
                .withSizeDistribution(RandomDistribution.uniform())
                .withoutEdgeCases();
    }

    @Property(tries = 6)
    void aReplayOfARandomShellScriptEqualsTheRealDisk(@ForAll("scripts") List<String> lines) throws IOException {
        StringJoiner script = new StringJoiner("\n").add("cd \"$1\"; ln -s inner link; exec 2>/dev/null 3<>a 4>b 5>&3");
        lines.forEach(script::add);
        replayEqualsTheDisk(List.of("/bin/sh", "-c", script.add("echo end >> a").toString(), "sh", world.toString()));
    }

    private void replayEqualsTheDisk(List<String> command) throws IOException {
        try (Recording recording = Recording.begin(world, file -> true)) {
            assertThat(Recordings.run(recording, command).succeeded()).isTrue();
            assertThat(recording.files()).hasSizeGreaterThan(1);
            for (Path file : recording.files().keySet()) {
                PathHistory history = recording.historyOf(file, name -> false);
                Playback playback = history.play();
                for (Change change : history.changes()) {
                    playback.apply(change);
                }
                Optional<? extends DiskView.File> replayed =
                        playback.disk().visible().contentsOf(file);
                assertThat(replayed.map(contents -> contents.read(0, Integer.MAX_VALUE))
                                .orElse(null))
                        .as("%s", file)
                        .isEqualTo(Files.exists(file) ? Files.readAllBytes(file) : null);
            }
        }
    }
}
