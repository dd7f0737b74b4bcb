package chunklab.crash.recording;

import java.nio.charset.Charset;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A system call as strace printed it, or the end of a thread or a signal to it. A method that asks an argument for what it
 * is not throws IllegalArgumentException.
 *
 * @param began whether its start has already been passed on, as a call that is {@link Status#RUNNING}
 */
record Call(int thread, String name, List<Argument> arguments, Status status, Argument result, boolean began) {
    enum Status {
        /** Another thread's line came before its result. It is passed on again when it returns. */
        RUNNING,
        DONE,
        FAILED,
        /** The process died inside it, so it may have had its effect, or not. */
        UNANSWERED,
        /** No call: the thread is gone. */
        EXIT,
        /** No call: the thread has been given the signal of this name. */
        SIGNAL,
        /** No call: a moment that was marked through {@link LiveTrace}. */
        MARK
    }

    /** {@code text} has a {@code $} in place of each of the strings, such as {@code 3<$>} for a descriptor and its path. */
    record Argument(String text, List<byte[]> strings) {
        static final Argument NONE = new Argument("", List.of());

        private static final Pattern NUMBER = Pattern.compile("\\[?(-?\\d+|0x\\p{XDigit}+)\\b");

        /** The one in which this JVM lists folders. */
        private static final Charset FILE_NAMES = Charset.forName(System.getProperty("sun.jnu.encoding", "UTF-8"));

        boolean isNumber() {
            return NUMBER.matcher(text).lookingAt();
        }

        long number() {
            Matcher number = NUMBER.matcher(text);
            if (!number.lookingAt()) {
                throw new IllegalArgumentException("\"" + text + "\" is not a number");
            }
            String digits = number.group(1);
            return digits.startsWith("0x") ? Long.parseUnsignedLong(digits.substring(2), 16) : Long.parseLong(digits);
        }

        int descriptor() {
            return (int) number();
        }

        boolean has(String flag) {
            for (int at = text.indexOf(flag); at >= 0; at = text.indexOf(flag, at + 1)) {
                int end = at + flag.length();
                if (end == text.length() || !Character.isJavaIdentifierPart(text.charAt(end))) {
                    return true;
                }
            }
            return false;
        }

        /** A path, or the path of a descriptor. Empty if there is none. */
        String path() {
            return strings.isEmpty() ? "" : new String(strings.get(0), FILE_NAMES);
        }
    }

    Argument argument(int index) {
        if (index >= arguments.size()) {
            throw new IllegalArgumentException(name + " has too few arguments");
        }
        return arguments.get(index);
    }

    boolean has(String flag) {
        return arguments.stream().anyMatch(argument -> argument.has(flag));
    }

    boolean isBirth() {
        return status == Status.DONE && (name.startsWith("clone") || name.endsWith("fork"));
    }
}
