package chunklab.worlds.find;

import chunklab.nbt.CompoundTag;
import chunklab.nbt.Tag;
import chunklab.store.LevelDat;
import chunklab.store.StoreFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalLong;

/** A world's seed, wherever its version keeps it. */
public final class Seed {
    private static final String SETTINGS = "data/minecraft/world_gen_settings.dat";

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
            CompoundTag root = LevelDat.gzippedNbt(file);
            return number(root.getCompound("data").orElse(root), "seed");
        } catch (IOException missingOrDamaged) {
            return Optional.empty();
        }
    }

    /** It moved into {@code WorldGenSettings} in 1.16. */
    private static Optional<Long> inLevelDat(Path file) {
        return LevelDat.read(file)
                .map(LevelDat::data)
                .flatMap(data -> data.getCompound("WorldGenSettings")
                        .flatMap(settings -> number(settings, "seed"))
                        .or(() -> number(data, "RandomSeed")));
    }

    private static Optional<Long> number(CompoundTag tag, String key) {
        return tag.get(key, Tag.LongTag.class).map(Tag.LongTag::value);
    }
}
