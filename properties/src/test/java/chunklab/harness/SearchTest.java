package chunklab.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import chunklab.reports.invariants.Effort;
import chunklab.reports.invariants.Invariant;
import chunklab.reports.json.Json;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Collectors;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SearchTest {
    /** Run only by the test below. */
    static class Planted {
        enum Never {
            A_NUMBER_PAST_ITS_RANGE
        }

        @Property(tries = 1000)
        void numbersAreSmall(@ForAll @IntRange(max = 1_000_000) int number) {
            assertThat(number).isLessThan(1000);
        }

        @Property(tries = 30)
        @Reaches(Never.class)
        void itNeverGetsThere(@ForAll @IntRange(max = 1_000_000) int number) {
            Tried.reach(Never.A_NUMBER_PAST_ITS_RANGE, number < 0);
        }

        @Property
        void itHasTwoCases(@ForAll boolean unused) {}

        @Example
        @Seeded
        void itCountsForItself() {
            Tried.count(SeedHook.seed(), Tried.CRASH_STATE);
        }

        @Example
        void itTakesNoSeed() {
            throw new AssertionError();
        }
    }

    @Test
    void aRoundCountsWhatItsSeedDrewAndGivesEachFailureShrunkWithItsCommand(@TempDir Path folder) throws Exception {
        Rounds rounds = new Rounds(
                folder, ".*SearchTest.Planted", new PrintStream(OutputStream.nullOutputStream(), true, UTF_8));
        rounds.run(77, Instant.MAX);
        Map<String, Invariant> checks = Json.read(folder.resolve("77.json"), Round.Progress.class).finished().stream()
                .collect(Collectors.toMap(Invariant::sentence, check -> check));
        Invariant small = checks.get("Numbers are small.");
        Invariant missed = checks.get("It never gets there.");

        assertThat(checks).hasSize(4);
        assertThat(rounds.replays).containsExactlyInAnyOrder(small.rerun(), missed.rerun());
        assertThat(small.rerun())
                .startsWith("./mvnw -q \"-Dcheck=SearchTest?Planted#numbersAreSmall\" \"-Dchunklab.seed=77\"");
        assertThat(small.why().lines().map(String::strip)).contains("1000");
        assertThat(missed.effort().reached()).containsValue(0L);
        assertThat(checks.get("It has two cases.").effort())
                .isEqualTo(new Effort(Map.of(Tried.CASE, 2L), null, Map.of()));
        assertThat(rounds.counts)
                .isEqualTo(Map.of(
                        Tried.CRASH_STATE,
                        77L,
                        Tried.CASE,
                        small.effort().plus(missed.effort()).counts().get(Tried.CASE)));
    }

    @ParameterizedTest
    @CsvSource({"seed, random", "seed, ''", "seed, 1.5", "seed, 9223372036854775808", "tries, 0", "tries, many"})
    void aSeedOrANumberOfTriesThatCannotBeUsedIsRefusedByName(String flag, String value) {
        Properties given = new Properties();
        given.setProperty("chunklab." + flag, value);
        assertThatThrownBy(() -> Flags.of(given))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("-Dchunklab." + flag + "=" + value);
    }
}
