package chunklab.conform;

import chunklab.Internal;
import chunklab.crash.program.ProgramJudge.JudgingProgress;
import chunklab.crash.recording.Strace;
import chunklab.reports.records.CheckResult;
import chunklab.reports.records.CheckVerdict;
import chunklab.reports.records.ConformanceReport;
import chunklab.sim.Fingerprint;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** One run of the kit on one body of region code. */
@Internal
public final class Conformance implements Closeable {
    /** A driver that hangs on everything would cost minutes, and show nothing new. Each later group still gets one try. */
    private static final int MOST_HANGS_IN_A_ROW = 3;

    final Examiner examiner;
    final RecordedRuns recorded;

    private final KitOptions options;
    private final List<String> command;
    private final Function<List<String>, String> replayLine;
    private int hangsInARow;
    private String lastGroup = "";

    /** @param command starts the driver as a process, which crashes need; empty if there is none */
    private Conformance(
            Driver.Starter starter, List<String> command, KitOptions options, Function<List<String>, String> replayLine)
            throws IOException {
        options.only().forEach(KitCheck::requireSome);
        this.options = options;
        this.command = command;
        this.replayLine = replayLine;
        this.examiner = new Examiner(starter, options);
        this.recorded = new RecordedRuns(examiner, command);
    }

    /** @param replayLine makes a line to paste from the options of {@code conform} and the command */
    public static Conformance ofProcess(
            List<String> command, KitOptions options, Function<List<String>, String> replayLine) throws IOException {
        if (!System.getProperty("os.name").startsWith("Windows") && !Strace.isProgram(command.get(0))) {
            throw new IOException(command.get(0) + ": no such program, or it may not be executed");
        }
        return new Conformance(
                () -> new ProcessDriver(command, UnaryOperator.identity()), command, options, replayLine);
    }

    static Conformance inThisJvm(
            Supplier<? extends RegionStore<?>> stores,
            List<String> command,
            KitOptions options,
            Function<List<String>, String> replayLine)
            throws IOException {
        return new Conformance(() -> new ThreadDriver(stores.get()), command, options, replayLine);
    }

    public ConformanceReport run(JudgingProgress progress) throws IOException {
        List<KitCheck> checks = KitCheck.matching(options.only());
        List<CheckResult> results = new ArrayList<>();
        for (KitCheck check : checks) {
            progress.show("Checking " + check.group() + "/*", results.size(), checks.size());
            results.add(run(check));
        }
        return new ConformanceReport(
                command,
                examiner.claims.stream().map(Claim::word).toList(),
                options.seed(),
                options.tries(),
                results,
                options.known().outdatedBy(results));
    }

    CheckResult run(KitCheck check) throws IOException {
        examiner.begin(check.id());
        if (hangsInARow >= MOST_HANGS_IN_A_ROW
                && (check.group().equals(lastGroup) || check.group().equals("crash"))) {
            String why = "The driver hung in " + MOST_HANGS_IN_A_ROW + " checks or more in a row.";
            return resultOf(check, Ruling.of(Symptom.NOT_JUDGED, why));
        }
        Ruling ruling = check.procedure().run(this, makerFor(check.id(), options.seed()));
        // A known hang does not count: checks that were not run could then hide behind an exit code of 0.
        boolean hung = ruling.remark() != null && ruling.remark().symptom() == Symptom.HANG && examiner.investigates();
        hangsInARow = hung ? hangsInARow + 1 : 0;
        lastGroup = check.group();
        return resultOf(check, ruling);
    }

    /** A check's chunks do not depend on which other checks run. */
    static ChunkMaker makerFor(String name, long seed) {
        return new ChunkMaker(Fingerprint.mix(seed, name.hashCode()));
    }

    private CheckResult resultOf(KitCheck check, Ruling ruling) {
        Complaint remark = ruling.remark();
        CheckVerdict verdict = remark == null ? CheckVerdict.PASS : remark.symptom().verdict;
        return new CheckResult(
                check.id(),
                verdict,
                remark == null ? null : remark.symptom().word(),
                check.expected(),
                remark == null ? "It did so." : remark.happened(),
                check.matters(),
                verdict == CheckVerdict.FAIL && options.known().covers(check.id()),
                ruling.story(),
                replayOf(
                        check,
                        ruling.replay() == null
                                ? new Ruling.Rerun(options.seed(), options.tries(), true)
                                : ruling.replay()),
                ruling.files() == null ? null : ruling.files().toString());
    }

    private String replayOf(KitCheck check, Ruling.Rerun rerun) {
        List<String> words = new ArrayList<>();
        (rerun.alone() ? List.of(check.id()) : options.only()).forEach(glob -> words.addAll(List.of("--only", glob)));
        words.addAll(List.of("--seed", String.valueOf(rerun.seed())));
        if (rerun.tries() != KitOptions.TRIES) {
            words.addAll(List.of("--tries", String.valueOf(rerun.tries())));
        }
        if (options.timeout().toSeconds() != KitOptions.TIMEOUT_SECONDS) {
            words.addAll(List.of("--timeout", String.valueOf(options.timeout().toSeconds())));
        }
        words.add("--");
        words.addAll(command);
        return replayLine.apply(words);
    }

    @Override
    public void close() {
        examiner.close();
    }
}
