package chunklab.store;

import chunklab.Internal;
import chunklab.disk.Disk;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.Nbt;
import chunklab.region.Compression;
import chunklab.region.DeflateEngine;
import chunklab.region.Payload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** What a world's {@code level.dat} holds under {@code Data}. */
@Internal
public record LevelDat(CompoundTag data) {
    private static final int LARGEST_BYTES = 64 << 20;

    /** Empty if the file is missing, or if the game could not read it. */
    public static Optional<LevelDat> read(Path file) {
        try {
            return gzippedNbt(file).getCompound("Data").map(LevelDat::new);
        } catch (IOException missingOrDamaged) {
            return Optional.empty();
        }
    }

    /** Of the game that last saved these worlds, by their oldest such file; 0 if that names none. Empty without one. */
    static OptionalInt oldestVersionIn(List<Path> worlds) {
        return worlds.stream()
                .flatMap(world -> read(world.resolve("level.dat")).stream())
                .mapToInt(LevelDat::dataVersion)
                .min();
    }

    /** The form of this file, and of the players' files and the saved data beside it. */
    public static CompoundTag gzippedNbt(Path file) throws IOException {
        // Opening a pipe would wait for ever.
        if (!Files.isRegularFile(file)) {
            throw new NoSuchFileException(file.toString());
        }
        byte[] stored = Disk.real().readAll(file, LARGEST_BYTES);
        return new Payload(Compression.GZIP, stored).parse(DeflateEngine.JDK, Nbt::read);
    }

    /** Of the game that last saved the world; 0 if it names none. */
    public int dataVersion() {
        return data.getInt("DataVersion").orElse(0);
    }
}
