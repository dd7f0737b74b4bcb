package chunklab.store;

import chunklab.disk.Disk;
import chunklab.exec.Futures;
import chunklab.region.Compression;
import java.io.IOException;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** The reasons to refuse an upgrade before anything is written. */
final class UpgradeChecks {
    static final class NoRoomException extends IOException {
        private static final long serialVersionUID = 1L;

        NoRoomException(String message) {
            super(message);
        }
    }

    private UpgradeChecks() {}

    static void gameCanRead(Optional<Compression> compression, OptionalInt lastSaved) throws IOException {
        int dataVersion = lastSaved.orElse(Compression.SETTING_DATA_VERSION);
        if (compression.orElse(Compression.DEFLATE) != Compression.DEFLATE
                && dataVersion < Compression.SETTING_DATA_VERSION) {
            throw new IOException("this world was last saved before 1.20.5"
                    + (dataVersion == 0 ? "" : " (DataVersion " + dataVersion + ")")
                    + ", whose game has no compression setting and cannot read LZ4; only deflate is allowed");
        }
    }

    /** On each disk: room for all that grows, and for as many whole new files as can be under way at once. */
    static void canBeWritten(List<RegionPlan> plans, int atOnce, Futures.IOFunction<FileStore, Long> freeBytes)
            throws IOException {
        Map<Path, FileStore> diskOfFolder = new HashMap<>();
        Map<FileStore, List<RegionPlan>> byDisk = new LinkedHashMap<>();
        for (RegionPlan plan : plans.stream().filter(RegionPlan::rewrite).toList()) {
            Path folder = Disk.folderOf(plan.file());
            if (!Files.isWritable(plan.file()) || !Files.isWritable(folder)) {
                throw new IOException(plan.file() + " or its folder is read-only");
            }
            if (!diskOfFolder.containsKey(folder)) {
                diskOfFolder.put(folder, Files.getFileStore(folder));
            }
            byDisk.computeIfAbsent(diskOfFolder.get(folder), disk -> new ArrayList<>())
                    .add(plan);
        }
        for (Map.Entry<FileStore, List<RegionPlan>> disk : byDisk.entrySet()) {
            long growth = disk.getValue().stream()
                    .mapToLong(plan -> Math.max(0, plan.bytesAfter() - plan.bytesBefore()))
                    .sum();
            long underWay = disk.getValue().stream()
                    .map(plan -> Math.min(plan.bytesBefore(), plan.bytesAfter()))
                    .sorted(Comparator.reverseOrder())
                    .limit(atOnce)
                    .reduce(0L, Long::sum);
            long free = freeBytes.apply(disk.getKey());
            if (growth + underWay > free) {
                String sizes = String.format(Locale.ROOT, "up to %,d bytes, and %,d are free", growth + underWay, free);
                Path folder = Disk.folderOf(disk.getValue().get(0).file());
                throw new NoRoomException("not enough disk space for " + folder + ": the run needs " + sizes);
            }
        }
    }
}
