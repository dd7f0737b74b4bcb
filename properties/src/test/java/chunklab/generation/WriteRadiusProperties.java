package chunklab.generation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import chunklab.chunk.BlockState;
import chunklab.generators.Places;
import chunklab.generators.Site;
import chunklab.grid.ChunkPos;
import chunklab.harness.Reaches;
import chunklab.harness.Tried;
import chunklab.pyramid.ChunkLevel;
import chunklab.pyramid.ChunkStatus;
import chunklab.pyramid.ChunkStep;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.RandomDistribution;

class WriteRadiusProperties {
    enum Situation {
        THE_EDGE_OF_THE_WORLD,
        A_RANDOM_PYRAMID,
        A_WRITE_INTO_A_NEIGHBOUR,
        A_WRITE_ONE_RING_TOO_FAR,
        A_WRITE_BY_A_STEP_THAT_MAY_NOT_WRITE
    }

    /** During one step of the chunk at {@code by}, to a corner of the chunk that is {@code to} away from it. */
    record Write(int stepsBack, boolean byAWriter, ChunkPos by, ChunkPos to, boolean farCorner) {}

    private record Placed(ChunkPos chunk, int x, int y, int z, BlockState state) {}

    @Provide
    Arbitrary<Site> sites() {
        return Site.any(0);
    }

    @Provide
    Arbitrary<List<Write>> writes() {
        return Combinators.combine(
                        Arbitraries.integers().between(0, 11),
                        Arbitraries.of(true, true, false),
                        Arbitraries.oneOf(Places.within(0), Places.within(1)),
                        Arbitraries.oneOf(Places.within(1), Places.within(1), Places.within(3)),
                        Arbitraries.of(false, true))
                .as(Write::new)
                .list()
                .ofMaxSize(40)
                .withSizeDistribution(RandomDistribution.uniform());
    }

    @Property(tries = 120)
    @Reaches(Situation.class)
    void aWriteIsKeptJustIfItIsWithinItsStepsRadiusAndAnyOtherIsDroppedWithOneWarning(
            @ForAll("sites") Site site, @ForAll("writes") List<Write> writes) {
        List<Placed> expected = new ArrayList<>();
        Set<WorldGenRegion> trespassers = new HashSet<>();
        ManualPipeline world = new ManualPipeline(site, region -> {
            for (int y = 0; y < writes.size(); y++) {
                Write write = writes.get(y);
                if (region.centre().equals(site.at(write.by())) && region.step().status() == statusOf(site, write)) {
                    ChunkPos chunk =
                            region.centre().offset(write.to().x(), write.to().z());
                    int radius = region.step().writeRadius();
                    int distance = chunk.distanceTo(region.centre());
                    int x = 16 * chunk.x() + (write.farCorner() ? 15 : 0);
                    int z = 16 * chunk.z() + (write.farCorner() ? 15 : 0);
                    BlockState state = BlockState.of("test:block_" + y);
                    assertThat(region.setBlock(x, y, z, state)).as("%s", write).isEqualTo(distance <= radius);
                    expected.add(new Placed(chunk, x, y, z, distance <= radius ? state : BlockState.AIR));
                    if (distance > radius) {
                        trespassers.add(region);
                    }
                    Tried.reach(Situation.A_WRITE_INTO_A_NEIGHBOUR, distance > 0 && distance <= radius);
                    Tried.reach(Situation.A_WRITE_ONE_RING_TOO_FAR, radius >= 0 && distance == radius + 1);
                    Tried.reach(Situation.A_WRITE_BY_A_STEP_THAT_MAY_NOT_WRITE, radius < 0);
                }
            }
        });
        generateTheCentre(site, world);
        assertThat(world.warnings).isEqualTo(trespassers.size());
        for (Placed placed : expected) {
            GenerationChunkHolder holder = world.holders.get(placed.chunk());
            assertThat(holder == null ? BlockState.AIR : holder.chunk().block(placed.x(), placed.y(), placed.z()))
                    .as("%s", placed)
                    .isEqualTo(placed.state());
        }
        Tried.reach(Situation.THE_EDGE_OF_THE_WORLD, site.atTheEdge());
        Tried.reach(Situation.A_RANDOM_PYRAMID, site.hasARandomPyramid());
    }

    private static ChunkStatus statusOf(Site site, Write write) {
        List<ChunkStep> writers = site.pyramids().generation().steps().stream()
                .filter(step -> step.writeRadius() >= 0)
                .toList();
        return write.byAWriter() && !writers.isEmpty()
                ? writers.get(write.stepsBack() % writers.size()).status()
                : site.status(write.stepsBack());
    }

    /** Every step of the centre tries every ring, out to one beyond the pyramid. */
    @Property(tries = 40)
    void aStepCanReadJustWhatItsDependenciesCoverAndFindsItFinished(@ForAll("sites") Site site) {
        boolean hasBiomes = site.pyramids().generation().statuses().contains(ChunkStatus.BIOMES);
        ManualPipeline world = new ManualPipeline(site, region -> {
            ChunkPos own = region.centre();
            if (region.step().status() == ChunkStatus.BIOMES) {
                region.setBiome(0, 0, 0, "test:" + own);
            }
            List<ChunkStatus> sure = region.step().directDependencies();
            for (int ring = 0; own.equals(site.centre()) && ring <= sure.size(); ring++) {
                ChunkPos chunk = own.offset(ring % 2 == 0 ? ring : 0, -ring);
                Supplier<String> read = () -> region.biome(16 * chunk.x(), 0, 16 * chunk.z());
                if (ring >= sure.size() || !sure.get(ring).isOrAfter(ChunkStatus.BIOMES)) {
                    assertThatThrownBy(read::get, "%s reads ring %d", region, ring)
                            .isInstanceOf(IllegalStateException.class);
                } else {
                    assertThat(read.get()).isEqualTo(hasBiomes ? "test:" + chunk : "minecraft:plains");
                }
            }
        });
        generateTheCentre(site, world);
    }

    /** An assertion that fails inside a step is among the failures. */
    private static void generateTheCentre(Site site, ManualPipeline world) {
        world.setTickets(List.of(new ManualPipeline.Ticket(site.centre(), ChunkLevel.FULL)));
        CompletableFuture<Boolean> full = world.request(site.centre(), ChunkStatus.FULL);
        world.finish();
        if (!world.failures.isEmpty()) {
            throw new AssertionError(world.failures.get(0).getMessage(), world.failures.get(0));
        }
        assertThat(full).isCompletedWithValue(true);
    }
}
