package chunklab.cli.inspect;

import static chunklab.cli.inspect.HoldingsWording.named;

import chunklab.cli.findings.DiscrepancyWording;
import chunklab.cli.findings.FileWording;
import chunklab.cli.findings.FindingList;
import chunklab.cli.findings.NoteWording;
import chunklab.reports.records.Holdings;
import chunklab.reports.records.Survey;
import chunklab.reports.text.Numbers;
import chunklab.store.StoreFolder;
import chunklab.store.WorldFolder;
import chunklab.worlds.find.Worlds;
import chunklab.worlds.survey.AreaSurvey;
import chunklab.worlds.survey.ChosenChunks;
import chunklab.worlds.survey.DamagedFile;
import chunklab.worlds.survey.HeavyChunk;
import chunklab.worlds.survey.LittleVisited;
import chunklab.worlds.survey.SpaceUse;
import chunklab.worlds.survey.TimeInhabited;
import chunklab.worlds.survey.WorldSurvey;
import chunklab.worlds.survey.WorldTotals;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Puts the library's survey into the words and keys of {@code --json}. */
record SurveyWording(WorldSurvey found, Optional<ChosenChunks> area) {
    private static final int MOST_OTHER_FOLDERS = 20;

    FindingList damaged() {
        return FindingList.ofDamaged(found.damaged(), names());
    }

    FindingList irregular() {
        return FindingList.ofIrregular(found.irregular(), names());
    }

    /** The notes that are neither a discrepancy nor a heavy chunk. */
    List<String> notesOnWhatIsNotRead() {
        List<String> notes = new ArrayList<>(NoteWording.of(
                found.worlds(),
                found.files().damaged().stream().map(DamagedFile::file).toList()));
        NoteWording.ifNewer("The newest chunk", found.totals().newestVersion()).ifPresent(notes::add);
        if (area.isEmpty() && found.heavyChunks() > found.heavy().size()) {
            notes.add("Of " + Numbers.count(found.heavyChunks(), "heavy chunk") + ", only the heaviest are named.");
        }
        return notes;
    }

    Survey survey(Optional<LittleVisited> little) throws IOException {
        WorldTotals totals = found.totals();
        List<Survey.Warning> warnings = found.discrepancies().stream()
                .map(one -> DiscrepancyWording.rowOf(one, names()))
                .toList();
        List<Holdings.Heavy> heavy = found.heavy().stream()
                .filter(this::isAskedFor)
                .map(one -> HoldingsWording.of(one, names()))
                .toList();
        List<String> notes = notesOnWhatIsNotRead();
        warnings.forEach(warning -> notes.add(warning.sentence()));
        heavy.forEach(one -> notes.add(HoldingsWording.sentenceOf(one)));
        SpaceUse space = totals.space();
        Map<String, Long> byCompression = new TreeMap<>();
        totals.byCompression()
                .forEach((kind, count) -> byCompression.put(kind.name().toLowerCase(Locale.ROOT), count));
        return new Survey(
                totals.chunks(),
                damaged().rows(),
                found.files().damaged().stream()
                        .map(file -> FileWording.rowOf(file, names()))
                        .toList(),
                irregular().rows(),
                warnings,
                heavy,
                area.isEmpty()
                        ? null
                        : HoldingsWording.of(
                                AreaSurvey.of(area.get()), area.get().dimension(), names()),
                new Survey.Coverage(
                        found.files().sound(), found.files().notJudged().size(), totals.sectionsNotJudged()),
                found.worlds().namesOf(names()),
                stores(),
                new Survey.Space(
                        space.dataBytes(),
                        space.headerBytes(),
                        space.roundingBytes(),
                        space.freeBytes(),
                        space.damagedBytes()),
                otherBytes(),
                new TreeMap<>(named(totals.byStatus())),
                new TreeMap<>(named(totals.bytesByStatus())),
                totals.byInhabited().entrySet().stream()
                        .map(band -> new Survey.Share(
                                nameOf(band.getKey()),
                                band.getValue().chunks(),
                                band.getValue().bytes()))
                        .toList(),
                little.isEmpty() ? null : unvisited(little.get()),
                new TreeMap<>(named(totals.byVersion())),
                byCompression,
                totals.largest().stream()
                        .map(one -> new Survey.Large(
                                names().nameOf(one.file()),
                                one.chunk().x(),
                                one.chunk().z(),
                                one.storedBytes(),
                                one.nbtBytes()))
                        .toList(),
                notes);
    }

    private WorldFolder names() {
        return found.worlds().all();
    }

    private boolean isAskedFor(HeavyChunk heavy) {
        return area.stream()
                .allMatch(chosen -> chosen.area().contains(heavy.chunk())
                        && chosen.stores().stream()
                                .anyMatch(store ->
                                        store.path().equals(heavy.file().getParent())));
    }

    private List<Survey.Store> stores() throws IOException {
        List<Survey.Store> stores = new ArrayList<>();
        for (WorldTotals.OfStore sum : found.totals().stores()) {
            StoreFolder store = sum.store();
            stores.add(new Survey.Store(
                    worldOf(store),
                    store.dimension(),
                    store.kind().folderName(),
                    sum.files(),
                    sum.chunks(),
                    sum.bytes()));
        }
        return stores;
    }

    private String worldOf(StoreFolder store) throws IOException {
        Worlds worlds = found.worlds();
        return worlds.nameOf(worlds.worldOf(store));
    }

    /** All but the region files and the sidecars that they name, the largest part first. */
    private Map<String, Long> otherBytes() {
        Map<String, Long> all = new HashMap<>(found.worlds().otherBytes());
        all.put("unlisted or damaged sidecars", found.totals().otherSidecarBytes());
        Map<String, Long> largestFirst = new LinkedHashMap<>();
        all.entrySet().stream()
                .filter(part -> part.getValue() > 0)
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed().thenComparing(Map.Entry.comparingByKey()))
                .forEachOrdered(part -> largestFirst.merge(
                        largestFirst.size() < MOST_OTHER_FOLDERS ? part.getKey() : "others",
                        part.getValue(),
                        Long::sum));
        return largestFirst;
    }

    private Survey.Unvisited unvisited(LittleVisited little) throws IOException {
        List<Survey.Selection> selections = new ArrayList<>();
        for (LittleVisited.OfDimension one : little.finish()) {
            selections.add(new Survey.Selection(
                    worldOf(one.store()),
                    one.store().dimension(),
                    one.amount().chunks(),
                    one.amount().bytes(),
                    one.file().map(Path::toString).orElse(null)));
        }
        return new Survey.Unvisited(
                little.seconds(),
                selections.stream().mapToLong(Survey.Selection::chunks).sum(),
                selections.stream().mapToLong(Survey.Selection::bytes).sum(),
                selections);
    }

    private static String nameOf(TimeInhabited band) {
        return switch (band) {
            case NEVER -> "never";
            case UNDER_10_SECONDS -> "under 10 s";
            case UNDER_A_MINUTE -> "10 s to 1 min";
            case UNDER_10_MINUTES -> "1 to 10 min";
            case UNDER_AN_HOUR -> "10 min to 1 h";
            case LONGER -> "1 h or more";
            case NOT_RECORDED -> "not recorded";
        };
    }
}
