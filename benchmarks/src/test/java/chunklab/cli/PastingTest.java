package chunklab.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import chunklab.reports.text.Shell;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** What is printed to be pasted. PowerShell's rules are those of its about_Parsing and about_Quoting_Rules. */
class PastingTest {
    /** An unquoted word with one dash, and then a dot or a colon, which PowerShell makes two words of. */
    static final Pattern CUT_BY_POWERSHELL = Pattern.compile("(?<=\\s)-[A-Za-z][\\w=]*[.:]\\S");

    private static final List<String> AWKWARD = List.of(
            "-Da.b=c",
            "-XX:+Flag",
            "a,b@c",
            "@args.txt",
            "New World",
            "Eve's world",
            "$(echo hi) `echo hi` $HOME!",
            "Eve's $HOME",
            "a\"b",
            "“a” ’b’",
            "C:\\New World\\region",
            "\\\\host\\share\\",
            "~",
            "*;#&|<>(){}",
            "a\nb",
            "");

    @Test
    void aWordIsQuotedAsPowerShellNeeds() {
        assertThat(Stream.of("--from", "-jar", "-Xmx2g", "/srv/r.0.-1.mca", "4:62"))
                .allMatch(word -> Shell.word(word, true).equals(word));
        assertThat(AWKWARD.stream().limit(11).map(word -> Shell.word(word, true)))
                .containsExactly(
                        "\"-Da.b=c\"",
                        "\"-XX:+Flag\"",
                        "\"a,b@c\"",
                        "\"@args.txt\"",
                        "\"New World\"",
                        "\"Eve's world\"",
                        "'$(echo hi) `echo hi` $HOME!'",
                        "'Eve''s $HOME'",
                        "'a\"b'",
                        "'“a” ’’b’’'",
                        "\"C:\\New World\\region\"");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void shReadsEveryWordBackAsItWas() throws IOException {
        Process sh = new ProcessBuilder("sh").redirectErrorStream(true).start();
        try (OutputStream in = sh.getOutputStream()) {
            in.write(("printf '[%s]' " + Shell.line(AWKWARD)).getBytes(UTF_8));
        }
        assertThat(new String(sh.getInputStream().readAllBytes(), UTF_8))
                .isEqualTo("[" + String.join("][", AWKWARD) + "]");
    }

    @Test
    void theManualsCommandsHoldNothingThatPowerShellReadsDifferently() throws IOException {
        Path root = Path.of(System.getProperty("chunklab.root"));
        try (Stream<Path> docs = Files.list(root.resolve("docs"))) {
            StringBuilder manual = new StringBuilder(Files.readString(root.resolve("README.md")));
            for (Path page :
                    docs.filter(file -> file.toString().endsWith(".md")).toList()) {
                manual.append(Files.readString(page).split("## Current figures", 2)[0]);
            }
            assertThat(manual.toString().lines().filter(line -> line.matches(" {4}(java|\\S*mvn\\S*) .*")))
                    .hasSizeGreaterThan(20)
                    .allSatisfy(line -> assertThat(line.replaceAll("\"[^\"]*\"| # .*", "QUOTED"))
                            .doesNotContainPattern(CUT_BY_POWERSHELL)
                            .doesNotContainPattern("\\\\$| [@<]|&&|\\S[;|]"));
        }
    }
}
