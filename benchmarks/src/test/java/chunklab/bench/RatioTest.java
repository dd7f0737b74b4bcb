package chunklab.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import chunklab.reports.stats.Measurement;
import chunklab.reports.stats.Ratio;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the 95% interval on a ratio is worth, on made-up timings whose true ratio is known. */
class RatioTest {
    private static final double TRUTH = 1.3;
    private static final int TRIALS = 200;
    private static final double QUIET = 0.02;
    private static final List<Weather> WEATHERS = List.of(
            new Weather(QUIET, 0, 0),
            new Weather(QUIET, 0.1, 0),
            new Weather(QUIET, 0, 0.1),
            new Weather(0.1, 0.1, 0.1),
            new Weather(0.2, 0, 0));

    private record Weather(double noise, double stallsOfOne, double stallsOfOther) {}

    private final Random random = new Random(1);

    /** With the chance {@code stalls}, an iteration takes up to ten times as long. Forks differ by half the noise. */
    private Measurement run(double micros, int forks, int iterations, double noise, double stalls) {
        // A ratio uses the timings alone.
        return new Measurement(
                "x",
                Map.of(),
                0,
                0,
                0,
                Stream.generate(() -> {
                            double luck = forks == 1 ? 0 : random.nextGaussian(0, noise / 2);
                            return Stream.generate(() -> micros
                                            * Math.exp(luck + random.nextGaussian(0, noise))
                                            * (random.nextDouble() < stalls ? random.nextDouble(1.2, 10) : 1))
                                    .limit(iterations)
                                    .toList();
                        })
                        .limit(forks)
                        .toList(),
                Map.of(),
                null);
    }

    private static Measurement of(List<List<Double>> forks) {
        return Measurement.of("x", Map.of(), forks, Map.of());
    }

    private static double share(List<Ratio> ratios, Predicate<Ratio> kind) {
        return ratios.stream().filter(kind).count() / (double) ratios.size();
    }

    @ParameterizedTest
    @CsvSource({"1,3,0.8", "1,5,0.95", "1,16,0.95", "2,5,0.6", "3,3,0.9", "5,1,0.95", "8,4,0.95"})
    void theIntervalCoversAbout95PercentWithStallsOnEitherSideAndStillShowsARealChange(
            int forks, int iterations, double leastDetected) {
        List<Ratio> independent = new ArrayList<>();
        List<Ratio> paired = new ArrayList<>();
        for (Weather weather : WEATHERS) {
            for (int trial = 0; trial < TRIALS; trial++) {
                Measurement one = run(100 * TRUTH, forks, iterations, weather.noise, weather.stallsOfOne);
                Measurement other = run(100, forks, iterations, weather.noise, weather.stallsOfOther);
                independent.add(Ratio.independent(one, other));
                paired.add(Ratio.paired(one, other));
            }
            List<Ratio> latest = independent.subList(independent.size() - TRIALS, independent.size());
            assertThat(share(latest, RatioTest::covers)).as("%s", weather).isGreaterThan(0.9);
            if (weather.noise == QUIET) {
                assertThat(share(latest, Ratio::detectablyMore))
                        .as("%s", weather)
                        .isGreaterThan(leastDetected);
            }
        }
        assertThat(share(independent, RatioTest::covers)).isBetween(0.93, 0.985);
        assertThat(share(paired, RatioTest::covers)).isBetween(0.93, 0.985);
    }

    private static boolean covers(Ratio ratio) {
        return ratio.low() <= TRUTH && TRUTH <= ratio.high();
    }

    @Test
    void oneStallAmongEqualTimingsIsNoChangeOnEitherSide() {
        List<Double> stalled = new ArrayList<>(Collections.nCopies(15, 100.1));
        stalled.add(7, 1001.0);
        Measurement one = of(List.of(stalled));
        Measurement steady = of(List.of(Collections.nCopies(16, 100.1)));
        assertThat(one.stalls()).isEqualTo(1);
        assertThat(List.of(Ratio.independent(one, steady), Ratio.independent(steady, one), Ratio.paired(one, steady)))
                .allSatisfy(ratio -> {
                    assertThat(ratio.value()).isCloseTo(1, within(1e-9));
                    assertThat(ratio.detectablyMore() || ratio.detectablyLess()).isFalse();
                });
    }

    @Test
    void aForkThatStalledThroughoutHidesNoChange() {
        Measurement stalled =
                of(List.of(List.of(130.0, 131.0), List.of(900.0, 910.0), List.of(129.0, 130.0), List.of(131.0, 132.0)));
        assertThat(Ratio.independent(stalled, run(100, 4, 2, 0.01, 0)))
                .matches(ratio -> ratio.low() > 1.2 && ratio.high() < 1.4);
    }

    @Test
    void slownessInHalfOfTheTimingsIsTheCodesOwn() {
        List<Double> half = new ArrayList<>(Collections.nCopies(10, 100.0));
        half.addAll(Collections.nCopies(10, 300.0));
        assertThat(Ratio.independent(of(List.of(half)), run(100, 1, 20, 0.01, 0)))
                .matches(Ratio::detectablyMore);
    }

    @Test
    void aWideGapIsDetectedThroughNoiseAndTakingTurnsCancelsIt() {
        Measurement slow = of(List.of(List.of(250.0, 500.0, 1000.0)));
        Measurement fast = of(List.of(List.of(10.0, 20.5, 40.0)));
        assertThat(slow.low()).isLessThan(fast.high());
        assertThat(Ratio.independent(slow, fast)).matches(Ratio::detectablyMore).matches(ratio -> ratio.error() > 1);
        assertThat(Ratio.paired(slow, fast))
                .matches(ratio -> ratio.low() < 25 && 25 < ratio.high() && ratio.error() < 0.05);
    }

    @Test
    void aSingleTimingOrATimeOfZeroGivesNoInterval() {
        Measurement steady = run(100, 1, 5, 0.01, 0);
        for (Measurement odd : List.of(of(List.of(List.of(500.0))), of(List.of(List.of(0.0, 0.0, 0.0))))) {
            assertThat(List.of(Ratio.independent(odd, steady), Ratio.independent(steady, odd)))
                    .noneMatch(ratio -> ratio.hasInterval() || ratio.detectablyLess() || ratio.detectablyMore());
        }
    }
}
