package chunklab.reports.text;

import java.util.List;
import java.util.stream.Collectors;

/** Writes a command so that it can be pasted into sh or PowerShell, and as far as possible into cmd. */
public final class Shell {
    /** PowerShell cuts a word that starts with one dash at its first dot or colon, and gives commas and @ a meaning. */
    private static final String PLAIN = "-[\\w=/+-]*|(--|[\\w./])[\\w./:=+-]*";

    /** What sh or PowerShell acts on between double quotes. PowerShell takes typographic quotes for plain ones. */
    private static final String ACTS_IN_DOUBLE_QUOTES = "(?s).*([\"$`!“”„]|\\\\\\\\).*|.*\\\\";

    private Shell() {}

    public static String line(List<String> words) {
        return words.stream().map(Shell::word).collect(Collectors.joining(" "));
    }

    /** One argument, quoted if it has to be. */
    public static String word(String text) {
        return word(text, System.getProperty("os.name", "").startsWith("Windows"));
    }

    /** The two shells disagree only on how to write an apostrophe between single quotes. */
    public static String word(String text, boolean powerShell) {
        if (text.matches(PLAIN)) {
            return text;
        }
        if (!text.matches(ACTS_IN_DOUBLE_QUOTES)) {
            return '"' + text + '"';
        }
        return "'" + (powerShell ? text.replaceAll("['‘’‚‛]", "$0$0") : text.replace("'", "'\\''")) + "'";
    }
}
