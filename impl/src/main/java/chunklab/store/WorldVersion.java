package chunklab.store;

import chunklab.disk.Disk;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.NbtScan;
import chunklab.region.DamagedChunkException;
import chunklab.region.RegionFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Which game a world is of. A game upgrades older chunks, but stops at a newer one or makes it afresh. */
final class WorldVersion {
    static final NbtScan SCAN = NbtScan.of("DataVersion", "Level.xPos");

    private WorldVersion() {}

    /** For a world without level.dat: the highest that the chunk saved last in any region has, but at most {@code newest}. */
    static int ofChunksUpTo(int newest, List<Path> folders) throws IOException {
        int highest = -1;
        for (Path folder : folders.stream().filter(Disk.real()::exists).toList()) {
            for (Path file : WorldFolder.orNone(folder).files()) {
                highest = highest < newest ? Math.max(highest, ofLastSaved(file)) : highest;
            }
        }
        return highest < 0 ? newest : Math.min(newest, highest);
    }

    /** -1 if no chunk says. Games before 1.9 saved no version, which counts as 0. */
    private static int ofLastSaved(Path path) throws IOException {
        try (RegionFile file = RegionFile.open(path)) {
            List<RegionFile.Entry> entries = new ArrayList<>(file.entries());
            entries.sort(Comparator.comparingInt(RegionFile.Entry::epochSeconds).reversed());
            for (RegionFile.Entry entry : entries) {
                try {
                    CompoundTag tag = file.read(entry.chunk(), SCAN::read).orElseGet(CompoundTag::new);
                    if (!tag.toMap().isEmpty()) {
                        return tag.getInt("DataVersion").orElse(0);
                    }
                } catch (DamagedChunkException saysNothing) {
                    // The one saved before it may.
                }
            }
            return -1;
        }
    }
}
