package chunklab.worlds.repair;

import chunklab.worlds.survey.Area;
import java.nio.file.Path;
import java.util.Optional;

/**
 * What a repair may do, beyond giving each damaged chunk its newest whole record.
 *
 * @param backup an unpacked server folder, world, dimension, store or region file, which is only read
 * @param area chunks to take for lost, whatever their state. Only their regions are then repaired.
 * @param dimension where the area is. By default, where the path says, or else the overworld.
 * @param unlisted whether to list whole records whose slots are merely empty
 * @param drop whether to remove what cannot be brought back; with an area, only there
 * @param dryRun whether only to read, and to report what a run would
 */
public record RepairOptions(
        Optional<Path> backup,
        Optional<Area> area,
        Optional<String> dimension,
        boolean unlisted,
        boolean drop,
        boolean dryRun) {
    public static RepairOptions defaults() {
        return new RepairOptions(Optional.empty(), Optional.empty(), Optional.empty(), false, false, false);
    }

    public RepairOptions withBackup(Path path) {
        return new RepairOptions(Optional.of(path), area, dimension, unlisted, drop, dryRun);
    }

    public RepairOptions withArea(Area chunks) {
        return new RepairOptions(backup, Optional.of(chunks), dimension, unlisted, drop, dryRun);
    }

    public RepairOptions withDimension(String id) {
        return new RepairOptions(backup, area, Optional.of(id), unlisted, drop, dryRun);
    }

    public RepairOptions withUnlisted(boolean list) {
        return new RepairOptions(backup, area, dimension, list, drop, dryRun);
    }

    public RepairOptions withDrop(boolean remove) {
        return new RepairOptions(backup, area, dimension, unlisted, remove, dryRun);
    }

    public RepairOptions withDryRun(boolean onlyRead) {
        return new RepairOptions(backup, area, dimension, unlisted, drop, onlyRead);
    }
}
