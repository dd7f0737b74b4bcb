package chunklab.cli;

import chunklab.crash.Replay;
import chunklab.crash.Scenario;
import chunklab.crash.Storyboard;
import chunklab.crash.Subject;
import chunklab.crash.Verdicts;
import chunklab.crash.recording.Recording;
import chunklab.region.WriteMode;
import chunklab.reports.crash.CrashSections;
import chunklab.reports.records.CrashVerdict;
import chunklab.reports.records.Machine;
import chunklab.reports.text.Numbers;
import chunklab.reports.text.Shell;
import chunklab.tune.Progress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "crash",
        description = {
            "Explores what kills, power cuts and disk faults do to each write mode. Exits 1 only if batched has a violation.",
            "",
            "With --world, judges any other program instead: runs COMMAND under strace (Linux only), and tells what a kill"
                    + " or a power cut at any moment could have done to each chunk. Exits 1 for a violation, and 2 if"
                    + " there is no verdict.",
            "COMMAND really runs and really changes DIR: give it a copy of your world. With --json, its output"
                    + " goes to standard error."
        },
        showEndOfOptionsDelimiterInUsageHelp = true,
        footer = Subcommand.EXAMPLE + "crash --world copy-of-world -- java -jar server.jar nogui")
final class CrashCommand extends Subcommand {
    @Option(names = "--writes", paramLabel = "W", description = "sync, unsynced or batched. Default: all three.")
    private @Nullable WriteMode writes;

    @Option(names = "--world", paramLabel = "DIR", description = "The folder in which COMMAND writes region files.")
    private @Nullable Path world;

    @Parameters(
            paramLabel = "COMMAND",
            description = "The program and its arguments, after --. It may write up to " + Recording.LIMITS + ".")
    private List<String> command = new ArrayList<>();

    @Option(
            names = "--only",
            paramLabel = "kill",
            description = "With --world, leaves power cuts out of the verdict: for a program that never syncs.")
    private @Nullable String only;

    @Option(names = "--seed", paramLabel = "S", description = "Of the sampled runs. Default: ${DEFAULT-VALUE}.")
    private long seed = 1;

    @Option(
            names = "--replay",
            paramLabel = "SCENARIO",
            description = "Instead, steps through one counterexample. Needs --writes.")
    private @Nullable String replay;

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "Also writes a page there, to step through the counterexamples.")
    private @Nullable Path out;

    @Override
    int run(Progress progress) throws IOException {
        if (only != null && !only.equalsIgnoreCase("kill")) {
            throw new IllegalArgumentException("--only takes kill, and not " + only);
        }
        if (world != null || !command.isEmpty() || only != null) {
            if (world == null || command.isEmpty() || writes != null || replay != null) {
                throw new IllegalArgumentException(
                        "to judge a program, give --world DIR and then -- COMMAND, without --writes or --replay");
            }
            CrashVerdict.Trigger worst = only == null ? CrashVerdict.Trigger.POWER_CUT : CrashVerdict.Trigger.KILL;
            return new CrashProgram(this, world, command, json, worst, seed, out).run(progress);
        }
        if (replay != null) {
            if (writes == null) {
                throw new IllegalArgumentException("--replay needs --writes");
            }
            return replay(Subject.of(writes), Scenario.parse(replay));
        }
        if (out != null) {
            Files.createDirectories(out);
        }
        List<CrashVerdict> verdicts = new ArrayList<>();
        for (WriteMode mode : writes == null ? List.of(WriteMode.values()) : List.of(writes)) {
            progress.show("Exploring " + mode.name().toLowerCase(Locale.ROOT), 0, 0);
            verdicts.add(Verdicts.of(mode, Verdicts.Budget.FULL, seed));
        }
        if (json) {
            printJson(Map.of("modes", verdicts));
        } else {
            verdicts.forEach(this::describe);
            print(CrashVerdict.LIMITS);
        }
        if (out != null) {
            writePage(CrashSections.page(verdicts, setup(seed)), out);
        }
        return verdicts.stream().anyMatch(one -> one.writes().equals("batched") && one.violations() > 0)
                ? Main.FOUND
                : Main.OK;
    }

    static Map<String, String> setup(long seed) {
        Map<String, String> setup = new LinkedHashMap<>(Machine.describe());
        setup.put("Seed", String.valueOf(seed));
        return setup;
    }

    private void describe(CrashVerdict verdict) {
        print(verdict.writes() + ": " + Numbers.count(verdict.violations(), "violation") + " in "
                + Numbers.count(verdict.states(), "distinct state") + " (simulated)");
        verdict.passes()
                .forEach(pass -> print("  " + (pass.exhaustive() ? "exhaustive: " : "sampled: ") + pass.covers() + ": "
                        + Numbers.count(pass.states(), "new state")));
        for (String transition : CrashSections.transitions(List.of(verdict))) {
            List<String> violations = CrashSections.violations(verdict, transition);
            print(String.format(
                    Locale.ROOT,
                    "  %-26s%s",
                    transition,
                    violations.isEmpty() ? "old or new" : String.join("; ", violations)));
        }
        verdict.counterexamples().stream()
                .findFirst()
                .ifPresent(example -> print("  The simplest: " + Shell.chunklab(verdict.replay(example))));
        print("");
    }

    private int replay(Subject subject, Scenario scenario) throws IOException {
        List<CrashVerdict.Frame> frames = Storyboard.of(subject, scenario);
        if (json) {
            printJson(Map.of("frames", frames));
        }
        for (int step = 0; !json && step < frames.size(); step++) {
            print((step + 1) + ". " + frames.get(step).caption());
            print("   " + frames.get(step).risk());
            draw("reads see", frames.get(step).visible());
            draw("durable  ", frames.get(step).durable());
        }
        boolean violated = new Replay(subject, scenario)
                .verdicts().stream().anyMatch(cell -> cell.outcome().isViolation());
        return violated && subject.mode() == WriteMode.BATCHED ? Main.FOUND : Main.OK;
    }

    private void draw(String title, CrashVerdict.Drawing drawing) {
        print("     " + title + "  [" + String.join(", ", drawing.entries()) + "] "
                + Stream.concat(
                                drawing.sectors().stream().map(sector -> "[" + sector + "]"),
                                drawing.files().stream().map(file -> "(" + file + ")"))
                        .collect(Collectors.joining(" "))
                        .replace('\n', ' '));
    }
}
