package chunklab.conform;

import static java.util.Objects.requireNonNull;

import chunklab.conform.DriverRequest.Delete;
import chunklab.conform.DriverRequest.Flush;
import chunklab.conform.DriverRequest.Open;
import chunklab.conform.DriverRequest.Read;
import chunklab.conform.DriverRequest.Write;
import chunklab.grid.ChunkPos;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Puts some requests to a driver, in a folder of their own, and judges it until they end or it fails. */
final class Examination {
    final List<DriverRequest> requests;
    final Path workspace;

    /** How many of the requests were reached. */
    int reached;

    /** The gravest so far. */
    @Nullable
    Complaint remark;

    /** What the game found in the folder when it last looked. */
    Map<ChunkPos, StoredChunk> stored = Map.of();

    private final Map<String, ExpectedFolder> folders = new HashMap<>();
    private @Nullable ExpectedFolder open;

    /** How the folder stood when it was opened, for as long as the driver has only been asked to read. */
    private @Nullable FolderStamps untouched;

    /** Puts the first folder's files in place at once, so that a recording can start from them. */
    Examination(List<DriverRequest> requests, Path workspace) throws IOException {
        this.requests = requests;
        this.workspace = workspace;
        lay((Open) requests.get(0));
    }

    boolean failed() {
        return remark != null && remark.fails();
    }

    boolean lostTheDriver() {
        return remark != null && remark.symptom().losesTheDriver();
    }

    /** After a failure the folder is left open, and as it was at that moment. */
    boolean leftOpen() {
        return open != null;
    }

    void run(Conversation driver) throws IOException {
        try {
            boolean goesOn = true;
            while (goesOn && reached < requests.size() && !failed()) {
                goesOn = take(driver, requests.get(reached++));
            }
            if (goesOn && !failed()) {
                close(driver);
            }
        } catch (DriverLost lost) {
            note(new Complaint(
                    lost.symptom, "Asked to " + driver.lastWords() + ", the driver " + lost.getMessage() + "."));
        }
    }

    /** Says whether there is any point in going on. */
    private boolean take(Conversation driver, DriverRequest request) throws IOException, DriverLost {
        if (request instanceof Open next) {
            return (open == null || close(driver)) && !failed() && open(driver, next);
        }
        ExpectedFolder folder = requireNonNull(open);
        if (request instanceof Read read) {
            read(driver, read, new ReadAnswers(folder, read.chunk(), this::note));
        } else if (request instanceof Flush) {
            folder.flush(accepts(driver, request, "flush"));
            audit(folder, "flush");
        } else {
            untouched = null;
            ChunkPos chunk = requireNonNull(request.chunk());
            String words = (request instanceof Delete ? "delete " : "write ") + chunk.x() + " " + chunk.z();
            MadeChunk content = request instanceof Write write ? write.content() : null;
            folder.change(chunk, content, accepts(driver, request, words));
        }
        return true;
    }

    private void read(Conversation driver, Read read, ReadAnswers answers) throws DriverLost {
        String answer =
                driver.ask(read, "read " + read.chunk().x() + " " + read.chunk().z());
        if (answer.equals("absent")) {
            answers.absent();
        } else if (answer.startsWith("ok ")) {
            try {
                driver.tellAnswerAs(answers.gave(
                        Base64.getDecoder().decode(answer.substring(3).strip())));
            } catch (IllegalArgumentException noBase64) {
                throw DriverLost.nonsense(answer);
            }
        } else if (!Conversation.isRefusal(answer)) {
            throw DriverLost.nonsense(answer);
        } else if (!answers.isUnreadable()) {
            noteRefusal(driver, answer);
        }
    }

    private boolean open(Conversation driver, Open request) throws IOException, DriverLost {
        ExpectedFolder folder = reached == 1 ? requireNonNull(folders.get(request.folder())) : lay(request);
        untouched = FolderStamps.of(folder.path);
        boolean accepted = accepts(driver, request, "open");
        if (accepted) {
            open = folder;
        } else {
            audit(folder, "open");
        }
        return accepted;
    }

    private ExpectedFolder lay(Open request) throws IOException {
        ExpectedFolder folder = folders.get(request.folder());
        if (folder == null || request.files() != null) {
            Path path = workspace.resolve(request.folder());
            Workspace.delete(path);
            folder = new ExpectedFolder(path, Objects.requireNonNullElseGet(request.files(), GameFolder::new));
            FolderStamps.backdate(path, reached);
            folders.put(request.folder(), folder);
        }
        return folder;
    }

    private boolean close(Conversation driver) throws IOException, DriverLost {
        ExpectedFolder folder = requireNonNull(open);
        boolean accepted = accepts(driver, new Flush(), "close");
        open = accepted ? null : open;
        folder.flush(accepted);
        audit(folder, "close").checkOtherFiles();
        if (untouched != null) {
            untouched
                    .firstChangeIn(folder.path)
                    .ifPresent(change ->
                            note(new Complaint(Symptom.READING_WROTE, "Only by reading, it " + change + ".")));
        }
        return accepted;
    }

    private FolderAudit audit(ExpectedFolder folder, String after) throws IOException {
        FolderAudit audit = new FolderAudit(folder, after, this::note);
        audit.checkChunks();
        stored = audit.found;
        return audit;
    }

    private boolean accepts(Conversation driver, DriverRequest request, String words) throws DriverLost {
        String answer = driver.ask(request, words);
        if (Conversation.isRefusal(answer)) {
            noteRefusal(driver, answer);
        } else if (!answer.equals("ok")) {
            throw DriverLost.nonsense(answer);
        }
        return answer.equals("ok");
    }

    private void noteRefusal(Conversation driver, String answer) {
        note(new Complaint(
                Symptom.REFUSED, "It refused to " + driver.lastWords() + ": " + Complaint.quote(answer) + "."));
    }

    private void note(Complaint another) {
        remark = Complaint.graver(remark, another);
    }
}
