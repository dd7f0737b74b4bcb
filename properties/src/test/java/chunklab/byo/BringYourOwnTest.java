package chunklab.byo;

import static chunklab.byo.SmallPyramids.PYRAMIDS;
import static chunklab.check.SchedulerReport.Standing.BROKEN;
import static chunklab.check.SchedulerReport.Standing.HELD;
import static chunklab.check.SchedulerReport.Standing.UNKNOWN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import chunklab.check.Guarantee;
import chunklab.check.PipelineInvariants;
import chunklab.check.Registry;
import chunklab.check.SchedulerReport;
import chunklab.harness.SeedHook;
import chunklab.harness.Seeded;
import chunklab.harness.Tried;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The planted mistakes have a seed of their own, since few tries are spent on each. */
class BringYourOwnTest {
    @Test
    @Seeded
    void aRegisteredSchedulerIsFoundByNameAndKeepsEveryInvariant() {
        assertThat(Registry.pyramids("small")).isSameAs(PYRAMIDS);
        SchedulerReport report = PipelineInvariants.judge(Registry.scheduler("serial"), PYRAMIDS, SeedHook.seed(), 20);
        Tried.count(20, Tried.CASE);
        report.orThrow();
        assertThat(report.rulings()).hasSameSizeAs(Guarantee.values()).allMatch(ruling -> ruling.standing() == HELD);
    }

    @ParameterizedTest
    @CsvSource({
        "UNGUARDED_LIGHT, CONFLICTS_NEVER_OVERLAP",
        "UNGUARDED_WEST_OF_THE_ORIGIN, CONFLICTS_NEVER_OVERLAP",
        "RUNS_BIOMES_TWICE, WORK_RUNS_ONCE",
        "DROPS_LIGHT, REQUESTS_ARE_ANSWERED",
        "THROWS_AT_LIGHT, NOTHING_THROWS_OR_BLOCKS",
        "RESERVES_TOO_LITTLE, RESERVATIONS_SUFFICE"
    })
    void eachMistakeBreaksTheGuaranteeThatNamesItAndNotTheOrder(Flawed scheduler, Guarantee broken) {
        SchedulerReport report = PipelineInvariants.judge(scheduler, PYRAMIDS, 1, 10);
        assertThat(report.ruling(broken).standing()).as("%s", report).isEqualTo(BROKEN);
        assertThat(report.standing(Guarantee.Kind.SAFETY)).isEqualTo(BROKEN);
        assertThat(report.standing(Guarantee.Kind.ORDER)).isEqualTo(HELD);
    }

    @ParameterizedTest
    @CsvSource({"HOLDS_A_LOCK", "SPINS"})
    void aSchedulerThatBlocksOrSpinsGetsAVerdictAndWhatWasCutShortIsUnknown(Flawed scheduler) {
        SchedulerReport report = PipelineInvariants.judge(scheduler, PYRAMIDS, 1, 10);
        assertThat(report.ruling(Guarantee.NOTHING_THROWS_OR_BLOCKS).standing()).isEqualTo(BROKEN);
        assertThat(report.ruling(Guarantee.CONFLICTS_NEVER_OVERLAP).standing()).isEqualTo(UNKNOWN);
    }

    @Test
    void aSchedulerThatIgnoresLevelsLearnsThatItIsSafeAndStillFails() {
        SchedulerReport report = PipelineInvariants.judge(Flawed.IGNORES_LEVELS, PYRAMIDS, 1, 4);
        assertThat(report.standing(Guarantee.Kind.SAFETY)).isEqualTo(HELD);
        assertThat(report.standing(Guarantee.Kind.ORDER)).isEqualTo(BROKEN);
        assertThatThrownBy(report::orThrow).isInstanceOf(AssertionError.class).hasMessage(report.toString());
    }

    @Test
    void aWorldThatCannotBeMadeIsNotTheSame() {
        assertThatThrownBy(() -> PipelineInvariants.replay(Flawed.DROPS_LIGHT, PYRAMIDS, "WORLD/1/1/"))
                .hasMessageContaining(Guarantee.THE_WORLD_IS_THE_SAME.name());
    }

    @Test
    void aStepThatReadsPastItsRadiusIsCaughtByTheSampleWorld() {
        assertThatThrownBy(
                        () -> PipelineInvariants.replay(Flawed.RESERVES_TOO_LITTLE_FOR_LIGHT, PYRAMIDS, "WORLD/1/1/"))
                .hasMessageContaining(Guarantee.RESERVATIONS_SUFFICE.name());
    }

    @Test
    void withNoWorkloadsSafetyIsUnknown() {
        assertThat(PipelineInvariants.judge(Registry.scheduler("serial"), PYRAMIDS, 1, 0)
                        .standing(Guarantee.Kind.SAFETY))
                .isEqualTo(UNKNOWN);
    }

    @Test
    void aFailureComesShrunkWithALineThatReplaysIt() {
        String error = catchThrowableOfType(
                        AssertionError.class,
                        () -> PipelineInvariants.checkAll(Flawed.UNGUARDED_FEATURES, PYRAMIDS, 1, 10))
                .getMessage();
        String trial = error.substring(error.indexOf('"') + 1, error.lastIndexOf('"'));

        assertThat(trial).as("two workers and one request at the origin").matches("STEPS/1/2/[^/]*/0,0,\\d,0,0");
        assertThatThrownBy(() -> PipelineInvariants.replay(Flawed.UNGUARDED_FEATURES, PYRAMIDS, trial))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining(Guarantee.CONFLICTS_NEVER_OVERLAP.name());
        PipelineInvariants.replay(Registry.scheduler("serial"), PYRAMIDS, trial);
    }

    @Test
    void aTrialReplaysAnywhereInTheWorld() {
        PipelineInvariants.replay(Flawed.UNGUARDED_WEST_OF_THE_ORIGIN, PYRAMIDS, "STEPS/1/2//2000000,0,0,0,0");
        assertThatThrownBy(() -> PipelineInvariants.replay(
                        Flawed.UNGUARDED_WEST_OF_THE_ORIGIN, PYRAMIDS, "STEPS/1/2//-2000000,0,0,0,0"))
                .isInstanceOf(AssertionError.class);
    }

    @Test
    void anUnknownNameIsRefusedWithTheKnownOnes() {
        assertThatThrownBy(() -> Registry.scheduler("fast"))
                .hasMessageContaining("lane, area, queue, serial-queue, serial");
    }
}
