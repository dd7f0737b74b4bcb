package chunklab.cli.repair;

import chunklab.cli.findings.DamageWording;
import chunklab.cli.findings.FileWording;
import chunklab.cli.findings.FindingList;
import chunklab.cli.findings.NoteWording;
import chunklab.grid.ChunkPos;
import chunklab.grid.RegionPos;
import chunklab.region.Fault;
import chunklab.reports.records.Survey;
import chunklab.reports.text.Numbers;
import chunklab.store.StoreFolder;
import chunklab.worlds.repair.BackupRefusedException;
import chunklab.worlds.repair.FileOutcome;
import chunklab.worlds.repair.RegionOutcome;
import chunklab.worlds.repair.Remark;
import chunklab.worlds.repair.RepairOptions;
import chunklab.worlds.repair.RepairReport;
import chunklab.worlds.survey.DamagedChunk;
import chunklab.worlds.survey.FileFault;
import chunklab.worlds.survey.Mishap;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The sentences for what a repair leaves, and for what to do next. */
public record RepairWording(RepairReport report, RepairOptions options) {
    private static final String OLDER_GAME =
            " comes from an older game than some of the world's chunks. Start the world with the newer game only.";

    public static String of(BackupRefusedException refused, Path backup, Path world) {
        String why = switch (refused.refusal()) {
            case HOLDS_THE_WORLD -> "holds " + world + " itself; name the backup alone";
            case SEVERAL -> "holds several copies of this world, or fits several worlds there; name one of them";
            case OTHER_SEED -> "is of another world: its seed is not that of " + world;
            case OTHER_PAST ->
                "is of another world with the same land: its chunks have another past than those of " + world;
            case OTHER_CHUNKS -> "is of another world or dimension: its chunks do not agree with those of " + world;
            case NO_EVIDENCE ->
                "cannot be shown to be of " + world + ": it needs that dimension, with the world's level.dat or with"
                        + " some of the same chunks";
        };
        return "the backup " + backup + " " + why + ". Nothing was changed.";
    }

    FindingList damage() {
        Set<Path> leftAlone = report.regions().stream()
                .filter(region -> region.failure().isPresent()
                        || region.remarks().keySet().stream().anyMatch(Remark::leavesWorkUndone))
                .map(RegionOutcome::file)
                .collect(Collectors.toSet());
        return FindingList.ofDamaged(
                report.damaged(),
                report.found().all(),
                chunk -> leftAlone.contains(chunk.file())
                        ? "Remove what kept its file from being changed, and run repair again."
                        : nextFor(chunk));
    }

    /** For chunks of which no source has anything. */
    String nextForLoss() {
        return "No whole record is left. Give --from with " + (options.backup().isEmpty() ? "a" : "another")
                + " backup. If there is none, --drop lets the game make "
                + (options.area().isEmpty() ? "it afresh." : "it afresh, in a run without an area.");
    }

    List<String> notes() {
        List<String> notes = new ArrayList<>(NoteWording.of(
                report.found(), report.files().stream().map(FileOutcome::file).toList()));
        for (Path dimension : report.withoutBackup()) {
            notes.add("Nothing in the backup proves to be " + report.found().nameOf(dimension)
                    + ". Repair that with its own backup" + (options.drop() ? ", or with --drop alone." : "."));
        }
        for (RegionOutcome region : report.regions()) {
            region.remarks()
                    .forEach((remark, count) -> of(remark, count, region)
                            .ifPresent(
                                    sentence -> notes.add(report.found().all().nameOf(region.file()) + sentence)));
        }
        report.files().stream()
                .filter(file -> file.obstacle().equals(Optional.of(Remark.OLDER_GAME)))
                .forEach(file -> notes.add(report.found().all().nameOf(file.file()) + OLDER_GAME));
        return notes;
    }

    /** Of a file that stays damaged. */
    Optional<Survey.FileFinding> rowOf(FileOutcome file) {
        String next = file.obstacle()
                .map(obstacle -> "It is left alone, since " + reasonOf(obstacle))
                .orElse(
                        file.failure().isPresent()
                                ? "Mend what kept it from being written, and run repair again."
                                : "No sound copy was found. Give --from with "
                                        + (options.backup().isEmpty() ? "a" : "another") + " backup.");
        return file.fault().map(damaged -> {
            Survey.FileFinding row = FileWording.rowOf(damaged, report.found().all());
            return damaged.fault() == FileFault.UNREADABLE
                    ? row
                    : new Survey.FileFinding(row.file(), row.code(), row.problem(), next);
        });
    }

    private String nextFor(DamagedChunk chunk) {
        if (chunk.fault().mayBeSound() || chunk.trueRegion().isPresent()) {
            return DamageWording.of(chunk).next();
        } else if (chunk.mishap().equals(Optional.of(Mishap.TEXT_TRANSFER))) {
            return "The transfer took more bytes than can be put back, and the original still has them. Copy the world again in binary mode, or give --from with a backup.";
        }
        return chunk.fault() == Fault.WRONG_SLOT
                ? "The game loads that data here, and the slot's own chunk was not found. Give --from with a backup"
                        + " that has it. To have it made afresh, name it with --chunks and --drop."
                : nextForLoss();
    }

    /** What follows the file's name. Those that the line of a rewritten file counts have none. */
    private static Optional<String> of(Remark remark, int count, RegionOutcome region) {
        boolean terrain = region.store() == StoreFolder.Kind.CHUNKS;
        return Optional.ofNullable(
                switch (remark) {
                    case CLEARED_ENTRIES, UNKNOWN_SLOTS, DUPLICATE_ENTITIES, UNCERTAIN_ENTITIES -> null;
                    case OLDER_GAME -> OLDER_GAME;
                    case SENT_AS_TEXT ->
                        " had been sent in text mode, which is undone. Transfer worlds in binary mode.";
                    case UNPLACED_RECORDS ->
                        ": " + Numbers.count(count, "whole record") + " cannot be placed, since "
                                + (region.store() == StoreFolder.Kind.POI
                                        ? "points of interest record no position, and no point shows it here."
                                        : "no chunk is named there.");
                    case UNLISTED_CHUNKS ->
                        ": the whole records of " + Numbers.count(count, "chunk") + " have empty slots. "
                                + (terrain
                                        ? "Unless they were pruned on purpose, give --unlisted to bring them back."
                                        : "The game leaves such records when it deletes; if this header was hit, repair this"
                                                + " file with --unlisted.");
                    case UNLISTED_AND_LASTING ->
                        " does not list " + Numbers.count(count, "chunk")
                                + " that had animals, kept mobs or points of interest. Repair this file with --unlisted. Only if players removed them, --drop accepts that.";
                    case MISPLACED_CHUNKS ->
                        " has the only copy of " + Numbers.count(count, "chunk")
                                + " in another's slot. That is not dropped.";
                    case ANOTHER_REGION ->
                        " holds " + Numbers.count(count, "whole record")
                                + " of another region or store, under this one's name. They stay until --from gives its own.";
                    case ANOTHER_REGION_SET_ASIDE ->
                        " held " + Numbers.count(count, "whole record")
                                + " of another region or store. If their own file is"
                                + " missing, they are in the copy that is kept of this one.";
                    case WITHOUT_TERRAIN ->
                        " holds " + Numbers.count(count, "chunk") + " without terrain. If that was lost, give --from"
                                + " with a backup, and --chunks unless its whole file is missing. If it was pruned,"
                                + " --drop removes what is left.";
                    case ONLY_IN_BACKUP ->
                        " is missing, as pruning would leave it, so it is not restored. If it was lost, add --chunks "
                                + areaOf(RegionPos.ofFile(region.file())) + ".";
                    case BACKUP_DIFFERS ->
                        " has other chunks in the backup, so nothing is taken from there or dropped.";
                    case BACKUP_UNREADABLE ->
                        " cannot be read in the backup, so nothing is taken from there or dropped.";
                    case NOT_IN_BACKUP ->
                        ": " + Numbers.count(count, "chunk")
                                + " of the area left unchanged, for lack of a version in the backup. "
                                + (terrain
                                        ? "Add --drop to have those made afresh."
                                        : "Give the whole world's backup, or add --drop.");
                    case HELD_BACK -> " has nothing dropped or rolled back, since " + reasonOf(remark);
                    case LINK, READ_ONLY, UNREADABLE, TOO_LARGE_TO_UNDO, NAME_TAKEN ->
                        " is left alone, since " + reasonOf(remark);
                });
    }

    private static String reasonOf(Remark obstacle) {
        return switch (obstacle) {
            case LINK -> "it is a link. Repair the folder that it leads to.";
            case TOO_LARGE_TO_UNDO ->
                "it was sent in text mode, and is too large to undo that. Copy it again in binary mode.";
            case READ_ONLY -> "it or its folder is read-only.";
            case UNREADABLE -> "it cannot be read. Check its permissions and the disk.";
            case NAME_TAKEN -> "a file beside it is named unreadable, or a folder has its name or that with .tmp.";
            default -> "one of the region's three files cannot be changed.";
        };
    }

    private static String areaOf(RegionPos region) {
        ChunkPos first = region.chunkAt(0);
        ChunkPos last = region.chunkAt(RegionPos.CHUNKS - 1);
        return first.x() + "," + first.z() + ":" + last.x() + "," + last.z();
    }
}
