package chunklab.cli;

import chunklab.grid.ChunkPos;
import chunklab.inspect.Inspection;
import chunklab.reports.Figures;
import chunklab.reports.Survey;
import chunklab.store.WorldFolder;
import chunklab.tune.Progress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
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

    @Option(names = "--json", description = "Prints one JSON object.")
    private boolean json;

    @Option(names = "--out", paramLabel = "DIR", description = "Also writes a page with maps there.")
    private @Nullable Path out;

    @Override
    int run(Progress progress) throws IOException {
        WorldFolder world = WorldFolder.find(path);
        if (out != null) {
            Files.createDirectories(out);
        }
        Inspection inspection = Inspection.of(world, progress);
        Survey survey = inspection.survey();
        if (json) {
            printJson(survey);
        } else {
            describe(survey);
        }
        if (out != null) {
            writePage(
                    inspection
                            .page()
                            .named(String.valueOf(
                                    path.toAbsolutePath().normalize().getFileName())),
                    out);
        }
        return survey.damaged().isEmpty() ? Main.OK : Main.FOUND;
    }

    private void describe(Survey survey) {
        print(survey.summary());
        print(survey.space().summary());
        survey.stores()
                .forEach(store -> print("  " + store.dimension() + " " + store.store() + ": "
                        + Figures.count(store.chunks(), "chunk") + ", " + Figures.bytes((double) store.bytes())));
        counts("By status", survey.byStatus());
        counts("By DataVersion", survey.byVersion());
        counts("By compression", survey.byCompression());
        survey.largest().stream()
                .limit(3)
                .forEach(one -> print("Large: " + one.file() + ": chunk " + new ChunkPos(one.x(), one.z()) + ": "
                        + Figures.bytes(one.storedBytes()) + " stored, " + Figures.bytes(one.nbtBytes())
                        + " uncompressed"));
        survey.notes().forEach(note -> print("Warning: " + note));
        survey.damaged()
                .forEach(one -> print(
                        "Damaged: " + one.file() + ": chunk " + new ChunkPos(one.x(), one.z()) + ": " + one.problem()));
    }

    private void counts(String title, Map<String, Long> counts) {
        if (!counts.isEmpty()) {
            print(counts.entrySet().stream()
                    .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                    .map(one -> one.getKey() + " (" + Figures.count(one.getValue()) + ")")
                    .collect(Collectors.joining(", ", title + ": ", "")));
        }
    }
}
