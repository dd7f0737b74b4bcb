package chunklab.cli;

import chunklab.cli.inspect.Inspection;
import chunklab.grid.ChunkPos;
import chunklab.reports.records.Survey;
import chunklab.reports.text.Numbers;
import chunklab.tune.Progress;
import chunklab.worlds.find.Worlds;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "inspect",
        description = "Surveys a world and names its damage. It only reads, so a server may be running.",
        footer = Subcommand.EXAMPLE + "inspect /srv/minecraft/world --out survey")
final class InspectCommand extends Subcommand {
    @Parameters(
            paramLabel = "PATH",
            description = "A server folder, a world, a dimension, one store or one region file.")
    private Path path;

    @Option(names = "--out", paramLabel = "DIR", description = "Also writes a page with maps there.")
    private @Nullable Path out;

    @Option(
            names = "--inhabited",
            paramLabel = "SECONDS",
            description =
                    "Sums up the chunks that players were near for less than this. With --out, writes them as selections for MCA Selector.")
    private @Nullable Long inhabitedSeconds;

    @Override
    int run(Progress progress) throws IOException {
        if (inhabitedSeconds != null && inhabitedSeconds < 0) {
            throw new IllegalArgumentException("--inhabited is 0 or more, not " + inhabitedSeconds);
        }
        Worlds worlds = Worlds.find(path);
        if (out != null) {
            Files.createDirectories(out);
        }
        Inspection inspection =
                Inspection.of(worlds, Optional.ofNullable(inhabitedSeconds), Optional.ofNullable(out), progress);
        Survey survey = inspection.survey();
        if (json) {
            printJson(survey);
        } else {
            describe(survey);
            inspection.irregular().lines("Irregular", Survey.Finding::next).forEach(this::print);
            inspection.damaged().lines("Damaged", Survey.Finding::next).forEach(this::print);
        }
        if (out != null) {
            writePage(
                    inspection
                            .page(path)
                            .named(String.valueOf(
                                    path.toAbsolutePath().normalize().getFileName())),
                    out);
        }
        return survey.damaged().isEmpty() ? Main.OK : Main.FOUND;
    }

    private void describe(Survey survey) {
        print(survey.summary());
        print(survey.space().summary());
        Lines.few(
                        "Store",
                        survey.largestStores().stream()
                                .map(store -> survey.place(store) + " " + store.store() + ": "
                                        + Numbers.count(store.chunks(), "chunk") + ", "
                                        + Numbers.bytes((double) store.bytes()))
                                .toList())
                .forEach(this::print);
        list(
                "Other files",
                survey.otherBytes().entrySet().stream()
                        .limit(6)
                        .map(part -> part.getKey() + " (" + Numbers.bytes((double) part.getValue()) + ")"));
        counts("By status", survey.byStatus(), Numbers::count);
        counts("Size by status", survey.bytesByStatus(), bytes -> Numbers.bytes((double) bytes));
        list(
                "Size by time inhabited",
                survey.byInhabited().stream()
                        .filter(band -> band.chunks() > 0)
                        .map(band -> band.name() + " (" + Numbers.bytes((double) band.bytes()) + ")"));
        counts("By DataVersion", survey.byVersion(), Numbers::count);
        counts("By compression", survey.byCompression(), Numbers::count);
        survey.largest().stream()
                .limit(3)
                .forEach(one -> print("Large: " + one.file() + ": chunk " + new ChunkPos(one.x(), one.z()) + ": "
                        + Numbers.bytes(one.storedBytes()) + " stored, " + Numbers.bytes(one.nbtBytes())
                        + " uncompressed"));
        Survey.LittleVisited little = survey.littleVisited();
        if (little != null) {
            print(little.summary() + (out == null ? " Give --out to write them as selections for MCA Selector." : ""));
            Lines.few(
                            "Selection",
                            little.selections().stream()
                                    .filter(one -> one.file() != null && one.chunks() > 0)
                                    .map(one -> one.file() + ": " + Numbers.count(one.chunks(), "chunk") + ", "
                                            + Numbers.bytes((double) one.bytes()))
                                    .toList())
                    .forEach(this::print);
        }
        Lines.few("Warning", survey.notes()).forEach(this::print);
    }

    private void counts(String title, Map<String, Long> counts, LongFunction<String> words) {
        list(
                title,
                counts.entrySet().stream()
                        .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                        .map(one -> one.getKey() + " (" + words.apply(one.getValue()) + ")"));
    }

    private void list(String title, Stream<String> items) {
        String line = items.collect(Collectors.joining(", "));
        if (!line.isEmpty()) {
            print(title + ": " + line);
        }
    }
}
