package chunklab.crash.recording;

import static org.assertj.core.api.Assertions.assertThat;

import chunklab.sim.DiskView;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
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

    @Property(tries = 3, shrinking = ShrinkingMode.OFF)
    void aReplayOfThreadsMakingRandomFileCallsEqualsTheRealDisk(@ForAll long seed) throws IOException {
        replayEqualsTheDisk(Recordings.java(RandomFileCalls.class, world, seed));
    }

    @Property(tries = 5, shrinking = ShrinkingMode.OFF)
    void aReplayOfARandomShellScriptEqualsTheRealDisk(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        List<String> files = List.of("a", "b", "inner/a", "link/../b", "link/a");
        StringJoiner script = new StringJoiner("\n").add("cd \"$1\"; ln -s inner link; exec 2>/dev/null 3<>a 4>b 5>&3");
        for (int line = 0; line < 80; line++) {
            script.add(SHELL_LINES
                    .get(random.nextInt(SHELL_LINES.size()))
                    .replace("F", files.get(random.nextInt(files.size())))
                    .replace("G", files.get(random.nextInt(files.size())))
                    .replace("D", String.valueOf(3 + random.nextInt(3)))
                    .replace("E", String.valueOf(3 + random.nextInt(3)))
                    .replace("N", String.valueOf(random.nextInt(60))));
        }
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
