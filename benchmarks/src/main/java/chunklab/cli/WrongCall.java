package chunklab.cli;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;

/** Says what is wrong with a call, and what was probably meant. */
final class WrongCall {
    private WrongCall() {}

    /** A word that was not understood comes first, since it is often why something else seems to be missing. */
    static String explain(ParameterException wrong) {
        CommandLine command = wrong.getCommandLine();
        String word = command.getUnmatchedArguments().stream().findFirst().orElse("");
        boolean top = command.getParent() == null;
        if (top && !word.startsWith("-")) {
            return word.isEmpty() ? "no command was given; " + choices(command) : unknownCommand(word, command);
        }
        if (!word.startsWith("-")) {
            return wrong.getMessage() + " (--help says more)";
        }
        String flag = word.split("=", 2)[0];
        if (command.getSubcommands().values().stream()
                .anyMatch(one -> one.getCommandSpec().optionsMap().containsKey(flag))) {
            return flag + " goes after the command (--help says more)";
        }
        return command.getCommandName() + " has no flag " + flag
                + nearest(flag, command.getCommandSpec().optionsMap().keySet())
                        .map(meant -> "; did you mean " + meant + "?")
                        .orElse(" (--help says more)");
    }

    static String unknownCommand(String word, CommandLine top) {
        return "there is no command \"" + word + "\"; "
                + nearest(word, top.getSubcommands().keySet())
                        .map(meant -> "did you mean " + meant + "?")
                        .orElse(choices(top));
    }

    private static String choices(CommandLine top) {
        return "choose from " + String.join(", ", top.getSubcommands().keySet());
    }

    /** A name that the word is the start of, or that is a slip or two away. Picocli's own guesses are far looser. */
    private static Optional<String> nearest(String word, Collection<String> names) {
        String typed = bare(word);
        return names.stream()
                .filter(name -> typed.length() > 1 && bare(name).length() > 1)
                .filter(name -> bare(name).startsWith(typed)
                        || slips(typed, bare(name)) <= (bare(name).length() > 4 ? 2 : 1))
                .min(Comparator.comparingInt(name -> slips(typed, bare(name))));
    }

    private static String bare(String word) {
        return word.replaceFirst("^-+", "").toLowerCase(Locale.ROOT);
    }

    /** The fewest letters added, dropped, changed or swapped with a neighbour that turn one word into the other. */
    private static int slips(String one, String other) {
        int[][] slips = new int[one.length() + 1][other.length() + 1];
        for (int i = 0; i <= one.length(); i++) {
            for (int j = 0; j <= other.length(); j++) {
                if (i == 0 || j == 0) {
                    slips[i][j] = i + j;
                    continue;
                }
                int changed = slips[i - 1][j - 1] + (one.charAt(i - 1) == other.charAt(j - 1) ? 0 : 1);
                slips[i][j] = Math.min(changed, 1 + Math.min(slips[i - 1][j], slips[i][j - 1]));
                if (i > 1
                        && j > 1
                        && one.charAt(i - 1) == other.charAt(j - 2)
                        && one.charAt(i - 2) == other.charAt(j - 1)) {
                    slips[i][j] = Math.min(slips[i][j], 1 + slips[i - 2][j - 2]);
                }
            }
        }
        return slips[one.length()][other.length()];
    }
}
