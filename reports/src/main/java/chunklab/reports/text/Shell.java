package chunklab.reports.text;

import java.io.File;
import java.nio.file.Path;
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

    /** This program with these arguments. The jar that is running is named by its whole path, to work in any folder. */
    public static String chunklab(List<String> arguments) {
        String classPath = System.getProperty("java.class.path", "");
        boolean isOurJar = !classPath.contains(File.pathSeparator) && classPath.endsWith(".jar");
        String jar = isOurJar ? Path.of(classPath).toAbsolutePath().normalize().toString() : "chunklab.jar";
        return "java -jar " + word(jar) + " " + line(arguments);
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
