package chunklab.pyramid;

import static chunklab.pyramid.ChunkStatus.BIOMES;
import static chunklab.pyramid.ChunkStatus.EMPTY;
import static chunklab.pyramid.ChunkStatus.FEATURES;
import static chunklab.pyramid.ChunkStatus.FULL;
import static chunklab.pyramid.ChunkStatus.INITIALIZE_LIGHT;
import static chunklab.pyramid.ChunkStatus.LIGHT;
import static chunklab.pyramid.ChunkStatus.SPAWN;
import static chunklab.pyramid.ChunkStatus.STRUCTURE_REFERENCES;
import static chunklab.pyramid.ChunkStatus.STRUCTURE_STARTS;
import static chunklab.pyramid.ChunkStatus.TERRAIN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import chunklab.byo.SmallPyramids;
import chunklab.grid.ChunkPos;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Assume;
import net.jqwik.api.Combinators;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class PyramidProperties {
    private static final List<ChunkStatus> ORDER = Pyramids.V1_21.generation().statuses();

    record Need(int step, int earlier, int radius) {}

    @Provide
    Arbitrary<List<Need>> needs() {
        return Combinators.combine(
                        Arbitraries.integers().between(1, ORDER.size() - 1),
                        Arbitraries.frequencyOf(
                                net.jqwik.api.Tuple.of(2, Arbitraries.just(1)),
                                net.jqwik.api.Tuple.of(1, Arbitraries.integers().between(1, 10))),
                        Arbitraries.integers().between(0, 3))
                .as((step, back, radius) -> new Need(step, Math.max(0, step - back), radius))
                .list()
                .ofMaxSize(6);
    }

    private static ChunkPyramid build(List<Need> needs) {
        ChunkPyramid.Builder builder = ChunkPyramid.builder();
        for (ChunkStatus status : ORDER.subList(1, ORDER.size())) {
            builder.step(status, status == FULL ? Venue.SERVER_THREAD : Venue.POOL);
            needs.stream()
                    .filter(need -> ORDER.get(need.step()) == status)
                    .forEach(need -> builder.requires(ORDER.get(need.earlier()), need.radius()));
        }
        return builder.build();
    }

    /** Follows every requirement chunk by chunk over the plane, and reads the result off along one axis. */
    private static List<ChunkStatus> closure(List<Need> needs, int target) {
        ChunkPos origin = new ChunkPos(0, 0);
        Map<ChunkPos, Integer> needed = new HashMap<>(Map.of(origin, target));
        for (int step = target; step > 0; step--) {
            for (Map.Entry<ChunkPos, Integer> chunk : Map.copyOf(needed).entrySet()) {
                for (Need need : needs) {
                    if (chunk.getValue() >= step && need.step() == step) {
                        chunk.getKey()
                                .square(need.radius())
                                .forEach(other -> needed.merge(other, need.earlier(), Math::max));
                    }
                }
            }
        }
        needed.put(origin, target - 1);
        return IntStream.iterate(0, x -> needed.containsKey(new ChunkPos(x, 0)), x -> x + 1)
                .mapToObj(x -> ORDER.get(needed.get(new ChunkPos(x, 0))))
                .toList();
    }

    @Property(tries = 300)
    void accumulatedDependenciesEqualABruteForceClosureInEveryPyramidThatIsAccepted(@ForAll("needs") List<Need> needs) {
        Assume.that(catchThrowable(() -> build(needs)) == null);
        ChunkPyramid pyramid = build(needs);
        for (int step = 1; step < ORDER.size(); step++) {
            assertThat(pyramid.step(ORDER.get(step)).accumulatedDependencies()).isEqualTo(closure(needs, step));
        }
    }

    @Property
    void aPyramidWhoseStepsNeedOnlyTheirParentsIsAlwaysAccepted(@ForAll("needs") List<Need> needs) {
        List<Need> ofParents = needs.stream()
                .map(need -> new Need(need.step(), need.step() - 1, need.radius()))
                .toList();
        assertThat(build(ofParents).radius())
                .isEqualTo(closure(ofParents, ORDER.size() - 1).size() - 1);
    }

    @Example
    void aPyramidThatTheRuleWouldSweepTooNarrowlyIsRefused() {
        ChunkPyramid.Builder builder = ChunkPyramid.builder();
        for (ChunkStep step : Pyramids.V26_3.generation().steps().subList(1, 10)) {
            builder.step(step.status(), step.venue());
            step.directDependencies()
                    .forEach(need ->
                            builder.requires(need, step.directDependencies().lastIndexOf(need)));
            if (step.status() == SPAWN) {
                builder.requires(BIOMES, 4);
            }
        }
        assertThatThrownBy(builder::build)
                .hasMessageContainingAll("SPAWN needs BIOMES at 4", "STRUCTURE_STARTS at 12", "gives 11");
    }

    @Example
    void thePyramidsOf26_3MatchThePublishedTable() {
        assertThat(table(Pyramids.V26_3.generation())).isEqualTo("""
                E |  |  | 11 | -1 | LOAD_PATH
                SS | E 0 | E 0 | 11 | -1 | WORLDGEN_LANE
                SR | SS 0-8 | SS 0-8 | 3 | -1 | WORLDGEN_LANE
                B | SR 0, SS 1-8 | SR 0, SS 1-8 | 3 | -1 | POOL
                T | B 0-1, SS 2-8 | B 0-1, SS 2-9 | 2 | 0 | POOL
                F | T 0-1, SS 2-8 | T 0-1, B 2, SS 3-10 | 1 | 1 | WORLDGEN_LANE
                IL | F 0 | F 0, T 1, B 2, SS 3-10 | 1 | -1 | LIGHT_LANE
                L | IL 0-1 | IL 0-1, T 2, B 3, SS 4-11 | 0 | -1 | LIGHT_LANE
                S | L 0, B 1 | L 0, IL 1, T 2, B 3, SS 4-11 | 0 | -1 | WORLDGEN_LANE
                F | S 0 | S 0, IL 1, T 2, B 3, SS 4-11 | 0 | -1 | SERVER_THREAD
                """);
        assertThat(Pyramids.V26_3.loading().steps())
                .allSatisfy(step -> assertThat(step.directDependencies())
                        .hasSize(step.status() == EMPTY ? 0 : step.status() == LIGHT ? 2 : 1))
                .filteredOn(step -> step.venue() == Venue.NOWHERE)
                .extracting(ChunkStep::status)
                .containsExactly(STRUCTURE_REFERENCES, BIOMES, TERRAIN, FEATURES, SPAWN);
    }

    @Example
    void thePyramidOf1_21HasThreeStepsInPlaceOfTerrain() {
        assertThat(table(Pyramids.V1_21.generation()).lines().skip(4).limit(4))
                .containsExactly(
                        "N | B 0-1, SS 2-8 | B 0-1, SS 2-9 | 2 | 0 | POOL",
                        "S | N 0, B 1, SS 2-8 | N 0, B 1, SS 2-9 | 2 | 0 | WORLDGEN_LANE",
                        "C | S 0, SS 1-8 | S 0, B 1, SS 2-9 | 2 | 0 | WORLDGEN_LANE",
                        "F | C 0-1, SS 2-8 | C 0-1, B 2, SS 3-10 | 1 | 1 | WORLDGEN_LANE");
    }

    @Example
    void levelsBucketsAndTheEdgeOfTheWorldFollowFromThePyramid() {
        ChunkLevel game = Pyramids.V26_3.levels();
        assertThat(List.of(game.maxLevel(), game.bucketCount(), game.safetyMarginChunks(), game.maxChunkCoordinate()))
                .containsExactly(44, 46, 90, 2_097_061);
        assertThat(IntStream.of(31, 33, 34, 35, 36, 37, 44, 45).mapToObj(game::ceiling))
                .containsExactly(
                        FULL, FULL, INITIALIZE_LIGHT, TERRAIN, BIOMES, STRUCTURE_STARTS, STRUCTURE_STARTS, null);
        assertThat(IntStream.of(30, 31, 32, 33, 34)
                        .mapToObj(level -> ChunkLevel.fullStatus(level).name()))
                .containsExactly("ENTITY_TICKING", "ENTITY_TICKING", "BLOCK_TICKING", "FULL", "INACCESSIBLE");
        game.checkInsideWorld(new ChunkPos(0, -2_097_061), 0);
        assertThatThrownBy(() -> game.checkInsideWorld(new ChunkPos(0, -2_097_061), 1))
                .hasMessageContaining("limit");
        assertThatThrownBy(() -> game.checkInsideWorld(new ChunkPos(Integer.MIN_VALUE, 0), 0))
                .hasMessageContaining("limit");
        ChunkLevel small = SmallPyramids.PYRAMIDS.levels();
        assertThat(List.of(small.maxLevel(), small.bucketCount(), small.safetyMarginChunks()))
                .containsExactly(37, 39, 76);
    }

    @Example
    void mistakesInAPyramidAreRefusedByName() {
        assertThatThrownBy(() -> ChunkPyramid.builder().build()).hasMessageContaining("ends with FULL");
        assertThatThrownBy(() -> ChunkPyramid.builder().step(LIGHT, Venue.POOL).step(BIOMES, Venue.POOL))
                .hasMessageContaining("cannot come after");
        assertThatThrownBy(() -> ChunkPyramid.builder().step(LIGHT, Venue.POOL).requires(BIOMES, 1))
                .hasMessageContaining("earlier step");
        assertThatThrownBy(() -> ChunkPyramid.builder()
                        .step(FEATURES, Venue.POOL)
                        .writes(1)
                        .step(FULL, Venue.SERVER_THREAD)
                        .build())
                .hasMessageContaining("farther than it may read");
        Supplier<ChunkPyramid.Builder> two =
                () -> ChunkPyramid.builder().step(BIOMES, Venue.POOL).step(FEATURES, Venue.POOL);
        assertThatThrownBy(() -> two.get().step(LIGHT, Venue.LOAD_PATH)).hasMessageContaining("only EMPTY");
        assertThatThrownBy(() -> two.get().step(FULL, Venue.POOL)).hasMessageContaining("server thread");
        assertThatThrownBy(() -> two.get().requires(BIOMES, -1)).hasMessageContaining("a radius is from 0");
        assertThatThrownBy(() -> two.get().writes(-1)).hasMessageContaining("at least 0");
        assertThatThrownBy(() -> ChunkPyramid.builder().writes(0)).hasMessageContaining("no body");
        assertThat(two.get()
                        .requires(BIOMES, 0)
                        .writes(0)
                        .step(FULL, Venue.SERVER_THREAD)
                        .build()
                        .radius())
                .isZero();
    }

    private static String table(ChunkPyramid pyramid) {
        return pyramid.steps().stream()
                .map(step -> String.join(
                        " | ",
                        initials(step.status()),
                        rings(step.directDependencies()),
                        rings(step.accumulatedDependencies()),
                        "" + pyramid.step(FULL).accumulatedRadiusOf(step.status()),
                        "" + step.writeRadius(),
                        step.venue() + "\n"))
                .collect(Collectors.joining());
    }

    private static String rings(List<ChunkStatus> needs) {
        return needs.stream()
                .distinct()
                .map(need -> initials(need) + " " + needs.indexOf(need)
                        + (needs.lastIndexOf(need) > needs.indexOf(need) ? "-" + needs.lastIndexOf(need) : ""))
                .collect(Collectors.joining(", "));
    }

    private static String initials(ChunkStatus status) {
        return status.name().replaceAll("([A-Z])[A-Z]*_?", "$1");
    }
}
