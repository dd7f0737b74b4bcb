package chunklab.cli.inspect;

import chunklab.cli.findings.DiscrepancyWording;
import chunklab.cli.findings.FileWording;
import chunklab.cli.findings.Lines;
import chunklab.grid.ChunkPos;
import chunklab.reports.records.Holdings;
import chunklab.reports.records.Survey;
import chunklab.reports.text.Numbers;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A survey for a terminal. The verdict comes first, and what needs doing last, where the eye is when it ends. */
final class SurveyLines {
    private static final int MOST_TYPES = 30;

    private final Survey survey;
    private final SurveyWording wording;
    private final List<String> lines = new ArrayList<>();

    SurveyLines(Survey survey, SurveyWording wording) {
        this.survey = survey;
        this.wording = wording;
    }

    List<String> all() {
        lines.add(survey.summary());
        survey.coverage().gaps().ifPresent(lines::add);
        addSizes();
        addKinds();
        if (survey.littleVisited() != null) {
            addSelections(survey.littleVisited());
        }
        if (survey.area() != null) {
            addArea(survey.area());
        }
        few("Heavy", survey.heavy().stream().map(HoldingsWording::sentenceOf));
        if (!survey.heavy().isEmpty()) {
            lines.add("Next [heavy]: " + HoldingsWording.NEXT);
        }
        few("Warning", wording.notesOnWhatIsNotRead().stream());
        lines.addAll(DiscrepancyWording.lines(survey.warnings()));
        lines.addAll(wording.irregular().lines("Irregular"));
        lines.addAll(wording.damaged().lines("Damaged"));
        lines.addAll(FileWording.lines(survey.damagedFiles()));
        return lines;
    }

    private void addSizes() {
        lines.add(survey.space().summary());
        few(
                "Store",
                survey.largestStores().stream()
                        .map(store -> survey.place(store) + " " + store.store() + ": "
                                + Numbers.count(store.chunks(), "chunk") + ", " + size(store.bytes())));
        list(
                "Other files",
                survey.otherBytes().entrySet().stream()
                        .limit(6)
                        .map(part -> part.getKey() + " (" + size(part.getValue()) + ")"));
    }

    private void addKinds() {
        counts("By status", survey.byStatus(), Numbers::count);
        counts("Size by status", survey.bytesByStatus(), SurveyLines::size);
        list(
                "Size by time inhabited",
                survey.byInhabited().stream()
                        .filter(band -> band.chunks() > 0)
                        .map(band -> band.name() + " (" + size(band.bytes()) + ")"));
        counts("By DataVersion", survey.byVersion(), Numbers::count);
        counts("By compression", survey.byCompression(), Numbers::count);
        few(
                "Large",
                survey.largest().stream()
                        .limit(3)
                        .map(one -> one.file() + ": chunk " + new ChunkPos(one.x(), one.z()) + ": "
                                + size(one.storedBytes()) + " stored, " + size(one.nbtBytes()) + " uncompressed"));
    }

    private void addSelections(Survey.Unvisited little) {
        boolean written = little.selections().stream().allMatch(one -> one.file() != null);
        lines.add(little.summary() + (written ? "" : " Give --out to write them as selections for MCA Selector."));
        few(
                "Selection",
                little.selections().stream()
                        .filter(one -> one.file() != null && one.chunks() > 0)
                        .map(one ->
                                one.file() + ": " + Numbers.count(one.chunks(), "chunk") + ", " + size(one.bytes())));
    }

    private void addArea(Holdings.OfArea area) {
        lines.add(area.summary());
        counts("Entities", area.entities(), Numbers::count);
        counts("Block entities", area.blockEntities(), Numbers::count);
        counts("Points of interest", area.pointsOfInterest(), Numbers::count);
        few(
                "Chunk",
                area.listed().stream()
                        .map(one -> new ChunkPos(one.x(), one.z()) + " at block " + one.blockX() + ", " + one.blockZ()
                                + ": " + one.state() + "; entities: " + Holdings.inWords(one.entities())
                                + "; block entities: " + Holdings.inWords(one.blockEntities())));
    }

    private void few(String title, Stream<String> items) {
        Lines.few(title, items.toList()).forEach(lines::add);
    }

    private void counts(String title, Map<String, Long> counts, LongFunction<String> words) {
        Stream<String> commonest = counts.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .limit(MOST_TYPES)
                .map(one -> one.getKey() + " (" + words.apply(one.getValue()) + ")");
        list(
                title,
                counts.size() > MOST_TYPES
                        ? Stream.concat(commonest, Stream.of("and more, which --json lists"))
                        : commonest);
    }

    private void list(String title, Stream<String> items) {
        String line = items.collect(Collectors.joining(", "));
        if (!line.isEmpty()) {
            lines.add(title + ": " + line);
        }
    }

    private static String size(long bytes) {
        return Numbers.bytes((double) bytes);
    }
}
