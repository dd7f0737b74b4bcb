package chunklab.cli.repair;

import chunklab.disk.Disk;
import chunklab.grid.ChunkPos;
import chunklab.reports.records.Survey;
import chunklab.store.WorldFolder;
import chunklab.worlds.repair.FileOutcome;
import chunklab.worlds.repair.RegionOutcome;
import chunklab.worlds.repair.Remark;
import chunklab.worlds.repair.RepairOptions;
import chunklab.worlds.repair.RepairReport;
import chunklab.worlds.repair.Source;
import chunklab.worlds.survey.ChunkRows;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What {@code repair} did, or would do. The components are the keys of the command's JSON. */
public record RepairJson(
        boolean dryRun,
        List<String> worlds,
        int files,
        List<Backup> backups,
        Collection<Repaired> repaired,
        Collection<Dropped> dropped,
        Collection<Survey.Finding> damaged,
        List<Lost> lost,
        List<Unknown> unknown,
        List<Rewritten> rewritten,
        List<Unplaced> unplaced,
        List<RestoredFile> restoredFiles,
        List<Survey.FileFinding> damagedFiles,
        List<Failed> failed,
        List<String> notes) {
    public record Backup(String dimension, String from) {}

    public record Repaired(String file, int x, int z, String from, boolean mayBeOlder) {}

    public record Dropped(String file, int x, int z) {}

    /** Chunks that are gone without an entry to show it. */
    public record Lost(String file, int chunks, boolean exact) {}

    /**
     * What nothing shows either way.
     *
     * @param slots that may have had a chunk
     * @param unlisted chunks with a whole record and an empty slot, which were deleted or lost their entries
     * @param entities that came back, and may have died since they were saved
     */
    public record Unknown(String file, int slots, int unlisted, int entities) {}

    /** {@code keptAs} is the copy of the file as it was. The rest count chunks, entries or entities. */
    public record Rewritten(
            String file,
            @Nullable String keptAs,
            int repaired,
            int fromBackup,
            int mayBeOlder,
            int dropped,
            int clearedEntries,
            int unknownSlots,
            int duplicateEntities) {}

    public record Unplaced(String file, int records) {}

    public record RestoredFile(
            String file, String from, @Nullable String keptAs) {}

    public record Failed(String file, String problem) {}

    private record Origin(Source from, boolean mayBeOlder) {}

    public static RepairJson of(RepairReport report, RepairOptions options) {
        WorldFolder names = report.found().all();
        RepairWording wording = new RepairWording(report, options);
        RepairJson json = new RepairJson(
                options.dryRun(),
                report.worlds().stream().map(report.found()::nameOf).toList(),
                report.regionFiles(),
                new ArrayList<>(),
                repairedIn(report),
                droppedIn(report),
                wording.damage().rows(),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                wording.notes());
        report.backups()
                .forEach((own, saved) ->
                        json.backups.add(new Backup(report.found().nameOf(own), saved.toString())));
        report.regions().forEach(region -> json.add(region, names));
        for (FileOutcome file : report.files()) {
            String name = names.nameOf(file.file());
            file.from()
                    .ifPresentOrElse(
                            from -> json.restoredFiles.add(new RestoredFile(
                                    name,
                                    codeOf(from),
                                    file.keptAs().map(names::nameOf).orElse(null))),
                            () -> wording.rowOf(file).ifPresent(json.damagedFiles::add));
            file.failure().ifPresent(failure -> json.failed.add(failed(file.file(), failure, names)));
        }
        return json;
    }

    private void add(RegionOutcome region, WorldFolder names) {
        String name = names.nameOf(region.file());
        if (region.rewritten()) {
            rewritten.add(new Rewritten(
                    name,
                    region.keptAs().map(names::nameOf).orElse(null),
                    region.restored().values().stream().mapToInt(Set::size).sum(),
                    region.restored().getOrDefault(Source.BACKUP, Set.of()).size(),
                    region.mayBeOlder().size(),
                    region.dropped().size(),
                    region.count(Remark.CLEARED_ENTRIES),
                    region.count(Remark.UNKNOWN_SLOTS),
                    region.count(Remark.DUPLICATE_ENTITIES)));
        }
        if (region.gaps().chunksGone() > 0) {
            lost.add(new Lost(name, region.gaps().chunksGone(), region.gaps().isExact()));
        }
        Unknown open = new Unknown(
                name,
                region.count(Remark.UNKNOWN_SLOTS),
                region.count(Remark.UNLISTED_CHUNKS),
                region.count(Remark.UNCERTAIN_ENTITIES));
        if (open.slots + open.unlisted + open.entities > 0) {
            unknown.add(open);
        }
        if (region.count(Remark.UNPLACED_RECORDS) > 0) {
            unplaced.add(new Unplaced(name, region.count(Remark.UNPLACED_RECORDS)));
        }
        region.failure().ifPresent(failure -> failed.add(failed(region.file(), failure, names)));
    }

    private static Collection<Repaired> repairedIn(RepairReport report) {
        ChunkRows<Origin, Repaired> rows = new ChunkRows<>((file, chunk, origin) -> new Repaired(
                report.found().all().nameOf(file), chunk.x(), chunk.z(), codeOf(origin.from), origin.mayBeOlder));
        for (RegionOutcome region : report.regions()) {
            Map<ChunkPos, Origin> origins = new HashMap<>();
            region.restored()
                    .forEach((from, chunks) -> chunks.forEach(chunk -> origins.put(
                            chunk, new Origin(from, region.mayBeOlder().contains(chunk)))));
            rows.add(region.file(), List.copyOf(origins.entrySet()), Map.Entry::getKey, Map.Entry::getValue);
        }
        return rows;
    }

    private static Collection<Dropped> droppedIn(RepairReport report) {
        ChunkRows<Boolean, Dropped> rows = new ChunkRows<>(
                (file, chunk, alike) -> new Dropped(report.found().all().nameOf(file), chunk.x(), chunk.z()));
        report.regions()
                .forEach(region ->
                        rows.add(region.file(), List.copyOf(region.dropped()), chunk -> chunk, chunk -> true));
        return rows;
    }

    private static Failed failed(Path file, IOException failure, WorldFolder names) {
        return new Failed(names.nameOf(file), Disk.reason(failure).replace(file + ": ", ""));
    }

    private static String codeOf(Source source) {
        return source.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
