package chunklab.conform;

import chunklab.grid.ChunkPos;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Builds the requests of one check. They begin with an open, and a close is understood at the end. */
final class Dialogue {
    static final String FOLDER = "region";

    private final List<DriverRequest> requests = new ArrayList<>();
    private final Set<ChunkPos> mentioned = new LinkedHashSet<>();
    private String folder = FOLDER;

    static Dialogue inEmptyFolder() {
        return in(new GameFolder());
    }

    static Dialogue in(GameFolder files) {
        return new Dialogue().open(FOLDER, files);
    }

    /** Reads each chunk of these files, and one that is not there. */
    static Dialogue reading(GameFolder files) {
        Dialogue dialogue = in(files).readAll();
        return files.chunks.keySet().stream()
                .limit(1)
                .map(first -> dialogue.read(first.region().chunkAt(777)))
                .findFirst()
                .orElse(dialogue);
    }

    Dialogue open(String name, @Nullable GameFolder files) {
        folder = name;
        if (files != null) {
            mentioned.addAll(files.chunks.keySet());
        }
        return add(new DriverRequest.Open(name, files));
    }

    Dialogue reopen() {
        return open(folder, null);
    }

    Dialogue read(int x, int z) {
        return read(new ChunkPos(x, z));
    }

    Dialogue read(ChunkPos chunk) {
        return add(new DriverRequest.Read(chunk));
    }

    /** Every chunk that has come up so far. */
    Dialogue readAll() {
        List.copyOf(mentioned).forEach(this::read);
        return this;
    }

    Dialogue write(MadeChunk... chunks) {
        Arrays.stream(chunks).forEach(chunk -> add(new DriverRequest.Write(chunk)));
        return this;
    }

    Dialogue delete(int x, int z) {
        return delete(new ChunkPos(x, z));
    }

    Dialogue delete(ChunkPos chunk) {
        return add(new DriverRequest.Delete(chunk));
    }

    Dialogue flush() {
        return add(new DriverRequest.Flush());
    }

    /** The flush comes first, since a read may make a driver write out what it was holding back. */
    Dialogue flushAndReadBack() {
        return flush().readAll().reopen().readAll();
    }

    /** For a check that is of use without them too. */
    Dialogue withDeletesOnlyIf(boolean claimed) {
        requests.removeIf(request -> !claimed && request instanceof DriverRequest.Delete);
        return this;
    }

    List<DriverRequest> requests() {
        return List.copyOf(requests);
    }

    Set<Claim> needs() {
        Set<Claim> needs = EnumSet.noneOf(Claim.class);
        for (DriverRequest request : requests) {
            if (request instanceof DriverRequest.Write) {
                needs.add(Claim.WRITE);
            } else if (request instanceof DriverRequest.Delete) {
                needs.add(Claim.DELETE);
            }
        }
        return needs;
    }

    private Dialogue add(DriverRequest request) {
        ChunkPos chunk = request.chunk();
        if (chunk != null) {
            mentioned.add(chunk);
        }
        requests.add(request);
        return this;
    }
}
