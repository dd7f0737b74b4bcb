package chunklab.cli;

import chunklab.reports.records.ObservedRun;
import chunklab.reports.records.Results;
import chunklab.tune.Progress;
import chunklab.tune.Target;
import chunklab.tune.Tune;
import chunklab.tune.advice.Advisor;
import chunklab.tune.server.GameVersion;
import chunklab.tune.server.Server;
import chunklab.tune.server.ServerKind;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "tune",
        description =
                "Reads a server's files and logs, measures this machine, and advises on workers, compression and sync.",
        footer = Subcommand.EXAMPLE + "tune /srv/minecraft --radius 5000")
final class TuneCommand extends Subcommand {
    @Parameters(
            arity = "0..1",
            paramLabel = "WORLD",
            description = "A world or its server's folder. It is only read. Default: the sample world.")
    private @Nullable Path world;

    @Option(names = "--quick", description = "Under a minute and not three, with wider errors.")
    private boolean quick;

    @Option(
            names = "--dry-run",
            description = "Prints what was found about the server and its logs, and measures nothing.")
    private boolean dryRun;

    @Option(
            names = "--radius",
            paramLabel = "BLOCKS",
            description = "Gives the hours and gigabytes to pregenerate this far.")
    private @Nullable Integer radius;

    @Option(names = "--players", paramLabel = "N", description = "Also advises for play, with this many online.")
    private @Nullable Integer players;

    @Option(
            names = "--observed",
            paramLabel = "WORKERS:RATE",
            description = "A pregeneration that is not in the logs, such as 4:62. May be repeated.")
    private List<ObservedRun> observed = new ArrayList<>();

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
            description =
                    "vanilla, spigot, paper, folia, moonrise, c2me, hybrid or singleplayer; or a loader or fork, such as fabric or purpur. Default: found out.")
    private @Nullable ServerKind server;

    @Option(names = "--game", paramLabel = "G", description = "The game's version, such as 1.21.4. Default: found out.")
    private @Nullable String game;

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
        Advisor.Questions questions = new Advisor.Questions(
                Optional.ofNullable(radius).map(blocks -> Arguments.inRange("--radius", blocks, 1, 30_000_000)),
                Optional.ofNullable(players).map(count -> Arguments.inRange("--players", count, 1, 100_000)));
        Tune.Request request = new Tune.Request(
                Optional.ofNullable(world),
                out,
                Optional.ofNullable(scratch),
                Arguments.costs(costs),
                questions,
                quick,
                flame);
        Server.Given given = new Server.Given(
                Optional.ofNullable(server),
                Optional.ofNullable(game).flatMap(name -> GameVersion.named(name, GameVersion.Source.GIVEN)),
                Optional.ofNullable(cores).map(count -> Arguments.inRange("--cores", count, 1, 1024)));
        Target target = Target.find(new Target.Request(
                request.given(), given, Optional.ofNullable(game).map(Arguments::pyramids), observed));
        if (dryRun) {
            return say(TuneJson.ofDryRun(target), TuneText.dryRun(target));
        }
        // They should not wait for the measurements, which a full disk may not even allow.
        if (!json) {
            TuneText.urgentTroubles(target).forEach(this::print);
        }
        Results results = new Tune(target, request, progress).run();
        Path report = out.resolve("index.html").toAbsolutePath().normalize();
        List<String> lines = new ArrayList<>(TuneText.answer(results, radius != null));
        if (world != null && target.troubles().isEmpty()) {
            lines.add(1, TuneText.logsRead(target));
        }
        lines.add("Report: " + report);
        return say(TuneJson.of(target, results, report), lines);
    }

    private int say(TuneJson forPrograms, List<String> forPeople) throws IOException {
        if (json) {
            printJson(forPrograms);
        } else {
            forPeople.forEach(this::print);
        }
        return Main.OK;
    }
}
