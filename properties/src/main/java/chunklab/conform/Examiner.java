package chunklab.conform;

import static java.util.Objects.requireNonNull;

import chunklab.grid.ChunkPos;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Runs examinations on one driver after another. To start a process is slow, so one serves for as long as it answers.
 * A failure is therefore confirmed in a new one, where nothing can be left over from an earlier check.
 */
final class Examiner implements Closeable {
    /** In requests: what may be spent on shrinking a fixed check, and a random one. */
    static final long BRIEF = 600;

    static final long THOROUGH = 12_000;

    private static final int LONGEST_STORY = 40;

    /** @param files null unless it failed and they were wanted */
    record Sitting(
            Examination examination,
            List<Exchange> exchanges,
            long bytes,
            @Nullable Path files) {}

    final KitOptions options;
    final Patience patience;
    final Workspace workspace = new Workspace();
    final FailureFiles evidence;
    final Set<Claim> claims;

    private final Driver.Starter starter;
    private @Nullable Driver driver;
    private boolean used;
    private String check = "";
    private Map<ChunkPos, StoredChunk> lastStored = Map.of();

    /** Throws if the driver cannot so much as say hello. */
    Examiner(Driver.Starter starter, KitOptions options) throws IOException {
        this.starter = starter;
        this.options = options;
        this.patience = new Patience(options.timeout());
        this.evidence = new FailureFiles(options.keepIn());
        try {
            this.driver = starter.start();
            this.claims = Conversation.hello(driver, patience);
        } catch (DriverLost lost) {
            close();
            throw new IOException(
                    "asked to say hello, the driver " + lost.getMessage()
                            + (lost.symptom == Symptom.HANG
                                    ? "; it must end each answer with a newline, and flush"
                                    : ""),
                    lost);
        } catch (IOException | RuntimeException unstarted) {
            close();
            throw unstarted;
        }
    }

    void begin(String id) {
        check = id;
        evidence.forget(id);
    }

    /** A failure that has been accepted needs neither a short story nor its files. */
    boolean investigates() {
        return !options.known().covers(check);
    }

    Ruling judge(Dialogue dialogue, long effort) throws IOException {
        lastStored = Map.of();
        Set<Claim> lacking = EnumSet.copyOf(dialogue.needs());
        lacking.removeAll(claims);
        if (!lacking.isEmpty()) {
            return Ruling.of(
                    Symptom.NOT_CLAIMED,
                    "The driver does not claim to " + lacking.iterator().next().word() + ".");
        }
        boolean afterOthers = used && driver != null;
        Sitting first = examine(dialogue.requests(), investigates());
        Examination failed = first.examination;
        lastStored = failed.stored;
        if (!failed.failed() || !investigates() || (failed.lostTheDriver() && effort <= BRIEF)) {
            return rulingOf(first);
        }
        List<DriverRequest> whole = failed.requests.subList(0, Math.max(1, failed.reached));
        List<DriverRequest> fewest = DialogueShrinker.shrink(this, failed, effort);
        if (fewest.equals(whole) && !afterOthers) {
            return rulingOf(first);
        }
        for (List<DriverRequest> requests : fewest.equals(whole) ? List.of(whole) : List.of(fewest, whole)) {
            dismiss();
            Sitting again = examine(requests, true);
            if (again.examination.failed()) {
                return rulingOf(again);
            }
        }
        return unconfirmed(rulingOf(first));
    }

    /** What the game found in the folder at the end of the dialogue that was last judged. */
    Map<ChunkPos, StoredChunk> lastStored() {
        return lastStored;
    }

    private Ruling unconfirmed(Ruling ruling) {
        Complaint remark = requireNonNull(ruling.remark());
        return new Ruling(
                new Complaint(
                        remark.symptom(),
                        remark.happened() + " A new process did not do so again: the driver keeps something from one"
                                + " folder to the next, or behaves differently from run to run."),
                ruling.story(),
                ruling.files(),
                new Ruling.Rerun(options.seed(), options.tries(), false));
    }

    static Ruling rulingOf(Sitting sitting) {
        Examination examination = sitting.examination;
        if (!examination.failed()) {
            return Ruling.of(examination.remark);
        }
        List<String> story =
                new ArrayList<>(sitting.exchanges.stream().map(Exchange::told).toList());
        if (story.size() > LONGEST_STORY) {
            int middle = story.size() - LONGEST_STORY + 1;
            story.subList(LONGEST_STORY / 2, LONGEST_STORY / 2 + middle).clear();
            story.add(LONGEST_STORY / 2, "(" + middle + " more requests)");
        }
        return new Ruling(examination.remark, story, sitting.files, null);
    }

    Sitting examine(List<DriverRequest> requests, boolean keepFiles) throws IOException {
        Examination examination = new Examination(requests, workspace.newFolder());
        try {
            Driver running = running();
            used = true;
            Sitting sitting = sit(examination, running, keepFiles);
            if (examination.lostTheDriver() || (examination.leftOpen() && !closes(running, examination, sitting))) {
                dismiss();
            }
            return sitting;
        } catch (DriverLost lost) {
            dismiss();
            examination.remark = new Complaint(lost.symptom, "Started again, the driver " + lost.getMessage() + ".");
            return new Sitting(examination, List.of(), 0, null);
        } finally {
            Workspace.delete(examination.workspace);
        }
    }

    Sitting sit(Examination examination, Driver running, boolean keepFiles) throws IOException {
        Conversation conversation = new Conversation(running, patience, examination.workspace);
        examination.run(conversation);
        Path files =
                keepFiles && examination.failed() ? keep(examination, conversation.exchanges, running.errors()) : null;
        return new Sitting(examination, conversation.exchanges, conversation.bytes, files);
    }

    Path keep(Examination examination, List<Exchange> exchanges, String errors) throws IOException {
        return evidence.keep(check, examination, exchanges, errors);
    }

    private Driver running() throws IOException, DriverLost {
        if (driver == null) {
            driver = starter.start();
            used = false;
            Conversation.hello(driver, patience);
        }
        return driver;
    }

    private boolean closes(Driver running, Examination examination, Sitting sitting) {
        try {
            return running.ask("close", patience.forWork(sitting.bytes, examination.reached))
                    .strip()
                    .equals("ok");
        } catch (DriverLost lost) {
            return false;
        }
    }

    /** The next examination starts another. */
    void dismiss() {
        if (driver != null) {
            driver.close();
            driver = null;
        }
    }

    @Override
    public void close() {
        dismiss();
        workspace.close();
    }
}
