package chunklab.tune.logs;

import static chunklab.tune.logs.Messages.row;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a server said of itself as it started.
 *
 * @param software in lower case, such as {@code minecraft}, {@code fabric}, {@code c2me} or {@code purpur}
 * @param defaultWorkers the pool that it would have had if none were set
 */
public record Startup(
        Set<String> software,
        Optional<String> version,
        Optional<Integer> workers,
        Optional<Integer> defaultWorkers,
        Optional<Integer> ioThreads,
        Optional<Integer> tickThreads) {
    public static final Startup UNKNOWN = new Startup(
            Set.of(), Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty());

    private static final String VERSION = "(?<version>\\d{1,2}(?:w\\d\\d[a-z]|(?:\\.\\d{1,3}){1,2}"
            + "(?:(?:-pre|-rc|-snapshot)-?\\d{1,2}| (?:Pre-[Rr]elease|Release Candidate|Snapshot) \\d{1,2})?))";
    private static final String WORKERS = "(?<workers>[1-9]\\d{0,4})";
    private static final String IO = "(?<io>[1-9]\\d{0,4}) I/O threads";
    private static final String TICKS = "(?<ticks>[1-9]\\d{0,4})";

    /** Software whose line comes once in each start, and at no other time. */
    private static final Set<String> OPENERS = Set.of("minecraft", "fabric", "quilt", "forge", "neoforge");

    /** Each means whose line it is, unless it has a group named {@code software}. */
    private static final Messages<String> LINES = new Messages<>(List.of(
            row("minecraft", "Starting minecraft server version " + VERSION + "?"),
            row("singleplayer", "Starting integrated minecraft server version " + VERSION + "?"),
            row("", "Loading Minecraft " + VERSION + "?.{0,40} with (?<software>Fabric|Quilt) Loader"),
            row("", "(?<software>(?:Neo)?Forge) mod loading, version \\S+ for MC " + VERSION),
            row("", "This server is running (?<software>[A-Za-z]{1,20}) version (?:.{0,200}\\(MC: " + VERSION + ")?"),
            row("", "(?<software>Paper|Moonrise) is using " + WORKERS + " worker threads, " + IO),
            // Paper's forks put their own name here.
            row("paper", "[A-Za-z]{1,20}+ is using " + WORKERS + " worker threads, " + IO),
            row("paper", "Chunk system is using " + IO + ", " + WORKERS + " worker threads"),
            row("folia", "Regionised ticking is enabled with " + TICKS + " tick threads"),
            row("folia", "Initialised \\S+ Folia scheduler with initial " + TICKS + " target thread"),
            row(
                    "c2me",
                    "Global Executor Parallelism: " + WORKERS
                            + " configured(?:, \\d+ evaluated, (?<default>\\d{1,5}) default)?"),
            // An entry in Fabric's list of mods.
            row("", "\t- (?<software>c2me|moonrise) \\S")));

    /** What one line of a log adds, if it is a line of the start. */
    static Optional<Startup> ofLine(String message) {
        return LINES.match(message)
                .map(line -> new Startup(
                        Set.of(line.group("software").orElse(line.meaning()).toLowerCase(Locale.ROOT)),
                        line.group("version"),
                        line.number("workers"),
                        line.number("default"),
                        line.number("io"),
                        line.number("ticks")));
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
                later.defaultWorkers.or(() -> defaultWorkers),
                later.ioThreads.or(() -> ioThreads),
                later.tickThreads.or(() -> tickThreads));
    }
}
