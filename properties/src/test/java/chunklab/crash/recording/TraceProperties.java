package chunklab.crash.recording;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import chunklab.generators.Picks;
import chunklab.sim.DiskView;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.RandomDistribution;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.condition.OS;

/** Lines as strace 6.1 prints them, which need no strace. Text in backticks is put in hexadecimal, with @ for the world. */
class TraceProperties {
    private static final String OPEN = """
            1 openat(AT_FDCWD<`@`>, "`f`", O_RDWR|O_CREAT|O_CLOEXEC, 0666) = 3<`@/f`>
            1 openat(AT_FDCWD<`@`>, "`.`", O_RDONLY|O_DIRECTORY) = 9<`@`>
            1 fsync(9<`@`>) = 0
            1 clone3({flags=CLONE_VM|CLONE_FS|CLONE_FILES|CLONE_THREAD} => {parent_tid=[2]}, 88) = 2
            """;

    /** Leaves "aBcdefg" and two zeros. */
    private static final String AWKWARD = OPEN + """
            1 write(3<`@/f`>, "`abXX`", 4 <unfinished ...>
            2 write(3<`@/f`>, "`no`", 2) = -1 ENOSPC (No space left on device)
            1 <... write resumed>)              = 2
            1 write(3<`@/f`>, "`no`", 2) = ? ERESTARTSYS (To be restarted if SA_RESTART is set)
            1 --- SIGINT {si_signo=SIGINT, si_code=SI_KERNEL} ---
            1 vfork( <unfinished ...>
            7 dup2(3<`@/f`>, 1<`pipe:[1]`>) = 1<`@/f`>
            7 execve(0x1, 0x2, 0x3 <unfinished ...>
            2 pwrite64(3<`@/f`>, "`B`", 1, 1) = 1
            1 <... vfork resumed>) = 7
            7 <... execve resumed>) = 0
            7 read(0x3, 0x7ffc, 0x10) = 0x10
            7 writev(1<`@/f`>, [{iov_base="`c`", iov_len=1}, {iov_base="", iov_len=0}, {iov_base="`dX`", iov_len=2}], 3) = 2
            7 +++ exited with 0 +++
            2 fcntl(3<`@/f`>, F_DUPFD_CLOEXEC, 0) = 4<`@/f`>
            1 close(3<`@/f`> <unfinished ...>
            2 openat(AT_FDCWD<`@`>, "`f`", O_WRONLY|O_APPEND) = 3<`@/f`>
            1 <... close resumed>) = 0
            1 write(4<`@/f`>, "`e`", 1) = 1
            1 pwritev2(3<`@/f`>, [{iov_base="`f`", iov_len=1}], 1, 0, RWF_DSYNC) = 1
            1 openat(AT_FDCWD<`@`>, "`.`", O_RDWR|O_TMPFILE, 0600) = 5<`@/#12`>(deleted)
            1 write(5<`@/#12`>(deleted), "`Xg`", 2) = 2
            1 sendfile(3<`@/f`>, 5<`@/#12`>(deleted), [1] => [2], 1) = 1
            1 linkat(AT_FDCWD<`@`>, "`/proc/self/fd/5`", AT_FDCWD<`@`>, "`g`", AT_SYMLINK_FOLLOW) = 0
            1 renameat2(AT_FDCWD<`@`>, "`f`", AT_FDCWD<`@`>, "`g`", RENAME_EXCHANGE) = 0
            1 rename("`g`", "`f`") = 0
            1 fallocate(4<`@/f`>, 0, 0, 12) = 0
            1 ftruncate(4<`@/f`>, 9) = 0
            1 mmap(NULL, 9, PROT_READ, MAP_SHARED, 4<`@/f`>, 0) = 0x7f00
            1 close_range(3, 4294967295, 0) = 0
            2 +++ exited with 0 +++
            1 +++ killed by SIGINT +++
            """;

    private Path world;
    private Path file;

    @BeforeProperty
    void createTheWorld() throws IOException {
        Assumptions.assumeFalse(OS.WINDOWS.isCurrentOs(), "the paths are Linux's");
        world = Files.createTempDirectory("trace").toRealPath();
        file = world.resolve("f");
    }

    @AfterProperty
    void deleteIt() throws IOException {
        if (world != null) {
            Files.deleteIfExists(file);
            Files.delete(world);
        }
    }

    @Example
    void offsetsAreFollowedThroughThreadsForksAndShortAndFailedCalls() throws IOException {
        assertThat(replay(hex(AWKWARD), "aBcdefg\0\0", disk -> disk.disk().visible()))
                .isEqualTo("aBcdefg\0\0");
    }

    @Example
    void aSyncCoversOnlyWhatWasWrittenBeforeItBegan() throws IOException {
        String trace = OPEN + """
                1 write(3<`@/f`>, "`before`", 6) = 6
                2 fdatasync(3<`@/f`> <unfinished ...>
                1 write(3<`@/f`>, "`during`", 6) = 6
                2 <... fdatasync resumed>) = 0
                """;
        assertThat(replay(hex(trace), "beforeduring", disk -> disk.disk().durable()))
                .isEqualTo("before");
    }

    @Example
    void aSyncThatSucceedsAfterOneThatFailedProvesNothing() throws IOException {
        String trace = OPEN + """
                1 write(3<`@/f`>, "`ab`", 2) = 2
                1 fsync(3<`@/f`>) = -1 EIO (Input/output error)
                1 fsync(3<`@/f`>) = 0
                """;
        assertThat(replay(hex(trace), "ab", disk -> disk.disk().durable())).isEqualTo("\0\0");
    }

    @Example
    void theRealDiskSettlesAWriteThatTheProgramDiedIn() throws IOException {
        String trace = hex(OPEN + "2 write(3<`@/f`>, \"`ab`\", 2 <unfinished ...>\n2 +++ killed by SIGKILL +++\n");
        for (String left : List.of("", "ab")) {
            assertThat(replay(trace, left, disk -> disk.disk().visible())).isEqualTo(left);
        }
        assertThatThrownBy(() -> replay(trace, "a", disk -> disk.disk().visible()))
                .hasMessageContaining("does not give the bytes");
    }

    @Example
    void whatTheRecordingCannotShowIsRefusedByName() {
        for (List<String> example : List.of(
                List.of("1 mmap(NULL, 9, PROT_READ|PROT_WRITE, MAP_SHARED, 3<`@/f`>, 0) = 0x7f00", "mmap"),
                List.of("1 copy_file_range(8<`/elsewhere`>, NULL, 3<`@/f`>, NULL, 9, 0) = 9", "copy_file_range"),
                List.of("1 rename(\"`/elsewhere`\", \"`f`\") = 0", "not noted"),
                List.of("1 write(8<`@/f`>, \"`a`\", 1) = 1", "opened outside"),
                List.of("1 write(3<`@/f`>, \"`a`\"..., 999999999) = 999999999", "128 MiB"),
                List.of("1 ftruncate(3<`@/f`>, 99999999999) = 0", "1 GiB"),
                List.of("1 io_submit(0x1, 1, []) = 1", "io_submit"),
                List.of("1 <... write resumed>) = 1", "line 5"))) {
            assertThatThrownBy(() -> replay(
                            hex(OPEN + example.get(0) + "\n"),
                            "",
                            disk -> disk.disk().visible()))
                    .isInstanceOf(NoVerdict.class)
                    .hasMessageContaining(example.get(1));
        }
    }

    enum Harm {
        REMOVE,
        REPEAT,
        SWAP,
        MANGLE
    }

    /** {@code other} picks the second line, or the token to mangle. */
    record Edit(Harm harm, int line, int other, int replacement) {}

    @Provide
    Arbitrary<List<Edit>> edits() {
        Arbitrary<Harm> harms =
                Arbitraries.of(Harm.REMOVE, Harm.REPEAT, Harm.SWAP, Harm.MANGLE, Harm.MANGLE, Harm.MANGLE);
        return Combinators.combine(harms, Picks.any(), Picks.any(), Picks.any())
                .as(Edit::new)
                .list()
                .ofMinSize(1)
                .ofMaxSize(3)
                .withSizeDistribution(RandomDistribution.uniform());
    }

    @Provide
    Arbitrary<Optional<Integer>> cuts() {
        return Picks.any().optional(0.1);
    }

    @Property(tries = 600)
    void aMangledRecordingGivesTheRealBytesOrNoVerdict(
            @ForAll("edits") List<Edit> edits, @ForAll("cuts") Optional<Integer> cut) throws IOException {
        List<String> lines = new ArrayList<>(hex(AWKWARD).lines().toList());
        for (Edit edit : edits) {
            int at = edit.line() % lines.size();
            switch (edit.harm()) {
                case REMOVE -> lines.remove(at);
                case REPEAT -> lines.add(edit.other() % lines.size(), lines.get(at));
                case SWAP -> Collections.swap(lines, at, edit.other() % lines.size());
                case MANGLE -> lines.set(at, mangled(lines.get(at), edit));
            }
        }
        String trace = String.join("\n", lines) + "\n";
        try {
            assertThat(replay(
                            cut.map(at -> trace.substring(0, at % trace.length()))
                                    .orElse(trace),
                            "aBcdefg\0\0",
                            disk -> disk.disk().visible()))
                    .isEqualTo("aBcdefg\0\0");
        } catch (NoVerdict refused) {
            assertThat(refused).hasMessageStartingWith("no verdict: ");
        }
    }

    /** One token gives way to another, or to nothing. A string counts as one token, so that most edits are to the rest. */
    private static String mangled(String line, Edit edit) {
        List<String> others = List.of(
                "",
                "",
                "0",
                "-1",
                "-9",
                "2147483647",
                "9223372036854775807",
                "99999999999999999999",
                "0xffffffffffffffff",
                "?",
                ",",
                "(",
                ")",
                "[",
                "}",
                "\"",
                "$",
                "\\",
                "\\x0",
                "\\x00",
                "\\x2e\\x2e",
                "\\x2f",
                "NULL",
                "\n",
                "\u00ff");
        List<MatchResult> tokens =
                Pattern.compile("(\\\\x..)+|\\w+|.").matcher(line).results().toList();
        if (tokens.isEmpty()) {
            return line;
        }
        MatchResult token = tokens.get(edit.other() % tokens.size());
        return line.substring(0, token.start())
                + others.get(edit.replacement() % others.size())
                + line.substring(token.end());
    }

    private String hex(String trace) {
        return Pattern.compile("`(.*?)`")
                .matcher(trace)
                .replaceAll(text -> Matcher.quoteReplacement(HexFormat.of()
                        .withPrefix("\\x")
                        .formatHex(text.group(1).replace("@", world.toString()).getBytes(UTF_8))));
    }

    /** Reads the trace as that of a program that left these bytes, and returns the file as one view of the replay has it. */
    private String replay(String trace, String left, Function<Playback, DiskView> view) throws IOException {
        Files.deleteIfExists(file);
        try (Recording recording = Recording.begin(world, path -> true)) {
            recording.record(new ByteArrayInputStream(trace.getBytes(ISO_8859_1)));
            Files.writeString(file, left);
            PathHistory history = recording.historyOf(file, name -> false);
            history.check(file);
            Playback playback = history.play();
            for (Change change : history.changes()) {
                playback.apply(change);
            }
            return new String(
                    view.apply(playback).contentsOf(file).orElseThrow().read(0, 99), UTF_8);
        }
    }
}
