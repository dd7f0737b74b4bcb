package chunklab.worlds.server;

import chunklab.worlds.server.JavaCommand.Flag;
import chunklab.worlds.server.JavaCommand.Place;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the java commands in the scripts that lie in a server's folder. */
record StartScripts(Path folder) {
    private static final String ARGUMENT_FILE = "user_jvm_args.txt";
    private static final String UNIX = "(?i).*\\.(sh|bash|command)";
    private static final String WINDOWS = "(?i).*\\.(bat|cmd|ps1)";
    private static final String INSTALLER = "(?i).*(installer|buildtools).*\\.jar|--installServer";
    private static final Pattern ASSIGNMENT = Pattern.compile(
            "(?i)\\s*(?:(?:export|readonly|local|declare(?: -\\w)?|@?set) +\"?)?(?:\\$(\\w+) *|(\\w+))(\\+?)=(.*)");
    private static final Pattern ARRAY = Pattern.compile("=\\s?@?\\([^()]*+\\)");

    /** The scripts of this system; or, in a folder that was copied from another, that one's. */
    List<JavaCommand> commands(boolean windows) {
        for (String names : windows ? List.of(WINDOWS, UNIX) : List.of(UNIX, WINDOWS)) {
            List<JavaCommand> commands = ConfigFiles.list(folder).stream()
                    .filter(file ->
                            file.toString().matches(names) && file.toFile().length() <= ConfigFiles.LARGEST_BYTES)
                    .flatMap(file -> commandIn(file).stream())
                    .toList();
            if (!commands.isEmpty()) {
                return commands;
            }
        }
        return folder.resolve(ARGUMENT_FILE).toFile().isFile()
                ? List.of(parse(ARGUMENT_FILE, List.of("@" + ARGUMENT_FILE)))
                : List.of();
    }

    /** The last one, since a script may check for Java first. */
    private Optional<JavaCommand> commandIn(Path script) {
        String joined = Words.withoutComments(ConfigFiles.text(script)).replaceAll("[\\\\^`][ \\t]*+\\R", " ");
        Map<String, String> variables = new HashMap<>();
        Optional<JavaCommand> last = Optional.empty();
        for (String line : ARRAY.matcher(joined)
                .replaceAll(array -> Matcher.quoteReplacement(
                        array.group().replaceAll("[\\s,]+", " ").replace("@(", "(")))
                .lines()
                .toList()) {
            Matcher assignment = ASSIGNMENT.matcher(line);
            String expanded = Words.unquote(Words.expand(assignment.matches() ? assignment.group(4) : line, variables));
            List<String> words = Words.of(expanded);
            if (words.stream().anyMatch(word -> word.equals("-jar") || word.matches("@.*args\\.txt"))
                    && words.stream().noneMatch(word -> word.matches(INSTALLER))) {
                last = Optional.of(parse(String.valueOf(script.getFileName()), words));
            }
            if (assignment.matches()) {
                String name = assignment.group(assignment.group(1) != null ? 1 : 2);
                variables.merge(
                        name,
                        expanded.strip(),
                        (old, value) -> assignment.group(3).isEmpty() ? value : old + " " + value);
            }
        }
        return last;
    }

    /** What follows the jar's name, or Forge's own file of arguments, is the server's. Flags may still follow {@code -jar}. */
    private JavaCommand parse(String script, List<String> words) {
        Place inScript = new JavaCommand.Script(script);
        Place forNew = inScript;
        List<Flag> flags = new ArrayList<>();
        int at = 0;
        for (boolean afterJar = false; at < words.size(); at++) {
            String word = words.get(at);
            if (word.matches("@.*libraries.*") || (afterJar && !word.matches("[-@].*"))) {
                break;
            }
            afterJar |= word.equals("-jar");
            if (word.matches("@[\\w./-]+")) {
                Path file = folder.resolve(word.substring(1)).normalize();
                Place inFile = new JavaCommand.ArgumentFile(word.substring(1).replaceFirst("^\\./", ""));
                Words.of(Words.withoutComments(ConfigFiles.text(file)))
                        .forEach(flag -> flags.add(new Flag(flag, inFile)));
                forNew = file.endsWith(ARGUMENT_FILE) ? inFile : forNew;
            } else {
                flags.add(new Flag(word, inScript));
            }
        }
        return new JavaCommand(flags, words.subList(at, words.size()), forNew);
    }
}
