package chunklab.cli.inspect;

import chunklab.grid.ChunkPos;
import chunklab.region.RegionFile;
import chunklab.region.RegionHeader;
import chunklab.reports.inspect.InspectPage;
import chunklab.reports.page.Figure;
import chunklab.store.ChunkDamage;
import chunklab.store.WorldFolder;
import chunklab.worlds.repair.RecordSearch;
import chunklab.worlds.survey.RegionFindings;
import chunklab.worlds.survey.RegionSurvey;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** What each sector of the worst files holds. */
final class SectorMaps {
    private static final int MOST_FILES = 4;
    private static final int MOST_CELLS = 3000;

    /** The letters of {@link Figure.SectorMap}. A cell of several sectors shows the one that comes last here. */
    private static final String BY_RANK = "FXURDH";

    private record Candidate(RegionFindings region, int damaged, long unnamedBytes) {}

    private static final Comparator<Candidate> WORST_FIRST = Comparator.comparingInt(Candidate::damaged)
            .thenComparing(one -> !one.region.restIsFree())
            .thenComparingLong(Candidate::unnamedBytes)
            .reversed();

    private final List<Candidate> worst = new ArrayList<>();
    private int candidates;

    void add(RegionFindings region) {
        long unnamed = region.space().freeBytes() + region.space().damagedBytes();
        if (unnamed > 0 || !region.restIsFree()) {
            candidates++;
            worst.add(new Candidate(region, region.survey().damaged().size(), unnamed));
            worst.sort(WORST_FIRST);
            worst.subList(Math.min(MOST_FILES, worst.size()), worst.size()).clear();
        }
    }

    InspectPage.Drawn draw(WorldFolder names) {
        List<Figure> figures = worst.stream()
                .flatMap(
                        one -> draw(one.region, names.nameOf(one.region.survey().file())).stream())
                .toList();
        return new InspectPage.Drawn(figures, candidates - figures.size());
    }

    /** Empty for a file that cannot be read, which the list of damage says. */
    private static Optional<Figure> draw(RegionFindings region, String name) {
        RegionSurvey survey = region.survey();
        Set<ChunkPos> damaged =
                survey.damaged().stream().map(ChunkDamage::chunk).collect(Collectors.toSet());
        Cells cells = new Cells(RegionHeader.sectorsFor(survey.fileBytes()), region.restIsFree() ? 'F' : 'X');
        cells.paint(0, RegionHeader.SECTORS, 'H');

        try (RegionFile file = RegionFile.open(survey.file())) {
            for (RegionFile.Entry entry : file.entries()) {
                boolean sound = !damaged.contains(entry.chunk());
                cells.paint(entry.firstSector(), entry.sectors(), sound ? 'U' : 'D');
            }
            if (!region.restIsFree()) {
                RecordSearch.sectorsOfRecordsIn(survey).stream().forEach(sector -> cells.paint(sector, 1, 'R'));
            }
        } catch (IOException unreadable) {
            return Optional.empty();
        }
        return cells.letters.length == 0
                ? Optional.empty()
                : Optional.of(new Figure.SectorMap(name, cells.sectorsEach, new String(cells.letters)));
    }

    private static final class Cells {
        final int sectorsEach;
        final char[] letters;

        Cells(int sectors, char unnamed) {
            this.sectorsEach = sectors / MOST_CELLS + 1;
            this.letters = new char[(sectors + sectorsEach - 1) / sectorsEach];
            Arrays.fill(letters, unnamed);
        }

        void paint(int first, int count, char letter) {
            for (int sector = first; sector < first + count && sector / sectorsEach < letters.length; sector++) {
                if (BY_RANK.indexOf(letter) > BY_RANK.indexOf(letters[sector / sectorsEach])) {
                    letters[sector / sectorsEach] = letter;
                }
            }
        }
    }
}
