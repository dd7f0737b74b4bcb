package chunklab.tune.logs;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a server said of itself as it started.
 *
 * @param software in lower case, such as {@code minecraft}, {@code fabric}, {@code c2me} or {@code purpur}
 */
public record Startup(
        Set<String> software,
        Optional<String> version,
        Optional<Integer> workers,
        Optional<Integer> ioThreads,
        Optional<Integer> tickThreads) {
    public static final Startup UNKNOWN =
            new Startup(Set.of(), Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty());

    private static final String VERSION =
            "(?<version>\\d[\\w.-]{1,24}(?: (?:Pre-[Rr]elease|Release Candidate|Snapshot) \\d{1,2})?)";
    private static final String WORKERS = "(?<workers>[1-9]\\d{0,4})";
    private static final String IO = "(?<io>[1-9]\\d{0,4}) I/O threads";

    /** Software whose line comes once in each start, and at no other time. */
    private static final Set<String> OPENERS = Set.of("minecraft", "fabric", "quilt", "forge", "neoforge");

    /** {@code software} is whose line it is, unless the line has a group of that name. */
    private record Line(String software, Pattern pattern) {
        Line(String software, String pattern) {
            this(software, Pattern.compile(pattern));
        }

        Optional<String> group(Matcher match, String name) {
            return pattern.pattern().contains("?<" + name + ">")
                    ? Optional.ofNullable(match.group(name))
                    : Optional.empty();
        }
    }

    private static final List<Line> LINES = List.of(
            new Line("minecraft", "Starting minecraft server version " + VERSION),
            new Line("singleplayer", "Starting integrated minecraft server version " + VERSION),
            new Line("", "Loading Minecraft " + VERSION + " with (?<software>Fabric|Quilt) Loader"),
            new Line("", "(?<software>(?:Neo)?Forge) mod loading, version \\S+ for MC " + VERSION),
            new Line(
                    "",
                    "This server is running (?<software>[A-Za-z]{1,20}) version (?:.{0,200}\\(MC: " + VERSION
                            + "\\))?"),
            new Line("", "(?<software>Paper|Moonrise) is using " + WORKERS + " worker threads, " + IO),
            // Paper's forks put their own name here.
            new Line("paper", "[A-Za-z]{1,20} is using " + WORKERS + " worker threads, " + IO),
            new Line("paper", "Chunk system is using " + IO + ", " + WORKERS + " worker threads"),
            new Line("folia", "Regionised ticking is enabled with (?<ticks>[1-9]\\d{0,4}) tick threads"),
            new Line("c2me", "Global Executor Parallelism: " + WORKERS + " configured"),
            // An entry in Fabric's list of mods.
            new Line("", "\t- (?<software>c2me|moonrise) \\S"));

    /** What one line of a log adds, if it is a line of the start. */
    static Optional<Startup> ofLine(String message) {
        for (Line line : LINES) {
            Matcher match = line.pattern.matcher(message);
            if (match.lookingAt()) {
                Function<String, Optional<Integer>> number =
                        name -> line.group(match, name).map(Integer::valueOf);
                return Optional.of(new Startup(
                        Set.of(line.group(match, "software")
                                .orElse(line.software)
                                .toLowerCase(Locale.ROOT)),
                        line.group(match, "version"),
                        number.apply("workers"),
                        number.apply("io"),
                        number.apply("ticks")));
            }
        }
        return Optional.empty();
    }

    /** The lines that prove a start. The others also come when an operator asks for the version, or reloads. */
    Set<String> openers() {
        Set<String> openers = new HashSet<>(software);
        openers.retainAll(OPENERS);
        return openers;
    }

    Startup followedBy(Startup later) {
        return new Startup(
                Stream.concat(software.stream(), later.software.stream()).collect(Collectors.toUnmodifiableSet()),
                later.version.or(() -> version),
                later.workers.or(() -> workers),
                later.ioThreads.or(() -> ioThreads),
                later.tickThreads.or(() -> tickThreads));
    }
}
