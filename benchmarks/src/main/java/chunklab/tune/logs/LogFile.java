package chunklab.tune.logs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;

/** The lines that matter in one log, plain or gzipped. It is streamed, and no other line is kept. */
final class LogFile {
    /** The rest of a longer line is passed over. */
    private static final int LONGEST_LINE_BYTES = 1024;

    private static final Pattern COLOUR = Pattern.compile("\\e\\[[\\d;]*[a-zA-Z]");

    /** Each kind of server has its own prefix, but all have the time, and most end in {@code ]: }. */
    private static final Pattern PREFIX = Pattern.compile(
            ".{0,60}?\\[[^\\]]{0,24}?(\\d\\d):(\\d\\d):(\\d\\d)[^\\]]*\\](?: \\[[^\\]]*\\])*(?::| \\([\\w./ ]+\\):?) ");

    /** A plugin's or a logger's name. A line must begin as expected after it, so that chat cannot pass for one. */
    private static final Pattern NAME = Pattern.compile("(\\[Chunky\\] )+|\\[[\\w.]+\\] |");

    final String name;

    private final List<Consumer<History>> entries = new ArrayList<>();
    private long bytesRead;

    LogFile(Path file) {
        this.name = String.valueOf(file.getFileName());
    }

    /** Returns false if the file has more than {@code mostBytes}. What was read before a failure is kept. */
    boolean read(Path file, long mostBytes) throws IOException {
        try (InputStream raw = Files.newInputStream(file);
                InputStream in = name.endsWith(".gz") ? new GZIPInputStream(raw, 1 << 16) : raw) {
            byte[] block = new byte[1 << 16];
            byte[] line = new byte[LONGEST_LINE_BYTES];
            int length = 0;
            for (int count; (count = in.read(block)) > 0; ) {
                for (int at = 0; at < count; at++) {
                    // A captured console also returns to the start of the line, to write over its prompt.
                    if (block[at] == '\n' || block[at] == '\r') {
                        take(new String(line, 0, length, UTF_8));
                        length = 0;
                    } else if (length < line.length) {
                        line[length++] = block[at];
                    }
                }
                bytesRead += count;
                if (bytesRead > mostBytes) {
                    return false;
                }
            }
            take(new String(line, 0, length, UTF_8));
            return true;
        }
    }

    /** Unpacked. */
    long bytesRead() {
        return bytesRead;
    }

    void replayTo(History history) {
        history.beginFile(name);
        entries.forEach(entry -> entry.accept(history));
    }

    private void take(String coloured) {
        String line = coloured.indexOf('\033') < 0
                ? coloured
                : COLOUR.matcher(coloured).replaceAll("");
        Matcher prefix = PREFIX.matcher(line);
        if (line.startsWith("\t- ")) {
            takeStartup(line);
        } else if (prefix.lookingAt()) {
            Matcher named = NAME.matcher(line).region(prefix.end(), line.length());
            String message = line.substring(named.lookingAt() ? named.end() : prefix.end());
            if (named.group(1) == null) {
                takeStartup(message);
                return;
            }
            int second = 0;
            for (int part = 1; part <= 3; part++) {
                second = 60 * second + Integer.parseInt(prefix.group(part));
            }
            ChunkyLine.of(second, message).ifPresent(progress -> entries.add(history -> history.add(progress)));
        }
    }

    private void takeStartup(String message) {
        Startup.ofLine(message).ifPresent(facts -> entries.add(history -> history.add(facts)));
    }
}
