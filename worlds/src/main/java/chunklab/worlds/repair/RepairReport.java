package chunklab.worlds.repair;

import chunklab.worlds.find.Worlds;
import chunklab.worlds.survey.DamagedChunk;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/**
 * What a repair did, or what a dry run would do. It takes a few bits for each chunk that it names.
 *
 * @param found all that lies at the path, with notes on what was not read
 * @param worlds the top folders of those that were repaired
 * @param backups for each dimension's folder, that of the backup which proved to be its own
 * @param withoutBackup folders of dimensions that need a backup, where the one that was given has none
 * @param regionFiles how many were read
 * @param regions those of them that changed, or of which there is something to say
 * @param damaged the chunks that stay so
 * @param files the other files that were damaged
 */
public record RepairReport(
        Worlds found,
        List<Path> worlds,
        Map<Path, Path> backups,
        List<Path> withoutBackup,
        int regionFiles,
        List<RegionOutcome> regions,
        Collection<DamagedChunk> damaged,
        List<FileOutcome> files) {
    /** Whether nothing is damaged, gone or left undone. */
    public boolean isWhole() {
        return regions.stream().allMatch(RegionOutcome::isWhole)
                && files.stream()
                        .allMatch(file ->
                                file.from().isPresent() && file.obstacle().isEmpty());
    }
}
