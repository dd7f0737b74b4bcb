package chunklab.store;

import static java.util.Objects.requireNonNull;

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

/** The reasons to refuse an upgrade before anything is written. */
final class UpgradeChecks {
    static final class NoRoomException extends IOException {
        private static final long serialVersionUID = 1L;

        NoRoomException(String message) {
            super(message);
        }
    }

    private UpgradeChecks() {}

    static void gameCanRead(Optional<Compression> compression, int dataVersion) throws IOException {
        if (compression.orElse(Compression.DEFLATE) != Compression.DEFLATE
                && dataVersion < Compression.SETTING_DATA_VERSION) {
            throw new IOException("this world was last saved before 1.20.5"
                    + (dataVersion == 0 ? "" : " (DataVersion " + dataVersion + ")")
                    + ", whose game has no compression setting and cannot read LZ4; only deflate is allowed");
        }
    }

    /** Renaming onto a link would replace the link, and leave whatever else uses its target with old chunks. */
    static RegionPlan sparingLinks(RegionPlan plan) {
        return plan.rewrite() && Files.isSymbolicLink(plan.file())
                ? plan.leftAlone("it is a link; optimize the folder that it leads to")
                : plan;
    }

    /** On each disk: room for all that grows, and for as many whole new files as can be under way at once. */
    static void canBeWritten(List<RegionPlan> plans, int atOnce, Futures.IOFunction<FileStore, Long> freeBytes)
            throws IOException {
        Map<Path, FileStore> diskOfFolder = new HashMap<>();
        Map<FileStore, List<RegionPlan>> byDisk = new LinkedHashMap<>();
        for (RegionPlan plan : plans.stream().filter(RegionPlan::rewrite).toList()) {
            Path folder = requireNonNull(plan.file().getParent());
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
                throw new NoRoomException(String.format(
                        Locale.ROOT,
                        "not enough disk space for %s: the run needs up to %,d bytes, and %,d are free",
                        disk.getValue().get(0).file().getParent(),
                        growth + underWay,
                        free));
            }
        }
    }
}
