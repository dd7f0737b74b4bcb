package chunklab.cli;

import chunklab.pyramid.Pyramids;
import chunklab.reports.Advice;
import chunklab.reports.Results;
import chunklab.tune.Progress;
import chunklab.tune.ServerKind;
import chunklab.tune.Tune;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "tune",
        description = "Measures this machine on a world's chunks, and advises on workers, compression and sync.",
        footer = Subcommand.EXAMPLE + "tune /srv/minecraft/world --cores 8")
final class TuneCommand extends Subcommand {
    @Parameters(
            arity = "0..1",
            paramLabel = "WORLD",
            description = "A world or its server's folder. It is only read. Default: the sample world.")
    private @Nullable Path world;

    @Option(names = "--quick", description = "About a minute and not five, with wider errors.")
    private boolean quick;

    @Option(names = "--out", paramLabel = "DIR", description = "For the report. Default: ${DEFAULT-VALUE}.")
    private Path out = Path.of("chunklab-report");

    @Option(
            names = "--scratch",
            paramLabel = "DIR",
            description = "For test files, on the disk to measure. Default: beside WORLD.")
    private @Nullable Path scratch;

    @Option(
            names = "--server",
            paramLabel = "K",
            description = "vanilla, paper, c2me or singleplayer. Default: detected.")
    private @Nullable ServerKind server;

    @Option(
            names = "--game",
            paramLabel = "G",
            description = "26.3, or 1.21 for anything up to 26.2. Default: detected.")
    private @Nullable Pyramids game;

    @Option(
            names = "--cores",
            paramLabel = "N",
            description = "The server's. Default: those that this process may use.")
    private @Nullable Integer cores;

    @Option(
            names = "--costs",
            paramLabel = "FILE",
            description = "A cost profile from calibrate. Default: the published estimate.")
    private @Nullable Path costs;

    @Option(names = "--flame", description = "Draws a flame graph of each benchmark. Not on Windows.")
    private boolean flame;

    @Override
    int run(Progress progress) throws IOException {
        Results results = new Tune(
                        new Tune.Request(
                                Optional.ofNullable(world),
                                out,
                                Optional.ofNullable(scratch),
                                Optional.ofNullable(server),
                                Optional.ofNullable(game),
                                Optional.ofNullable(cores).map(count -> Arguments.inRange("--cores", count, 1, 1024)),
                                Arguments.costs(costs),
                                quick,
                                flame),
                        progress)
                .run();
        print(String.join(" ", results.world().found()));
        results.warnings().forEach(warning -> print("Warning: " + warning));
        for (Advice advice : results.advice()) {
            print("");
            print(advice.topic());
            print("  " + advice.answer());
            Advice.Change change = advice.change();
            if (change != null) {
                print("  In " + change.file() + " (now " + change.current() + "):");
                print("      " + change.line());
            }
            print("  " + advice.confidence());
            advice.reasons().forEach(reason -> print("  - " + reason.text() + " [" + reason.label() + "]"));
        }
        print("");
        print("Report: " + out.resolve("index.html").toAbsolutePath().normalize());
        return Main.OK;
    }
}
