package chunklab.cli.inspect;

import chunklab.grid.ChunkPos;
import chunklab.region.RegionFile;
import chunklab.region.SidecarIndex;
import chunklab.region.StorageOptions;
import chunklab.reports.page.Figure;
import chunklab.store.ChunkDamage;
import chunklab.worlds.survey.RecordJudge;
import chunklab.worlds.survey.RegionSurvey;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** What each sector of a file holds. */
final class SectorMaps {
    private static final int MOST_CELLS = 3000;

    private SectorMaps() {}

    /** Empty for a file that cannot be read, which the list of damage says. */
    static Optional<Figure> of(Path path, String name) throws IOException {
        RegionSurvey survey = RecordJudge.ofFileAlone(path).survey(path, StorageOptions.defaults(), SidecarIndex.NONE);
        Set<ChunkPos> damaged =
                survey.damaged().stream().map(ChunkDamage::chunk).collect(Collectors.toSet());
        long sectors = (survey.fileBytes() + RegionFile.SECTOR_BYTES - 1) / RegionFile.SECTOR_BYTES;
        int perCell = (int) (sectors / MOST_CELLS + 1);
        char[] cells = new char[(int) ((sectors + perCell - 1) / perCell)];
        Arrays.fill(cells, 'F');
        try (RegionFile file = RegionFile.open(path)) {
            for (RegionFile.Entry entry : file.entries()) {
                for (long sector = entry.firstSector();
                        sector < Math.min(sectors, (long) entry.firstSector() + entry.sectors());
                        sector++) {
                    int cell = (int) (sector / perCell);
                    cells[cell] = damaged.contains(entry.chunk()) || cells[cell] == 'D' ? 'D' : 'U';
                }
            }
        } catch (IOException unreadable) {
            return Optional.empty();
        }
        Arrays.fill(cells, 0, Math.min(cells.length, perCell == 1 ? 2 : 1), 'H');
        return cells.length == 0
                ? Optional.empty()
                : Optional.of(new Figure.SectorMap(name, perCell, new String(cells)));
    }
}
