package chunklab.tune.logs;

import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One line of a log, without its prefix.
 *
 * <p>Players can type anything, but always after their name. So whatever reads a message must match it from its first
 * character, and a name in brackets is only taken off where it cannot be a player's.
 *
 * @param second of the day
 * @param thread empty if the prefix names none
 * @param hadAPrefix of a form that is known
 */
record LogLine(int second, String thread, Speaker speaker, String message, boolean hadAPrefix) {
    enum Speaker {
        SERVER,
        CHUNKY,
        /** A plugin's news, or a player's {@code /say}: the two look alike. */
        UNKNOWN,
        PLAYER
    }

    /** Stands before the first line of a file. */
    static final LogLine NONE = new LogLine(0, "", Speaker.SERVER, "", false);

    private static final int DAY_SECONDS = 24 * 60 * 60;

    /**
     * A terminal's codes, and the game's own. Some builds of Paper begin the game's with DEL, and the § of a Windows code
     * page is read as U+FFFD.
     */
    private static final Pattern COLOUR = Pattern.compile("\\e\\[[\\d;]*[a-zA-Z]|Â?[§\\x7f\\uFFFD][\\da-fk-orx]");

    /** The first time in the line, after a date in any language or a console's prompt. */
    private static final String TIME = "(?>.{0,80}?(?<h>[012]\\d):(?<m>[0-5]\\d):(?<s>[0-5]\\d))(?:[.,]\\d+)?";

    /** A level, a thread and loggers, as far as each is there. With no colon after them, the prefix ends with the level. */
    private static final String IN_BRACKETS =
            "(?: (?<level>[A-Z]+))?\\]?(?: \\[(?:(?<thread>.{0,100}?)/)??(?<threadsLevel>[A-Z]{4,7})\\])?+"
                    + "(?:(?: \\[[^\\]]*\\])*(?::| \\([\\w./ -]+\\):?)|(?<=[A-Z]\\])) +";

    private static final String BARE = " (?<bareLevel>[A-Z]+) +\\[(?<bareThread>[^\\]]*)\\] (?:\\S+\\(\\S*\\): )?";
    private static final Pattern PREFIX = Pattern.compile(TIME + "(?:" + IN_BRACKETS + "|" + BARE + ")");

    private static final Pattern ANY_PREFIX = Pattern.compile(TIME);

    private static final Pattern CHUNKY = Pattern.compile("(?:System chat: )?(?:\\[Chunky\\] )+");
    private static final Pattern CHAT =
            Pattern.compile("(?:System chat: )?(?:\\[[^\\]]*\\] ?){0,4}<|\\[(?:Not Secure|Discord)|\\* ");
    private static final Pattern NAMES = Pattern.compile("(?:\\[[^\\]\\s]+\\]:? ){1,4}");

    /** A player's name has at most 16 characters, and no dot inside it. */
    private static final Pattern LOGGERS = Pattern.compile(
            "(?:\\[(?:Moonrise(?:Common)?|TickRegions|C2ME|Paper|STDERR|\\w{17,}|\\w+\\.[^\\]]+)\\]:? )+");

    /** A line with no prefix, such as one of a stack trace, goes on with this one's entry. */
    LogLine next(String coloured) {
        String text =
                isPlainAscii(coloured) ? coloured : COLOUR.matcher(coloured).replaceAll("");
        Matcher prefix = text.startsWith("\t") ? null : PREFIX.matcher(text);
        if (prefix == null || !prefix.lookingAt()) {
            return new LogLine(second, thread, speaker == Speaker.PLAYER ? speaker : Speaker.SERVER, text, false);
        }
        int at = 3600 * number(prefix, "h") + 60 * number(prefix, "m") + number(prefix, "s");
        String level = group(prefix, "level") + group(prefix, "threadsLevel") + group(prefix, "bareLevel");
        return of(
                at,
                group(prefix, "thread") + group(prefix, "bareThread"),
                level.isEmpty() || level.equals("INFO"),
                text.substring(prefix.end()));
    }

    /** Chat is never logged as a warning or an error. Most messages are told by their first character, which saves time. */
    private static LogLine of(int second, String thread, boolean mayBeChat, String message) {
        boolean mayBeNamed = !message.isEmpty() && "[<*S".indexOf(message.charAt(0)) >= 0;
        if (mayBeChat
                && (thread.startsWith("Async Chat")
                        || (mayBeNamed && CHAT.matcher(message).lookingAt()))) {
            return new LogLine(second, thread, Speaker.PLAYER, "", true);
        } else if (!mayBeNamed) {
            return new LogLine(second, thread, Speaker.SERVER, message, true);
        }
        Matcher chunky = CHUNKY.matcher(message);
        if (chunky.lookingAt()) {
            return new LogLine(second, thread, Speaker.CHUNKY, message.substring(chunky.end()), true);
        }
        Matcher names = NAMES.matcher(message);
        if (!names.lookingAt()) {
            return new LogLine(second, thread, Speaker.SERVER, message, true);
        }
        return mayBeChat && !LOGGERS.matcher(names.group()).matches()
                ? new LogLine(second, thread, Speaker.UNKNOWN, "", true)
                : new LogLine(second, thread, Speaker.SERVER, message.substring(names.end()), true);
    }

    /** Most lines are, and this is far quicker than looking for colours. */
    private static boolean isPlainAscii(String line) {
        for (int at = 0; at < line.length(); at++) {
            if (line.charAt(at) == '\033' || line.charAt(at) >= 0x7f) {
                return false;
            }
        }
        return true;
    }

    /** Whether it begins with a time, as an entry does, and then goes on in a form that is not known. */
    boolean hasAnUnknownPrefix() {
        return !hadAPrefix && !isStackFrame() && ANY_PREFIX.matcher(message).lookingAt();
    }

    boolean isStackFrame() {
        return message.startsWith("\tat ") || message.startsWith("\t...");
    }

    /** Most prefixes have no date, so midnight may lie between. */
    static int secondsBetween(int earlier, int later) {
        return Math.floorMod(later - earlier, DAY_SECONDS);
    }

    private static int number(Matcher match, String name) {
        return Integer.parseInt(match.group(name));
    }

    private static String group(Matcher match, String name) {
        return Objects.requireNonNullElse(match.group(name), "");
    }
}
