package chunklab.tune.logs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.zip.GZIPInputStream;

/** What matters in one log, plain or gzipped. It is streamed, and no line of it is kept. */
final class LogFile {
    /** The rest of a longer line is passed over. */
    private static final int LONGEST_LINE_BYTES = 1024;

    private static final int BLOCK_BYTES = 1 << 16;

    /** Of a log that is too large, one part in this many is read from its start, and the rest from its end. */
    private static final int PARTS = 8;

    final Path path;
    private final List<Consumer<History>> entries = new ArrayList<>();
    private final TroubleWatch troubles = new TroubleWatch();
    private final LiveWorkers workers = new LiveWorkers();
    private LogLine last = LogLine.NONE;
    private long bytesRead;
    private int knownPrefixes;
    private int unknownPrefixes;

    LogFile(Path path) {
        this.path = path;
    }

    String name() {
        return String.valueOf(path.getFileName());
    }

    /** Returns false if the file has more than {@code mostBytes}. What was read before a failure is kept. */
    boolean read(long mostBytes) throws IOException {
        try (InputStream in = Files.newInputStream(path)) {
            if (name().endsWith(".gz")) {
                try (InputStream unpacked = new GZIPInputStream(in, BLOCK_BYTES)) {
                    return readLines(unpacked, mostBytes, false);
                }
            }
            long excess = Files.size(path) - mostBytes;
            if (excess <= 0) {
                return readLines(in, mostBytes, false);
            }
            // The start says which server it is, and the end what became of it.
            readLines(in, mostBytes / PARTS, false);
            in.skipNBytes(Math.max(0, Math.min(excess, Files.size(path) - bytesRead)));
            readLines(in, mostBytes, true);
            return false;
        }
    }

    /** Unpacked. */
    long bytesRead() {
        return bytesRead;
    }

    /** Then most messages could not be told from what stands before them. */
    boolean hasAnUnknownLayout() {
        return unknownPrefixes > knownPrefixes
                || (knownPrefixes == 0 && !last.message().isBlank());
    }

    boolean hasEntries() {
        return knownPrefixes > 0;
    }

    Map<TroubleKind, TroubleCount> troubles() {
        return troubles.counts;
    }

    void replayTo(History history) {
        history.beginFile(name());
        entries.forEach(entry -> entry.accept(history));
        history.sawWorkers(workers.most());
    }

    /** Returns whether the end came before {@link #bytesRead} passed {@code limit}. */
    private boolean readLines(InputStream in, long limit, boolean fromMidLine) throws IOException {
        byte[] block = new byte[BLOCK_BYTES];
        byte[] line = new byte[LONGEST_LINE_BYTES];
        int length = 0;
        boolean whole = !fromMidLine;
        for (int count; (count = in.read(block)) > 0; ) {
            for (int at = 0; at < count; at++) {
                // A captured console also returns to the start of the line, to write over its prompt.
                if (block[at] == '\n' || block[at] == '\r') {
                    take(line, whole ? length : 0);
                    length = 0;
                    whole = true;
                } else if (block[at] != 0 && length < line.length) {
                    // A power cut leaves runs of zeros in a log, and UTF-16 has one beside each plain letter.
                    line[length++] = block[at];
                }
            }
            bytesRead += count;
            if (bytesRead > limit) {
                return false;
            }
        }
        take(line, whole ? length : 0);
        return true;
    }

    private void take(byte[] bytes, int length) {
        if (length == 0) {
            return;
        }
        last = last.next(new String(bytes, 0, length, UTF_8));
        knownPrefixes += last.hadAPrefix() ? 1 : 0;
        unknownPrefixes += last.hasAnUnknownPrefix() ? 1 : 0;
        workers.see(last);
        if (last.speaker() == LogLine.Speaker.CHUNKY) {
            Optional<ChunkyLine> progress = ChunkyLine.of(last.second(), last.message());
            entries.add(history -> progress.ifPresentOrElse(history::add, history::pause));
            troubles.chunkySaid(last, progress);
        } else if (last.speaker() == LogLine.Speaker.SERVER) {
            if (!last.isStackFrame()) {
                Startup.ofLine(last.message()).ifPresent(facts -> entries.add(history -> history.add(facts)));
            }
            troubles.serverSaid(last);
        }
    }
}
