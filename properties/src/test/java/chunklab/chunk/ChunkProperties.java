package chunklab.chunk;

import static org.assertj.core.api.Assertions.assertThat;

import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.ListTag;
import chunklab.nbt.Nbt;
import chunklab.nbt.Tag;
import chunklab.pyramid.ChunkStatus;
import chunklab.pyramid.HeightmapKind;
import chunklab.pyramid.Pyramids;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.RandomDistribution;
import net.jqwik.api.constraints.IntRange;

class ChunkProperties {
    private static final ChunkPos POS = new ChunkPos(-3, 7);

    /** A box of 8 by 24 by 8 blocks, over two sections. A kind below 0 is air. */
    record Write(int place, int kind) {
        List<Integer> at() {
            return List.of(place % 8, place / 64 - 8, place / 8 % 8);
        }
    }

    @Provide
    Arbitrary<List<Write>> writes() {
        return Combinators.combine(
                        Arbitraries.integers()
                                .between(0, 8 * 24 * 8 - 1)
                                .withDistribution(RandomDistribution.uniform()),
                        Arbitraries.integers().between(-3000, 6000).withDistribution(RandomDistribution.uniform()))
                .as(Write::new)
                .withoutEdgeCases()
                .list()
                .ofMaxSize(6000)
                .withSizeDistribution(RandomDistribution.uniform());
    }

    @Property(tries = 45)
    void blocksAndHeightmapsAgreeWithAPlainMapAlsoAfterASaveAndALoad(
            @ForAll("writes") List<Write> writes, @ForAll @IntRange(min = 1, max = 600) int kinds) throws IOException {
        ChunkAccess chunk = new ChunkAccess(POS, WorldHeight.OVERWORLD);
        chunk.setBlock(15, -64, 15, BlockState.of("minecraft:bedrock"));
        chunk.finish(Pyramids.V26_3.generation().step(ChunkStatus.TERRAIN));
        Map<List<Integer>, BlockState> model = new HashMap<>();
        for (Write write : writes) {
            List<Integer> at = write.at();
            model.put(
                    at,
                    write.kind() < 0
                            ? BlockState.AIR
                            : BlockState.of("test:block", Map.of("kind", "" + write.kind() % kinds)));
            chunk.setBlock(at.get(0), at.get(1), at.get(2), model.get(at));
        }
        ChunkSnapshot copy = new ChunkSnapshot(chunk);
        ChunkView loaded = ChunkSnapshot.parse(POS, Nbt.read(Nbt.write(copy.toTag())), WorldHeight.OVERWORLD);
        Map<List<Integer>, Integer> tops = new HashMap<>();
        model.forEach((at, state) ->
                tops.merge(List.of(at.get(0), at.get(2)), state.isAir() ? -64 : at.get(1) + 1, Math::max));
        for (ChunkView view : List.of(chunk, loaded)) {
            assertThat(model.keySet())
                    .allMatch(at -> view.block(at.get(0), at.get(1), at.get(2)).equals(model.get(at)));
            assertThat(tops.keySet())
                    .allMatch(at -> view.heightAt(HeightmapKind.WORLD_SURFACE, at.get(0), at.get(1)) == tops.get(at));
        }
    }

    @Example
    void aSavedChunkHasTheLayoutOf26_2() {
        ChunkAccess chunk = new ChunkAccess(POS, WorldHeight.OVERWORLD);
        chunk.setBlock(1, -64, 0, BlockState.of("minecraft:stone"));
        chunk.finish(Pyramids.V26_3.generation().step(ChunkStatus.TERRAIN));
        ChunkSnapshot copy = new ChunkSnapshot(chunk);
        chunk.setBlock(2, -64, 0, BlockState.of("minecraft:stone"));
        CompoundTag tag = copy.toTag();
        assertThat(tag.toMap())
                .containsOnlyKeys(
                        "DataVersion",
                        "xPos",
                        "yPos",
                        "zPos",
                        "Status",
                        "LastUpdate",
                        "InhabitedTime",
                        "sections",
                        "block_entities",
                        "block_ticks",
                        "fluid_ticks",
                        "PostProcessing",
                        "Heightmaps",
                        "structures",
                        "entities");
        assertThat(List.of(tag.getInt("DataVersion"), tag.getInt("yPos"), tag.getString("Status")))
                .isEqualTo(Stream.of(4903, -4, "minecraft:carvers")
                        .map(Optional::of)
                        .toList());
        assertThat(tag.getCompounds("sections")).hasSize(24);
        long[] words = new long[256];
        words[0] = 0x10;
        assertThat(tag.getCompounds("sections")
                        .get(0)
                        .getCompound("block_states")
                        .orElseThrow()
                        .get("data"))
                .isEqualTo(new Tag.LongArrayTag(words));
        assertThat(tag.getCompounds("sections")
                        .get(1)
                        .getCompound("block_states")
                        .orElseThrow()
                        .get("data"))
                .isNull();
        assertThat(tag.getCompound("Heightmaps").orElseThrow().toMap().values())
                .hasSize(4)
                .allMatch(map ->
                        ((Tag.LongArrayTag) map).value().length == 37 && ((Tag.LongArrayTag) map).value()[0] == 1 << 9);
    }

    @Example
    void thePaletteFormsOf26_3AndLightOnlySectionsAreRead() throws IOException {
        List<Tag> forms = List.of(
                new Tag.StringTag("a:b"),
                new CompoundTag().putString("", "a:b"),
                new CompoundTag().putString("id", "a:b").put("properties", new CompoundTag().putString("k", "v")));
        CompoundTag lightOnly =
                new CompoundTag().putByte("Y", -1).put("SkyLight", new Tag.ByteArrayTag(new byte[2048]));
        List<CompoundTag> sections = new ArrayList<>(List.of(lightOnly));
        forms.forEach(form -> sections.add(new CompoundTag()
                .putByte("Y", forms.indexOf(form))
                .put("block_states", new CompoundTag().put("palette", ListTag.of(List.of(form))))));
        ChunkAccess parsed = ChunkSnapshot.parse(
                POS,
                new CompoundTag().putString("Status", "minecraft:terrain").put("sections", ListTag.of(sections)),
                WorldHeight.OVERWORLD);
        assertThat(IntStream.of(0, 16, 32).mapToObj(y -> parsed.block(0, y, 0).toString()))
                .containsExactly("a:b", "a:b", "a:b{k=v}");
        assertThat(new ChunkSnapshot(parsed).toTag().getCompounds("sections"))
                .hasSize(4)
                .startsWith(lightOnly);
    }
}
