package chunklab.crash.recording;

import chunklab.crash.recording.Call.Argument;
import chunklab.crash.recording.Call.Status;
import chunklab.crash.recording.TraceLines.Line;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Turns strace's lines into calls. It joins the halves of a call that another thread's line came between, and passes on a
 * thread's birth before the thread's own calls, which strace may print first.
 */
final class TraceReader {
    interface Listener {
        void on(Call call) throws IOException;
    }

    private static final Pattern THREAD = Pattern.compile("(\\d{1,9}) +(.*)");
    private static final Pattern SIGNAL = Pattern.compile("--- (?:stopped by )?(\\w+) .*");
    private static final Pattern FIRST_HALF = Pattern.compile("(.*) <(?:unfinished|pid changed to \\d+) \\.\\.\\.>");
    private static final Pattern SECOND_HALF = Pattern.compile("<\\.\\.\\. \\S+ resumed>(.*)");
    private static final Pattern SUPERSEDED = Pattern.compile("\\+\\+\\+ superseded by execve in pid (\\d{1,9}) .*");
    private static final Pattern WHOLE = Pattern.compile("(.*)\\) += (.*)");

    /** A parent that is killed inside its fork never names its child, and we cannot wait for ever. */
    private static final int MOST_WAITING = 10_000;

    private final Listener listener;
    private final Map<Integer, Line> firstHalves = new HashMap<>();
    private final Set<Integer> born = new HashSet<>();
    private final Map<Integer, Call> births = new HashMap<>();
    private final Deque<Call> waiting = new ArrayDeque<>();

    private TraceReader(Listener listener) {
        this.listener = listener;
    }

    static void read(InputStream trace, Listener listener) throws IOException {
        TraceLines lines = new TraceLines(trace);
        TraceReader reader = new TraceReader(listener);
        long number = 1;
        try {
            for (Line line = lines.next(); line != null; number++, line = lines.next()) {
                reader.mark(lines.takeMarks());
                reader.read(line);
                reader.passOn(MOST_WAITING);
            }
            reader.mark(lines.takeMarks());
            reader.passOn(0);
        } catch (IllegalArgumentException unreadable) {
            throw new NoVerdict("the recording cannot be read at line " + number + ": " + unreadable.getMessage());
        }
    }

    /** A mark inside a line comes before that call, which had not returned yet. */
    private void mark(int times) {
        waiting.addAll(Collections.nCopies(times, new Call(0, "", List.of(), Status.MARK, Argument.NONE, false)));
    }

    private void read(Line line) {
        Matcher match = THREAD.matcher(line.text());
        if (!match.matches()) {
            throw new IllegalArgumentException("it names no thread");
        }
        int thread = Integer.parseInt(match.group(1));
        String text = match.group(2);
        if (match.usePattern(SIGNAL).reset(text).matches()) {
            waiting.add(new Call(thread, match.group(1), List.of(), Status.SIGNAL, Argument.NONE, false));
        } else if (match.usePattern(SUPERSEDED).matches()) {
            // Another thread has called execve, and goes on under this one's number.
            abandon(thread);
            int caller = Integer.parseInt(match.group(1));
            firstHalves.remove(caller);
            exit(caller);
            firstHalves.put(thread, new Line("execve(", List.of()));
        } else if (text.startsWith("+++ ")) {
            exit(thread);
        } else if (match.usePattern(FIRST_HALF).matches()) {
            Line half = new Line(match.group(1), line.strings());
            firstHalves.put(thread, half);
            add(thread, half, Status.RUNNING, Argument.NONE, false);
        } else if (match.usePattern(SECOND_HALF).matches()) {
            Line first = firstHalves.remove(thread);
            if (first == null) {
                throw new IllegalArgumentException("it resumes a call that never began");
            }
            List<byte[]> strings = Stream.concat(first.strings().stream(), line.strings().stream())
                    .toList();
            addWhole(thread, first.text() + match.group(1), strings, true);
        } else {
            addWhole(thread, text, line.strings(), false);
        }
    }

    private void exit(int thread) {
        abandon(thread);
        waiting.add(new Call(thread, "", List.of(), Status.EXIT, Argument.NONE, false));
    }

    private void abandon(int thread) {
        Line half = firstHalves.remove(thread);
        if (half != null) {
            add(thread, half, Status.UNANSWERED, Argument.NONE, true);
        }
    }

    private void addWhole(int thread, String text, List<byte[]> strings, boolean began) {
        Matcher whole = WHOLE.matcher(text);
        if (!whole.matches()) {
            throw new IllegalArgumentException("it has no result");
        }
        String result = whole.group(2);
        // A call that a signal interrupts has done nothing, and is printed again if it is restarted.
        Status status = result.startsWith("-1 E") || result.startsWith("? ERESTART")
                ? Status.FAILED
                : result.startsWith("?") || result.startsWith("-") ? Status.UNANSWERED : Status.DONE;
        add(
                thread,
                new Line(whole.group(1), strings),
                status,
                new Argument(result, strings.subList(strings.size() - stringsIn(result), strings.size())),
                began);
    }

    private void add(int thread, Line call, Status status, Argument result, boolean began) {
        String text = call.text() + ",";
        int start = text.indexOf('(') + 1;
        if (start == 0) {
            throw new IllegalArgumentException("it names no call");
        }
        String name = text.substring(0, start - 1);
        List<Argument> arguments = new ArrayList<>();
        for (int at = start, depth = 0, used = 0; at < text.length(); at++) {
            char next = text.charAt(at);
            depth += next == '[' || next == '{' ? 1 : next == ']' || next == '}' ? -1 : 0;
            if (next == ',' && depth == 0) {
                String argument = text.substring(start, at).trim();
                int strings = stringsIn(argument);
                arguments.add(new Argument(argument, call.strings().subList(used, used + strings)));
                used += strings;
                start = at + 1;
            }
        }
        Call parsed = new Call(thread, name, arguments, status, result, began);
        if (parsed.isBirth()) {
            births.put(result.descriptor(), parsed);
        }
        waiting.add(parsed);
    }

    private static int stringsIn(String text) {
        return (int) text.chars().filter(next -> next == '$').count();
    }

    private void passOn(int mayWait) throws IOException {
        while (!waiting.isEmpty()) {
            Call call = waiting.element();
            if (call.status() != Status.MARK && !born.contains(call.thread())) {
                Call birth = births.get(call.thread());
                if (birth == null && !born.isEmpty() && waiting.size() <= mayWait) {
                    return;
                }
                born.add(call.thread());
                if (birth != null) {
                    pass(birth);
                }
            }
            pass(waiting.remove());
        }
    }

    private void pass(Call call) throws IOException {
        if (call.isBirth()) {
            if (!births.remove(call.result().descriptor(), call)) {
                return;
            }
            born.add(call.result().descriptor());
        } else if (call.status() == Status.EXIT) {
            born.remove(call.thread());
        }
        listener.on(call);
    }
}
