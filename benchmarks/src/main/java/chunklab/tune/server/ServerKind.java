package chunklab.tune.server;

import chunklab.tune.server.Descriptions.Description;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * The servers whose settings differ. To add one, give it a constant here and a method in {@link Descriptions}.
 *
 * <p>Where the evidence fits several, the earlier wins: Folia has all of Paper's marks, and Paper all of Spigot's.
 */
public enum ServerKind {
    HYBRID(
            "hybrid",
            Family.BUKKIT,
            List.of("hybrid", "arclight", "mohist", "magma", "youer"),
            files("arclight.conf", "mohist-config", "magma.yml"),
            Descriptions::hybrid),
    FOLIA(
            "Folia",
            Family.BUKKIT,
            List.of("folia"),
            List.of(Key.yaml(Descriptions.PAPER_GLOBAL, "threaded-regions")),
            Descriptions::folia),
    PAPER(
            "Paper",
            Family.BUKKIT,
            List.of("paper", "purpur", "pufferfish", "leaf"),
            files(Descriptions.PAPER_GLOBAL, "paper.yml", "purpur.yml", "pufferfish.yml", "config/leaf-global.yml"),
            Descriptions::paper),
    C2ME("C2ME", Family.MOD, List.of("c2me"), files(C2me.TOML), C2me::describe),
    MOONRISE("Moonrise", Family.MOD, List.of("moonrise"), files(Descriptions.MOONRISE_YML), Descriptions::moonrise),
    SPIGOT(
            "Spigot",
            Family.BUKKIT,
            List.of("spigot", "craftbukkit", "bukkit"),
            files("spigot.yml", "bukkit.yml"),
            Descriptions::spigot),
    SINGLEPLAYER("single player", Family.GAME, List.of("singleplayer"), files(), Descriptions::vanilla),
    VANILLA(
            "vanilla",
            Family.GAME,
            List.of("vanilla", "fabric", "quilt", "forge", "neoforge", "minecraft"),
            files("server.properties"),
            Descriptions::vanilla),
    /** It is simulated as vanilla, and given no settings. */
    UNKNOWN("unknown", Family.GAME, List.of(), files(), (traits, site) -> {});

    enum Family {
        GAME,
        MOD,
        BUKKIT
    }

    public final String title;
    final Family family;

    /** In lower case, as logs, jars, {@code level.dat}, compose files and people give them. */
    @SuppressWarnings("ImmutableEnumChecker")
    final List<String> names;

    /** What it leaves in its folder, and is still there when another server has taken over. */
    @SuppressWarnings("ImmutableEnumChecker")
    final List<Key> marks;

    @SuppressWarnings("ImmutableEnumChecker")
    final Description description;

    ServerKind(String title, Family family, List<String> names, List<Key> marks, Description description) {
        this.title = title;
        this.family = family;
        this.names = names;
        this.marks = marks;
        this.description = description;
    }

    /** A key with no name stands for its file. */
    private static List<Key> files(String... names) {
        return Arrays.stream(names).map(file -> Key.yaml(file, "")).toList();
    }

    public static Optional<ServerKind> named(String name) {
        String word = name.toLowerCase(Locale.ROOT).replaceAll("[ _-]", "");
        return Arrays.stream(values()).filter(kind -> kind.names.contains(word)).findFirst();
    }

    public static List<String> allNames() {
        return Arrays.stream(values()).flatMap(kind -> kind.names.stream()).toList();
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
