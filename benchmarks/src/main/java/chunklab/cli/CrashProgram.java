package chunklab.cli;

import chunklab.crash.program.ProgramJudge;
import chunklab.crash.recording.NoVerdict;
import chunklab.crash.recording.Recording;
import chunklab.crash.recording.Strace;
import chunklab.reports.crash.CrashSections;
import chunklab.reports.records.CrashVerdict;
import chunklab.reports.records.CrashedProgram;
import chunklab.reports.text.Numbers;
import chunklab.reports.text.Shell;
import chunklab.tune.Progress;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code crash --world}: records another program, and prints the verdict on it. */
record CrashProgram(
        Subcommand console,
        Path world,
        List<String> command,
        boolean json,
        CrashVerdict.Trigger worst,
        long seed,
        @Nullable Path out) {

    int run(Progress progress) throws IOException {
        // All that can be refused is refused before the command runs.
        if (!Files.isDirectory(world)) {
            throw new IllegalArgumentException(world + ": no such folder; for a new world, create it empty first");
        }
        Strace strace = new Strace(command, json);
        strace.check();
        if (out != null) {
            Files.createDirectories(out);
        }
        CrashedProgram program = recordAndJudge(strace, progress);
        if (json) {
            console.clearProgress();
            program.warnings().forEach(errors()::println);
            console.printJson(Map.of("program", program));
        } else {
            describe(program);
        }
        if (out != null) {
            Map<String, String> setup = CrashCommand.setup(seed);
            setup.put("Command", Shell.line(command));
            console.writePage(CrashSections.page(program, setup), out);
        }
        return program.violated() ? Main.FOUND : Main.OK;
    }

    private CrashedProgram recordAndJudge(Strace strace, Progress progress) throws IOException {
        progress.show("Noting the world's state", 0, 0);
        try (Recording recording = Recording.begin(world, ProgramJudge::matters)) {
            console.clearProgress();
            Recording.Ending ending = recording.record(strace, errors()::println);
            try {
                return ProgramJudge.judge(recording, command, ending, worst, seed, progress::show);
            } catch (NoVerdict none) {
                throw ending.succeeded()
                        ? none
                        : new NoVerdict(none, CrashedProgram.ending(ending.exitCode(), ending.interrupted()));
            }
        }
    }

    private PrintWriter errors() {
        return console.spec.commandLine().getErr();
    }

    private void describe(CrashedProgram program) {
        program.warnings().forEach(console::print);
        console.print(program.answer());
        console.print(program.scope());
        for (CrashVerdict.Trigger trigger : program.triggers()) {
            CrashedProgram.Crashes crashes = program.after(trigger);
            console.print("  after " + trigger.words + ": " + Numbers.count(crashes.violations(), "violation") + " in "
                    + Numbers.count(crashes.states(), "state") + " (simulated; " + program.coverage(crashes) + ")");
        }
        console.print(program.durability());
        program.notes().forEach(console::print);
        for (CrashedProgram.Loss loss : program.losses()) {
            console.print("");
            console.print(loss.title());
            for (int step = 0; step < loss.frames().size(); step++) {
                console.print("  " + (step + 1) + ". " + loss.frames().get(step).caption());
            }
            loss.lessons().forEach(lesson -> console.print("  " + lesson));
        }
        console.print("");
        console.print(CrashedProgram.PROMISE);
        console.print(CrashedProgram.LIMITS);
    }
}
