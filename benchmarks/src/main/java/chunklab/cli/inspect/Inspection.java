package chunklab.cli.inspect;

import chunklab.cli.findings.DiscrepancyWording;
import chunklab.cli.findings.FileWording;
import chunklab.cli.findings.FindingList;
import chunklab.reports.inspect.DamageSection;
import chunklab.reports.inspect.InspectPage;
import chunklab.reports.records.Survey;
import chunklab.tune.Progress;
import chunklab.worlds.find.Note;
import chunklab.worlds.find.Worlds;
import chunklab.worlds.survey.ChosenChunks;
import chunklab.worlds.survey.LittleVisited;
import chunklab.worlds.survey.WorldSurvey;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** One run of {@code inspect}: the library's survey, and the three forms in which people are given it. */
public final class Inspection {
    private final WorldSurvey found;
    private final SurveyWording wording;
    private final Survey survey;
    private final WorldMaps worldMaps;
    private final SectorMaps sectorMaps = new SectorMaps();
    private final Teleports teleports;

    /** Only reads the worlds. */
    public Inspection(Worlds worlds, Optional<ChosenChunks> area, Optional<LittleVisited> little, Progress progress)
            throws IOException {
        this.teleports = new Teleports(worlds);
        this.worldMaps = new WorldMaps(
                worlds.all(), chunk -> little.isPresent() && little.get().selects(chunk));
        this.found = WorldSurvey.of(worlds, (region, done, total) -> {
            worldMaps.add(region);
            sectorMaps.add(region);
            if (little.isPresent()) {
                little.get().add(region);
            }
            progress.show("Reading regions", done, total);
        });
        this.wording = new SurveyWording(found, area);
        this.survey = wording.survey(little);
    }

    public boolean foundDamage() {
        return found.hasDamage();
    }

    /** Whether anything is irregular or warned of. The note on a plugin's cache is no warning. */
    public boolean foundDoubts() {
        long caches = found.worlds().notes().stream()
                .filter(Note.NoWorld.class::isInstance)
                .count();
        return !survey.irregular().isEmpty() || survey.notes().size() > caches;
    }

    /** What {@code --json} prints. */
    public Survey survey() {
        return survey;
    }

    public List<String> lines() {
        return new SurveyLines(survey, wording).all();
    }

    /** Its commands name the path that was given. */
    public InspectPage page(Path given) throws IOException {
        Worlds worlds = found.worlds();
        DamageSection damage = new DamageSection(
                survey,
                rowsOf(wording.damaged(), given),
                rowsOf(wording.irregular(), given),
                found.files().damaged().stream()
                        .map(file -> FileWording.stepFor(file).commandFor(given))
                        .toList(),
                found.discrepancies().stream()
                        .map(one -> DiscrepancyWording.commandFor(one, given))
                        .toList(),
                teleports::inFile);
        return new InspectPage(survey, damage, worldMaps.draw(worlds, teleports, given), sectorMaps.draw(worlds.all()));
    }

    private static List<DamageSection.Row> rowsOf(FindingList findings, Path given) {
        return findings.groups().stream()
                .map(group -> new DamageSection.Row(
                        group.first(), group.chunks(), group.step().commandFor(given)))
                .toList();
    }
}
