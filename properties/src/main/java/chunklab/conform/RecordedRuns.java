package chunklab.conform;

import chunklab.crash.program.Acknowledgements;
import chunklab.crash.program.PromiseJudge;
import chunklab.crash.program.PromiseJudge.Exposures;
import chunklab.crash.recording.LiveTrace;
import chunklab.crash.recording.NoVerdict;
import chunklab.crash.recording.Recording;
import chunklab.crash.recording.Strace;
import chunklab.grid.ChunkPos;
import chunklab.reports.text.Numbers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs a dialogue in a process under strace, and crashes the recording. One run answers all the checks on it. */
final class RecordedRuns {
    /** @param exposures null if the run failed without any crash, or could not be judged, which {@code ruling} says */
    record RecordedRun(Ruling ruling, @Nullable Exposures exposures, Examiner.@Nullable Sitting sitting) {}

    /** A workload takes a few thousand. Code that writes a byte at a time makes millions, which would take minutes. */
    private static final int MOST_CHANGES = 100_000;

    private final Examiner examiner;
    private final List<String> command;
    private String lastName = "";
    private @Nullable RecordedRun last;

    RecordedRuns(Examiner examiner, List<String> command) {
        this.examiner = examiner;
        this.command = command;
    }

    /** The files of a run stay until the next one is made. */
    RecordedRun of(String name, Dialogue dialogue) throws IOException {
        if (last == null || !name.equals(lastName)) {
            if (last != null && last.sitting != null) {
                Workspace.delete(last.sitting.examination().workspace);
            }
            lastName = name;
            last = command.isEmpty()
                    ? notJudged("Crashes are recorded from a process, and this store is not in one")
                    : Strace.isAvailable()
                            ? record(dialogue)
                            : notJudged("To record crashes needs Linux and strace (apt install strace)");
        }
        return last;
    }

    private static RecordedRun notJudged(String why) {
        return new RecordedRun(Ruling.of(Symptom.NOT_JUDGED, why + "."), null, null);
    }

    private RecordedRun record(Dialogue dialogue) throws IOException {
        // A driver may allow only one instance of itself.
        examiner.dismiss();
        Examination examination = new Examination(dialogue.requests(), examiner.workspace.newFolder());
        try (Recording recording = Recording.begin(examination.workspace, file -> true);
                LiveTrace trace = recording.listen()) {
            Examiner.Sitting sitting;
            try (Driver driver = new ProcessDriver(command, trace::around)) {
                Conversation.hello(driver, examiner.patience);
                sitting = examiner.sit(examination, new Marking(driver, trace), false);
            }
            Complaint remark = examination.remark;
            // Tracing slows a driver, so a hang counts only in the checks that run without it.
            if (remark != null && (remark.symptom() == Symptom.HANG || remark.symptom() == Symptom.NOT_JUDGED)) {
                return new RecordedRun(Ruling.of(Symptom.NOT_JUDGED, remark.happened()), null, sitting);
            } else if (examination.failed()
                    || sitting.exchanges().stream()
                            .noneMatch(one -> one.request().changes() && one.accepted())) {
                return new RecordedRun(Examiner.rulingOf(sitting), null, sitting);
            }
            Acknowledgements answers = acknowledgements(sitting.exchanges(), trace.finish());
            Exposures exposures = PromiseJudge.judge(recording, answers, examiner.options.seed());
            return new RecordedRun(Examiner.rulingOf(sitting), exposures, sitting);
        } catch (DriverLost lost) {
            return notJudged("Under strace, the driver " + lost.getMessage()
                    + ". strace must be 5.3 or later, and allowed to trace (in Docker, --cap-add SYS_PTRACE)");
        } catch (NoVerdict none) {
            return notJudged("The recording gives " + none.getMessage());
        }
    }

    private static Acknowledgements acknowledgements(List<Exchange> exchanges, List<Integer> moments) {
        Acknowledgements answers = new Acknowledgements(TreeDifference::fingerprint);
        for (int index = 0; index < exchanges.size(); index++) {
            Exchange exchange = exchanges.get(index);
            ChunkPos chunk = exchange.request().chunk();
            if (exchange.request() instanceof DriverRequest.Flush) {
                answers.flushed(moments.get(index), exchange.accepted());
            } else if (chunk != null && exchange.request().changes()) {
                byte[] nbt = exchange.request() instanceof DriverRequest.Write write ? write.content().nbt : null;
                answers.changed(moments.get(index), chunk, nbt, exchange.accepted());
            }
        }
        return answers;
    }

    /** Marks each answer in the trace. strace prints every byte that is written, so answers take longer. */
    private record Marking(Driver driver, LiveTrace trace) implements Driver {
        @Override
        public String ask(String request, Duration patience) throws DriverLost {
            if (trace.changes() > MOST_CHANGES) {
                throw new DriverLost(
                        Symptom.NOT_JUDGED,
                        "had made over " + Numbers.count(MOST_CHANGES) + " writes, too many to crash");
            }
            String answer = driver.ask(request, patience.multipliedBy(2));
            try {
                trace.mark();
            } catch (IOException broken) {
                throw new UncheckedIOException(broken);
            }
            return answer;
        }

        @Override
        public void close() {}
    }
}
