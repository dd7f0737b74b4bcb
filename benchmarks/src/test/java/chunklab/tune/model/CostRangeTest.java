package chunklab.tune.model;

import static chunklab.pyramid.ChunkStatus.BIOMES;
import static chunklab.pyramid.ChunkStatus.FEATURES;
import static chunklab.pyramid.ChunkStatus.LIGHT;
import static chunklab.pyramid.ChunkStatus.NOISE;
import static chunklab.pyramid.ChunkStatus.SURFACE;
import static chunklab.pyramid.ChunkStatus.TERRAIN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import chunklab.generation.Scheduler;
import chunklab.pyramid.Pyramids;
import chunklab.reports.records.SpeedUp;
import chunklab.sim.QueueScheduler;
import chunklab.tune.model.CostProfile.Cost;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CostRangeTest {
    private static final Cost EXACT = new Cost(8, 0, 8, 8);

    /** What features cost against terrain, under harsh, expected and kind costs. */
    private static double[] shares(Map<String, Cost> costs) {
        return CostRange.of(new Experiment(Pyramids.V26_3, Scheduler.LANE, 1, Profiles.of(costs), 1)).all().stream()
                .mapToDouble(
                        one -> one.costs().meanMillis(FEATURES) / one.costs().meanMillis(TERRAIN))
                .toArray();
    }

    @Test
    void theSerialShareIsAsDoubtfulAsTheProfileSays() {
        Cost halfToDouble = new Cost(8, 0, 4, 16);
        double both = Math.pow(2, Math.sqrt(2));
        assertThat(shares(Map.of("features", EXACT, "terrain", EXACT))).containsExactly(1, 1, 1);
        assertThat(shares(Map.of("features", halfToDouble, "terrain", EXACT)))
                .containsExactly(new double[] {2, 1, 0.5}, within(1e-9));
        assertThat(shares(Map.of("features", halfToDouble, "terrain", halfToDouble)))
                .containsExactly(new double[] {both, 1, 1 / both}, within(1e-9));
    }

    @Test
    void terrainThatNobodyHasTimedMayCostHalfOfItsParts() {
        assertThat(shares(Map.of("features", EXACT, "noise", EXACT)))
                .containsExactly(new double[] {2, 1, 1}, within(1e-9));
    }

    @Test
    void theWidestCostsThatAProfileAllowsGiveAFiniteRange() {
        Cost widest = new Cost(60_000, 0, 0, 60_000);
        assertThat(shares(Map.of("features", widest, "terrain", EXACT))[2]).isCloseTo(750, within(1e-6));
    }

    @Test
    void whichStepsAreSerialIsLearntFromTheScheduler() {
        Experiment lane = new Experiment(Pyramids.V1_21, Scheduler.LANE, 1, CostProfile.builtIn(), 1);
        assertThat(CostRange.serialSteps(lane))
                .contains(SURFACE, FEATURES, LIGHT)
                .doesNotContain(BIOMES, NOISE);
        for (Scheduler.Factory other : List.of(Scheduler.AREA, QueueScheduler.PARALLEL)) {
            assertThat(CostRange.serialSteps(lane.withScheduler(other)))
                    .contains(FEATURES, LIGHT)
                    .doesNotContain(BIOMES, NOISE, SURFACE);
        }
    }

    @Test
    void whatTwoSetUpsShareCancelsInTheGainBetweenThem() {
        Growth four = new Growth(4, 2, 3, 3.5);
        SpeedUp gain = new Growth(16, 4, 6, 7).over(four);
        SpeedUp certain = Growth.certain(16, 6).over(Growth.certain(4, 3));
        assertThat(gain).isEqualTo(certain);
        assertThat(certain.high() / 2).isCloseTo(Math.pow(1.2, Math.sqrt(2)), within(1e-9));
        assertThat(four.over(four)).isEqualTo(new SpeedUp(1, 1, 1));
    }

    @Test
    void aRangeHoldsBothEndsOfTheCostsAndNeverPassesTheWorkers() {
        assertThat(new Growth(16, 3, 6, 12).speedUp()).isEqualTo(new SpeedUp(6, 3, 12));
        assertThat(new Growth(8, 7.9, 8.02, 8.1).speedUp())
                .extracting(SpeedUp::expected, SpeedUp::high)
                .containsExactly(8.0, 8.0);
    }

    @Test
    void aRealMachineMayLoseMoreThanItMayGain() {
        SpeedUp range = Growth.certain(4, 2).speedUp();
        assertThat(2 / range.low() / (range.high() / 2)).isCloseTo(1 + 0.15 * 3 / 4, within(1e-9));
    }

    @Test
    void onlyASmallSquareOfUnknownLandMayBeAllOcean() {
        Experiment lane = new Experiment(Pyramids.V1_21, Scheduler.LANE, 1, CostProfile.builtIn(), 1);
        assertThat(CostRange.ofLands(lane, 16))
                .extracting(land -> land.expected().costs())
                .containsExactly(CostProfile.builtIn(), CostProfile.ocean());
        assertThat(CostRange.ofLands(lane, 32)).hasSize(1);
        assertThat(CostRange.ofLands(lane.withCosts(Profiles.of(Map.of("features", EXACT))), 16))
                .hasSize(1);
    }
}
