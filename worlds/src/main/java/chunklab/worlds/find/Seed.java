package chunklab.worlds.find;

import chunklab.Internal;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.NbtScan;
import chunklab.nbt.Tag;
import chunklab.store.LevelDat;
import chunklab.store.StoreFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalLong;

/** A world's seed, wherever its version keeps it. */
@Internal
public final class Seed {
    /** The file that has it from 26.1, in a world or in a dimension. */
    public static final String SETTINGS = "data/minecraft/world_gen_settings.dat";

    /** All that the methods here need of that file, or of {@code level.dat}. */
    public static final NbtScan FIELDS =
            NbtScan.of("seed", "data.seed", "Data.DataVersion", "Data.RandomSeed", "Data.WorldGenSettings.seed");

    /** The DataVersions of 1.16 and of 1.21.11. */
    private static final int FIRST_WITH_WORLD_GEN_SETTINGS = 2566;

    private static final int LAST_WITH_WORLD_GEN_SETTINGS = 4671;

    private Seed() {}

    /** Empty if no file that can be read has it. From 26.1 Paper keeps one in each dimension, so that comes first. */
    public static OptionalLong of(Path world, StoreFolder store) {
        return inSettings(store.path().resolveSibling(SETTINGS))
                .or(() -> inSettings(world.resolve(SETTINGS)))
                .or(() -> inLevelDat(world.resolve("level.dat")))
                .or(() -> inLevelDat(world.resolve("level.dat_old")))
                .map(OptionalLong::of)
                .orElse(OptionalLong.empty());
    }

    private static Optional<Long> inSettings(Path file) {
        try {
            return inSettings(LevelDat.gzippedNbt(file));
        } catch (IOException missingOrDamaged) {
            return Optional.empty();
        }
    }

    public static Optional<Long> inSettings(CompoundTag root) {
        return number(root.getCompound("data").orElse(root), "seed");
    }

    /** Whether a {@code level.dat} of this version should have the seed, and does not. */
    public static boolean isMissingFrom(LevelDat file) {
        return file.dataVersion() > 0 && file.dataVersion() <= LAST_WITH_WORLD_GEN_SETTINGS && in(file).isEmpty();
    }

    /** Whether the world needs {@link #SETTINGS}. */
    public static boolean isInSettingsFile(LevelDat file) {
        return file.dataVersion() > LAST_WITH_WORLD_GEN_SETTINGS && in(file).isEmpty();
    }

    private static Optional<Long> inLevelDat(Path file) {
        return LevelDat.read(file).flatMap(Seed::in);
    }

    private static Optional<Long> in(LevelDat file) {
        return file.data()
                .getCompound("WorldGenSettings")
                .flatMap(settings -> number(settings, "seed"))
                .or(() -> number(file.data(), "RandomSeed")
                        .filter(seed -> file.dataVersion() < FIRST_WITH_WORLD_GEN_SETTINGS));
    }

    private static Optional<Long> number(CompoundTag tag, String key) {
        return tag.get(key, Tag.LongTag.class)
                .map(Tag.LongTag::value)
                .or(() -> tag.getInt(key).map(Integer::longValue));
    }
}
