package chunklab.tune.server;

import chunklab.pyramid.Pyramids;
import java.util.Arrays;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A version of the game.
 *
 * @param name as the game gives it, if that is known
 * @param release the release whose rules apply, such as 1.21.4
 */
public record GameVersion(Optional<String> name, String release, Source source) {
    /** From the surest to the least sure. */
    public enum Source {
        GIVEN("given"),
        LOG("from the newest log"),
        LEVEL_DAT("from level.dat"),
        CONFIG("from the server's files"),
        /** Old chunks stay as they are, so the server may be newer. */
        CHUNKS("from the newest sampled chunk"),
        ASSUMED("assumed");

        public final String words;

        Source(String words) {
            this.words = words;
        }
    }

    static final GameVersion NEWEST = new GameVersion(Optional.empty(), "26.3", Source.ASSUMED);

    private static final Pattern RELEASE =
            Pattern.compile("(?:1|2[6-9]|[3-9]\\d)\\.\\d{1,2}(?:\\.\\d{1,2})?(?![\\d.])");
    private static final Pattern NEOFORGE = Pattern.compile("neoforge[-/\\\\](2\\d)(\\.\\d{1,2})(\\.\\d+)");
    private static final Pattern AFTER_A_SERVERS_NAME = Pattern.compile(
            "(?i)(?:server|" + String.join("|", ServerKind.allNames()) + ")(?:-mc)?[-_./\\\\](\\d+(?:\\.\\d+){1,2})");
    private static final NavigableMap<Integer, String> BY_DATA_VERSION = new TreeMap<>(Arrays.stream("""
            0=1.8 169=1.9 510=1.10 819=1.11 1139=1.12 1343=1.12.2 1519=1.13 1631=1.13.2 1952=1.14 1976=1.14.4 2225=1.15
            2230=1.15.2 2566=1.16 2586=1.16.5 2724=1.17 2730=1.17.1 2860=1.18 2865=1.18.1 2975=1.18.2 3105=1.19
            3117=1.19.1 3120=1.19.2 3218=1.19.3 3337=1.19.4 3463=1.20 3465=1.20.1 3578=1.20.2 3698=1.20.3 3700=1.20.4
            3837=1.20.5 3839=1.20.6 3953=1.21 3955=1.21.1 4080=1.21.2 4082=1.21.3 4189=1.21.4 4325=1.21.5 4435=1.21.6
            4438=1.21.7 4440=1.21.8 4554=1.21.9 4556=1.21.10 4671=1.21.11 4786=26.1 4790=26.1.2 4903=26.2 5023=26.3
            """.split("\\s+"))
            .map(pair -> pair.split("=", 2))
            .collect(Collectors.toMap(pair -> Integer.valueOf(pair[0]), pair -> pair[1])));

    /** Empty unless the name begins with a release's, as {@code 1.21.4} and {@code 26.4-pre-1} do. */
    public static Optional<GameVersion> named(String name, Source source) {
        Matcher release = RELEASE.matcher(name);
        return release.lookingAt()
                ? Optional.of(new GameVersion(Optional.of(name), release.group(), source))
                : Optional.empty();
    }

    /** By the name of a jar, or the path of Forge's arguments. NeoForge 21.1 is for 1.21.1, and 26.1.0 for 26.1. */
    static Optional<GameVersion> ofProgram(String path) {
        Matcher neoForge = NEOFORGE.matcher(path);
        if (neoForge.find()) {
            String numbers = neoForge.group(1).compareTo("26") < 0
                    ? "1." + neoForge.group(1) + neoForge.group(2)
                    : neoForge.group(1) + neoForge.group(2) + neoForge.group(3);
            return named(numbers.replaceFirst("\\.0$", ""), Source.CONFIG);
        }
        Matcher other = AFTER_A_SERVERS_NAME.matcher(path);
        return other.find() ? named(other.group(1), Source.CONFIG) : Optional.empty();
    }

    /** A number between two releases gets the earlier one's rules, and no name. */
    static GameVersion ofDataVersion(int dataVersion, Source source) {
        Map.Entry<Integer, String> release = BY_DATA_VERSION.floorEntry(Math.max(0, dataVersion));
        return new GameVersion(
                Optional.of(release.getValue()).filter(name -> dataVersion > 0 && release.getKey() == dataVersion),
                release.getValue(),
                source);
    }

    public boolean isAtLeast(String other) {
        return Arrays.compare(parts(release), parts(other)) >= 0;
    }

    /** The nearest pipeline that is modelled. */
    public Pyramids pyramids() {
        return isAtLeast("26.3") ? Pyramids.V26_3 : Pyramids.V1_21;
    }

    /** A plain 1.21 is also the name of a pipeline, and so stands for any later version that has it. */
    boolean includes(GameVersion other) {
        return release.equals(pyramids().name())
                && other.name.isPresent()
                && other.source != Source.CHUNKS
                && other.isAtLeast(release)
                && other.pyramids().equals(pyramids());
    }

    private static int[] parts(String release) {
        return Arrays.copyOf(
                Arrays.stream(release.split("\\.")).mapToInt(Integer::parseInt).toArray(), 3);
    }

    @Override
    public String toString() {
        return name.orElse(source == Source.ASSUMED ? release : "about " + release);
    }
}
