package chunklab.tune.advice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import chunklab.reports.records.ObservedRun;
import chunklab.reports.records.Outlook;
import chunklab.reports.records.SpeedUp;
import chunklab.reports.text.Ranges;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ForecastTest extends MadeUpAdvice {
    @Test
    void withNoRunOfItsOwnAServerGetsAllThatOrdinaryServersMade() throws IOException {
        Outlook.Job job = job(advisor("26.2", 4, PAPER));
        assertThat(job.before().workers()).isEqualTo(1);
        assertThat(job.before().chunksPerSecondLow()).isCloseTo(4.4, withinPercentage(1e-6));
        assertThat(job.before().chunksPerSecondHigh()).isCloseTo(24.9, withinPercentage(1e-6));
        assertThat(job.before().hoursHigh()).isCloseTo(201.0 * 201 / 4.4 / 3600, withinPercentage(1e-6));
        assertThat(job.after().workers()).isEqualTo(3);
        assertThat(job.after().chunksPerSecondLow()).isBetween(2 * 4.4, 3 * 4.4);
        assertThat(job.after().chunksPerSecondHigh()).isCloseTo(3 * 24.9, withinPercentage(1e-6));
    }

    @Test
    void aGainIsFarSurerThanEitherRate() throws IOException {
        SpeedUp gain = job(advisor("26.2", 4, PAPER)).speedUp();
        assertThat(gain.expected()).isCloseTo(3, withinPercentage(1e-6));
        assertThat(gain.low()).isBetween(2.0, 2.9);
        assertThat(gain.high()).isCloseTo(3, withinPercentage(1e-6));
    }

    @Test
    void whatWasObservedHasNoRangeAndWhatWasNotHasOne() throws IOException {
        runs.add(ObservedRun.given(1, 20));
        Outlook.Job job = job(advisor("26.2", 4, PAPER));
        assertThat(List.of(job.before().chunksPerSecondLow(), job.before().chunksPerSecondHigh()))
                .containsOnly(20.0);
        assertThat(job.after().chunksPerSecondLow())
                .isLessThan(55)
                .isCloseTo(20 * job.speedUp().low(), withinPercentage(1e-6));
        runs.add(ObservedRun.given(3, 50));
        assertThat(job(advisor("26.2", 4, PAPER)).speedUp()).isEqualTo(new SpeedUp(2.5, 2.5, 2.5));
    }

    @Test
    void noEndOfARangeIsFasterThanTheDisk() throws IOException {
        writeMicros = 50_000;
        syncMicros = 50_000;
        Advisor advisor = advisor("26.2", 8, C2ME);
        assertThat(advisor.points())
                .allSatisfy(point -> assertThat(point.high()).isBetween(point.low(), 20.01));
    }

    @ParameterizedTest
    @CsvSource({
        "4.4,24.9,4.4 to 25 hours",
        "0.5,3.01,30 minutes to 3.1 hours",
        "0.1,0.2,6 to 12 minutes",
        "2.345,2.345,about 2.3 hours"
    })
    void hoursAreRoundedOutwards(double low, double high, String words) {
        assertThat(Ranges.ofHours(low, high)).isEqualTo(words);
    }
}
