package chunklab.cli;

import chunklab.cli.inspect.Inspection;
import chunklab.tune.Progress;
import chunklab.worlds.find.Worlds;
import chunklab.worlds.survey.ChosenChunks;
import chunklab.worlds.survey.LittleVisited;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "inspect",
        description =
                "Surveys a world, names its damage, and says what chosen chunks hold. It only reads, so a server may be running.",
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

    @Mixin
    private AreaOptions area = new AreaOptions();

    @Option(names = "--strict", description = "Exits 1 for what is irregular or warned of, too.")
    private boolean strict;

    @Override
    int run(Progress progress) throws IOException {
        if (inhabitedSeconds != null && inhabitedSeconds < 0) {
            throw new IllegalArgumentException("--inhabited is 0 or more, not " + inhabitedSeconds);
        }
        Worlds worlds = Worlds.find(path);
        Optional<ChosenChunks> chosen = area.in(worlds);
        if (out != null) {
            Files.createDirectories(out);
        }
        Optional<LittleVisited> little = inhabitedSeconds == null
                ? Optional.empty()
                : Optional.of(new LittleVisited(worlds, inhabitedSeconds, Optional.ofNullable(out)));
        Inspection inspection = new Inspection(worlds, chosen, little, progress);
        if (json) {
            printJson(inspection.survey());
        } else {
            inspection.lines().forEach(this::print);
        }
        if (out != null) {
            String name = String.valueOf(path.toAbsolutePath().normalize().getFileName());
            writePage(inspection.page(path).named(name), out);
        }
        return inspection.foundDamage() || (strict && inspection.foundDoubts()) ? Main.FOUND : Main.OK;
    }
}
