package chunklab.store;

import chunklab.disk.Disk;
import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.NbtScan;
import chunklab.region.DamagedChunkException;
import chunklab.region.RegionFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** Which game a world is of. A game upgrades older chunks, but stops at a newer one or makes it afresh. */
final class WorldVersion {
    private static final NbtScan VERSION = NbtScan.of("DataVersion", "Level.xPos");

    private WorldVersion() {}

    /**
     * The DataVersion of the game that last saved the world, or {@code newest} if that is lower or nothing is saved yet.
     * Without a level.dat it is the highest that the chunk saved last in any region has.
     */
    static int upTo(int newest, List<Path> worlds, Path dimension) throws IOException {
        OptionalInt stated = LevelDat.oldestVersionIn(worlds);
        if (stated.isPresent()) {
            return Math.min(newest, stated.getAsInt());
        }
        int highest = -1;
        // A mod's dimension may have a folder that a search of its world does not find.
        for (Path folder : List.of(dimension, worlds.get(0))) {
            for (Path file :
                    Disk.real().exists(folder) ? WorldFolder.orNone(folder).files() : List.<Path>of()) {
                highest = Math.max(highest, ofLastSaved(file).orElse(-1));
                if (highest >= newest) {
                    return newest;
                }
            }
        }
        return highest < 0 ? newest : highest;
    }

    private static Optional<Integer> ofLastSaved(Path path) throws IOException {
        try (RegionFile file = RegionFile.open(path)) {
            List<RegionFile.Entry> entries = new ArrayList<>(file.entries());
            entries.sort(Comparator.comparingInt(RegionFile.Entry::epochSeconds).reversed());
            for (RegionFile.Entry entry : entries) {
                Optional<Integer> version = versionOf(file, entry.chunk());
                if (version.isPresent()) {
                    return version;
                }
            }
            return Optional.empty();
        }
    }

    /** Games before 1.9 saved no version. */
    private static Optional<Integer> versionOf(RegionFile file, ChunkPos chunk) throws IOException {
        try {
            CompoundTag tag = file.read(chunk, VERSION::read).orElseGet(CompoundTag::new);
            return tag.getInt("DataVersion").or(() -> tag.getCompound("Level").map(old -> 0));
        } catch (DamagedChunkException saysNothing) {
            return Optional.empty();
        }
    }
}
