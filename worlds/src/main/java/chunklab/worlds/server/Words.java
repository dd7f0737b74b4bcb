package chunklab.worlds.server;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** As much of a shell's syntax as it takes to find the flags of a java command. Nothing is ever run. */
final class Words {
    /** Variables made of variables can double in length with every line. */
    private static final int LONGEST_EXPANSION = 1 << 16;

    private static final Pattern WORD = Pattern.compile("(?:[^\\s\"'()]++|\"[^\"]*+\"|'[^']*+')++");
    private static final Pattern QUOTED = Pattern.compile("\"[^\"]*+\"|'[^']*+'");
    private static final Pattern SEVERAL_ARGUMENTS = Pattern.compile("(^|\\s)[-@]");
    private static final Pattern VARIABLE =
            Pattern.compile("\\$\\{(\\w+)(?:\\[[@*]\\])?(?::?[-=]([^}]*))?\\}|[$@](\\w+)|%(\\w+)%");

    /** Stands for a space inside a word, from {@link #unquote} until {@link #of}. */
    private static final char KEPT_SPACE = '\0';

    private Words() {}

    /** Without their quotes. */
    static List<String> of(String text) {
        return WORD.matcher(text)
                .results()
                .map(word -> word.group().replaceAll("[\"']", "").replace(KEPT_SPACE, ' '))
                .toList();
    }

    /**
     * A quoted name stays one word. Quoted flags fall apart, since they are the value of a variable, or the command that
     * screen or tmux will run.
     */
    static String unquote(String text) {
        return QUOTED.matcher(text)
                .replaceAll(quoted -> {
                    String inside = quoted.group().substring(1, quoted.group().length() - 1);
                    return Matcher.quoteReplacement(
                            SEVERAL_ARGUMENTS.matcher(inside).find()
                                    ? unquote(inside)
                                    : inside.replace(' ', KEPT_SPACE));
                })
                .replaceAll("[\"']", "");
    }

    static String withoutComments(String text) {
        return text.replaceAll("(?m)(^|[ \\t])#.*|(?i)^[ \\t]*+(::|@?rem\\b).*", "");
    }

    /** A variable that has no value and no default is left as it stands. */
    static String expand(String text, Map<String, String> variables) {
        Matcher variable = VARIABLE.matcher(text);
        StringBuilder expanded = new StringBuilder();
        while (expanded.length() < LONGEST_EXPANSION && variable.find()) {
            variable.appendReplacement(expanded, Matcher.quoteReplacement(valueOf(variable, variables)));
        }
        return expanded.length() < LONGEST_EXPANSION
                ? variable.appendTail(expanded).toString()
                : text;
    }

    private static String valueOf(MatchResult variable, Map<String, String> variables) {
        String name = variable.group(variable.group(1) != null ? 1 : variable.group(3) != null ? 3 : 4);
        return Optional.ofNullable(variables.get(name))
                .or(() -> Optional.ofNullable(variable.group(2)))
                .orElse(variable.group());
    }
}
