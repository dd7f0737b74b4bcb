package chunklab.worlds.survey;

import static chunklab.level.Rig.ORIGIN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import chunklab.harness.Reaches;
import chunklab.harness.Tried;
import chunklab.level.Failure;
import chunklab.level.Rig;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.ListTag;
import chunklab.nbt.Nbt;
import chunklab.nbt.Tag;
import chunklab.region.DamagedChunkException;
import chunklab.region.Fault;
import chunklab.region.StorageOptions;
import chunklab.store.ChunkDamage;
import chunklab.store.Surveys;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Tuple;
import org.jspecify.annotations.Nullable;

/** Each case is a sound chunk with one thing changed, whose fault is known beforehand. So the two cannot be wrong alike. */
class LoadRulesProperties {
    enum Change {
        NONE(null),
        NO_STATUS(Fault.NO_STATUS),
        STATUS_OF_A_MOD(null),
        ALL_INSIDE_LEVEL(Fault.NO_STATUS),
        POSITION_LEFT_IN_LEVEL(null),
        ANOTHER_CHUNK(Fault.WRONG_SLOT),
        NO_Y(Fault.BAD_SECTION),
        EMPTY_PALETTE(Fault.BAD_PALETTE),
        NAMELESS_ENTRY(Fault.BAD_PALETTE),
        NO_DATA(Fault.BAD_PALETTE),
        A_LONG_TOO_FEW(Fault.BAD_PALETTE),
        A_LONG_TOO_MANY(Fault.BAD_PALETTE),
        INDEX_PAST_THE_PALETTE(Fault.BAD_PALETTE),
        ONES_IN_THE_SPARE_BITS(null),
        DATA_BESIDE_ONE_ENTRY(null),
        SHORT_LIGHT(Fault.BAD_LIGHT),
        SHORT_LIGHT_IN_A_SECTION_OF_ITS_OWN(Fault.BAD_LIGHT),
        ENTITIES_OF_ANOTHER_CHUNK(Fault.WRONG_SLOT),
        ENTITIES_WITHOUT_POSITION(null),
        POINT_WITHOUT_TYPE(null);

        final @Nullable Fault fault;

        Change(@Nullable Fault fault) {
            this.fault = fault;
        }
    }

    /** {@code biomes} and {@code kinds} are of the container that is changed, and the rest say where and by how much. */
    record Case(Change change, int version, boolean biomes, int kinds, int cell, int excess) {
        int cells() {
            return biomes ? 64 : 4096;
        }

        int bits() {
            return Math.max(biomes ? 1 : 4, 32 - Integer.numberOfLeadingZeros(kinds - 1));
        }
    }

    @Provide
    Arbitrary<Case> cases() {
        return Combinators.combine(
                        Arbitraries.frequencyOf(
                                Tuple.of(4, Arbitraries.of(Change.class)),
                                Tuple.of(1, Arbitraries.just(Change.INDEX_PAST_THE_PALETTE))),
                        Arbitraries.integers().between(2844, SavedForms.V26_2),
                        Arbitraries.of(false, true),
                        Arbitraries.oneOf(
                                Arbitraries.integers().between(2, 17),
                                Arbitraries.integers().between(2, 600)),
                        Arbitraries.integers().between(0, 4095),
                        Arbitraries.integers().between(0, 511))
                .as(Case::new)
                .filter(one -> one.change != Change.INDEX_PAST_THE_PALETTE || one.kinds < 1 << one.bits());
    }

    @Property(tries = 500)
    @Reaches(Change.class)
    void aLevelRefusesAChunkAsDamagedExactlyWhenASurveyNamesIt(@ForAll("cases") Case given) throws IOException {
        Tried.reach(given.change, true);
        try (Rig rig = new Rig()) {
            rig.restart(() -> {
                rig.putOnDisk("region", ORIGIN, Nbt.write(terrainOf(given)));
                rig.putOnDisk("entities", ORIGIN, Nbt.write(entitiesOf(given.change)));
                rig.putOnDisk("poi", ORIGIN, Nbt.write(pointsOf(given.change)));
            });
            List<Fault> named = List.of("region", "entities", "poi").stream()
                    .map(store -> Rig.FOLDER.resolve(store).resolve("r.0.0.mca"))
                    .flatMap(file -> Surveys.of(file, StorageOptions.defaults().with(rig.disk)).damaged().stream())
                    .map(ChunkDamage::fault)
                    .toList();
            Throwable refusal = catchThrowable(() -> rig.level.getChunk(ORIGIN));
            rig.settle();
            List<Fault> refused = rig.failures.stream()
                    .filter(failure -> failure.operation() == Failure.Operation.READ)
                    .map(Failure::cause)
                    .filter(DamagedChunkException.class::isInstance)
                    .map(damage -> ((DamagedChunkException) damage).fault())
                    .toList();
            assertThat(named)
                    .isEqualTo(refused)
                    .isEqualTo(given.change.fault == null ? List.of() : List.of(given.change.fault));
            assertThat(refusal != null).isEqualTo(given.change == Change.STATUS_OF_A_MOD);
        }
    }

    private static CompoundTag terrainOf(Case given) {
        CompoundTag section = SavedForms.section().put(given.biomes ? "biomes" : "block_states", containerOf(given));
        CompoundTag chunk = SavedForms.terrain(ORIGIN, section).putInt("DataVersion", given.version);
        Tag light = new Tag.ByteArrayTag(new byte[given.cell == 2048 ? 0 : given.cell]);
        switch (given.change) {
            case NO_STATUS -> chunk.remove("Status");
            case STATUS_OF_A_MOD -> chunk.putString("Status", "mod:polished");
            case ALL_INSIDE_LEVEL -> {
                return new CompoundTag().putInt("DataVersion", given.version).put("Level", chunk);
            }
            case POSITION_LEFT_IN_LEVEL ->
                chunk.remove("xPos")
                        .remove("zPos")
                        .put("Level", new CompoundTag().putInt("xPos", 0).putInt("zPos", 0));
            case ANOTHER_CHUNK -> chunk.putInt("zPos", given.kinds);
            case NO_Y -> section.remove("Y");
            case SHORT_LIGHT -> section.put(given.biomes ? "SkyLight" : "BlockLight", light);
            case SHORT_LIGHT_IN_A_SECTION_OF_ITS_OWN ->
                chunk.put(
                        "sections",
                        ListTag.of(List.of(new CompoundTag().putByte("Y", -5).put("SkyLight", light), section)));
            default -> {}
        }
        return chunk;
    }

    private static CompoundTag containerOf(Case given) {
        int bits = given.bits();
        int[] indices = IntStream.range(0, given.cells())
                .map(cell -> given.kinds - 1 - cell % given.kinds)
                .toArray();
        if (given.change == Change.INDEX_PAST_THE_PALETTE) {
            // Counted from the end, so that shrinking and edge cases try the last word.
            indices[given.cells() - 1 - given.cell % given.cells()] =
                    given.kinds + given.excess % ((1 << bits) - given.kinds);
        }
        long[] words = SavedForms.packed(indices, bits);
        List<? extends Tag> palette =
                given.biomes ? SavedForms.biomeNames(given.kinds) : SavedForms.blockNames(given.kinds);
        return switch (given.change) {
            case EMPTY_PALETTE -> SavedForms.container(List.of(), words);
            case NAMELESS_ENTRY -> SavedForms.container(List.of(new CompoundTag()), words);
            case NO_DATA -> SavedForms.container(palette, words).remove("data");
            case A_LONG_TOO_FEW -> SavedForms.container(palette, Arrays.copyOf(words, words.length - 1));
            case A_LONG_TOO_MANY -> SavedForms.container(palette, Arrays.copyOf(words, words.length + 1));
            case DATA_BESIDE_ONE_ENTRY -> SavedForms.container(palette.subList(0, 1), words);
            case ONES_IN_THE_SPARE_BITS -> {
                int[] ones = new int[given.cells()];
                Arrays.fill(ones, (1 << bits) - 1);
                long[] used = SavedForms.packed(ones, bits);
                Arrays.setAll(words, word -> words[word] | ~used[word]);
                yield SavedForms.container(palette, words);
            }
            default -> SavedForms.container(palette, words);
        };
    }

    private static CompoundTag entitiesOf(Change change) {
        CompoundTag entities =
                SavedForms.entities(change == Change.ENTITIES_OF_ANOTHER_CHUNK ? ORIGIN.offset(1, 0) : ORIGIN);
        return change == Change.ENTITIES_WITHOUT_POSITION ? entities.remove("Position") : entities;
    }

    private static CompoundTag pointsOf(Change change) {
        CompoundTag points = SavedForms.points(ORIGIN);
        if (change == Change.POINT_WITHOUT_TYPE) {
            points.getCompound("Sections")
                    .flatMap(all -> all.getCompound("0"))
                    .orElseThrow()
                    .getCompounds("Records")
                    .get(0)
                    .remove("type");
        }
        return points;
    }
}
