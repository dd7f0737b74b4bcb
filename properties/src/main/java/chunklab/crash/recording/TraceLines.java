package chunklab.crash.recording;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The lines of {@code strace -xx}, which prints every byte of a string or a path as {@code \x41}. Each run of those is
 * decoded as it arrives, and leaves a {@code $} in the text. So the text is short, and no file name can pass for syntax.
 */
final class TraceLines {
    record Line(String text, List<byte[]> strings) {}

    /** strace never prints this byte. It may stand anywhere, and is no part of its line. */
    static final int MARK = 0;

    private static final int MOST_TEXT = 1 << 20;

    private final InputStream in;
    private final byte[] buffer = new byte[1 << 16];
    private int position;
    private int limit;
    private int marks;

    TraceLines(InputStream in) {
        this.in = in;
    }

    /** Null at the end. */
    @Nullable
    Line next() throws IOException {
        StringBuilder text = new StringBuilder();
        List<byte[]> strings = new ArrayList<>();
        long bytes = 0;
        for (int next = peek(); next != '\n'; next = peek()) {
            if (next < 0) {
                if (text.isEmpty()) {
                    return null;
                }
                throw new NoVerdict("the recording stops in the middle of a line; was strace killed?");
            } else if (next == '$' || text.length() > MOST_TEXT) {
                throw new IllegalArgumentException("it is not a line of strace's");
            } else if (next == '\\') {
                byte[] string = string(Recording.MOST_BYTES_IN_A_CALL - bytes);
                bytes += string.length;
                strings.add(string);
                text.append('$');
            } else {
                text.append((char) take());
            }
        }
        position++;
        return new Line(text.toString(), strings);
    }

    /** How many were met since this was last asked. */
    int takeMarks() {
        int taken = marks;
        marks = 0;
        return taken;
    }

    /** The limit leaves room for paths. */
    private byte[] string(long mostBytes) throws IOException {
        ByteArrayOutputStream string = new ByteArrayOutputStream();
        byte[] batch = new byte[256];
        while (peek() == '\\') {
            int count = 0;
            for (; count < batch.length && peek() == '\\'; count++) {
                position++;
                if (take() != 'x') {
                    throw new IllegalArgumentException("it has an escape that is not hexadecimal");
                }
                batch[count] = (byte) (HexFormat.fromHexDigit(take()) << 4 | HexFormat.fromHexDigit(take()));
            }
            string.write(batch, 0, count);
            if (string.size() > mostBytes + MOST_TEXT) {
                throw new NoVerdict(Recording.CALL_TOO_LARGE);
            }
        }
        return string.toByteArray();
    }

    private int take() throws IOException {
        int next = peek();
        position++;
        return next;
    }

    private int peek() throws IOException {
        for (; ; position++, marks++) {
            if (position >= limit) {
                position = 0;
                limit = in.read(buffer);
            }
            if (limit < 0 || buffer[position] != MARK) {
                return limit < 0 ? -1 : buffer[position] & 255;
            }
        }
    }
}
