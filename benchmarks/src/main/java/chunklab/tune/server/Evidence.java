package chunklab.tune.server;

import chunklab.tune.logs.ServerLogs;
import chunklab.tune.logs.Startup;
import chunklab.tune.server.GameVersion.Source;
import chunklab.tune.server.ServerKind.Family;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Which server, and which version, a folder holds. Files outlive the server that wrote them, so the newest log is
 * trusted first, then {@code level.dat} and the mods, and configuration last.
 */
public record Evidence(ServerFolder folder, ServerLogs logs, LastSave levelDat, Optional<Integer> chunksDataVersion) {
    private static final Set<String> FORGES = Set.of("forge", "neoforge");

    private static final Set<String> LOADERS = Set.of("forge", "neoforge", "fabric", "quilt");

    Startup log() {
        return logs.newest();
    }

    /** As it would have been while that start was the newest. */
    Evidence asOf(Startup start) {
        return new Evidence(
                folder, new ServerLogs(start, 0, List.of(), List.of(), 0, List.of()), levelDat, chunksDataVersion);
    }

    Dial<ServerKind> kind() {
        Dial<ServerKind> found = byLog().map(kind -> Dial.fixed(kind, nameInLog(kind) + Source.LOG.words))
                .or(this::byLevelDat)
                .or(this::byMods)
                .or(this::byCompose)
                .or(this::byConfiguration)
                .orElse(Dial.fixed(ServerKind.UNKNOWN, "nothing here says"));
        // C2ME's line is missing from a Forge server's log.
        boolean plainLoader = found.value() == ServerKind.VANILLA || found.value() == ServerKind.HYBRID;
        if (plainLoader && log().software().stream().anyMatch(FORGES::contains)) {
            found = modsJar()
                    .or(() -> byConfiguration().filter(one -> one.value().family == Family.MOD))
                    .orElse(found);
        }
        return folder.isClient() && found.value().family != Family.MOD
                ? Dial.fixed(ServerKind.SINGLEPLAYER, "the world is in saves")
                : found;
    }

    /** Empty if the log has no start. A server that gives a name that is not known here is unknown, unless it is plainly a fork. */
    private Optional<ServerKind> byLog() {
        Optional<ServerKind> kind = first(one -> one.names.stream().anyMatch(log().software()::contains));
        boolean stranger = log().software().stream()
                .anyMatch(name -> ServerKind.named(name).isEmpty());
        // Only the Bukkit family names itself beside a loader.
        boolean hybrid = log().software().stream().anyMatch(LOADERS::contains)
                && (stranger
                        || kind.equals(Optional.of(ServerKind.SPIGOT))
                        || kind.equals(Optional.of(ServerKind.HYBRID)));
        if (hybrid) {
            return first(one -> one.family == Family.MOD && log().software().containsAll(one.names))
                    .or(() -> Optional.of(ServerKind.HYBRID));
        } else if (!stranger) {
            return kind;
        }
        return Optional.of(
                switch (kind.orElse(ServerKind.VANILLA)) {
                    case VANILLA -> ServerKind.UNKNOWN;
                    // Folia's forks log their pool as Paper's do.
                    case PAPER ->
                        ServerKind.FOLIA.marks.stream().anyMatch(folder::has) ? ServerKind.FOLIA : ServerKind.PAPER;
                    default -> kind.orElseThrow();
                });
    }

    /** The fork or loader, where the kind's title does not say it. Only names that are known here are shown. */
    private String nameInLog(ServerKind kind) {
        return kind.names.stream()
                .skip(1)
                .filter(name -> !name.equals("minecraft") && log().software().contains(name))
                .map(name -> (name.equals("neoforge")
                                ? "NeoForge"
                                : name.substring(0, 1).toUpperCase(Locale.ROOT) + name.substring(1))
                        + ", ")
                .findFirst()
                .orElse("");
    }

    GameVersion version() {
        return log().version()
                .flatMap(name -> GameVersion.named(name, Source.LOG))
                .or(levelDat::version)
                .or(() -> folder.launch()
                        .compose()
                        .flatMap(compose -> compose.variable("VERSION"))
                        .flatMap(name -> GameVersion.named(name, Source.CONFIG)))
                .or(() -> folder.lastMatch("version_history.json", "\"currentVersion\"[^,}]*\\(MC: ([\\w.-]+)\\)")
                        .flatMap(name -> GameVersion.named(name, Source.CONFIG)))
                .or(() -> folder.launch()
                        .programs()
                        .flatMap(name -> GameVersion.ofProgram(name).stream())
                        .findFirst())
                .or(() -> chunksDataVersion.map(number -> GameVersion.ofDataVersion(number, Source.CHUNKS)))
                .orElse(GameVersion.NEWEST);
    }

    /** The files of other kinds than this one and those that it is built on. */
    List<String> leftovers(ServerKind kind) {
        boolean hasPlugins =
                kind.family == Family.BUKKIT || log().software().stream().anyMatch(ServerKind.HYBRID.names::contains);
        return Arrays.stream(ServerKind.values())
                .filter(other -> other != kind && other.family != Family.GAME)
                .filter(other -> other.family != Family.BUKKIT
                        || !hasPlugins
                        || (kind != ServerKind.HYBRID && other.compareTo(kind) < 0 && kind.family == Family.BUKKIT))
                .flatMap(other -> other.marks.stream())
                .filter(mark -> mark.name().isEmpty() && folder.has(mark))
                .map(Key::file)
                .toList();
    }

    private Optional<Dial<ServerKind>> byLevelDat() {
        // A fork whose name is not known is told by its files.
        return levelDat.lastBukkitServer()
                .flatMap(ServerKind::named)
                .map(kind -> Dial.fixed(kind, Source.LEVEL_DAT.words));
    }

    private Optional<Dial<ServerKind>> byMods() {
        return modsJar().filter(found -> levelDat.lastBukkitServer().isEmpty());
    }

    /** Ports add letters to a mod's name, as in {@code c2meF}, and launchers put labels before it. */
    private Optional<Dial<ServerKind>> modsJar() {
        List<String> jars = folder.namesIn("mods").stream()
                .map(name -> name.toLowerCase(Locale.ROOT))
                .toList();
        return first(kind -> kind.family == Family.MOD
                        && jars.stream().anyMatch(jar -> jar.matches("(.*[^a-z])?" + kind.names.get(0) + ".*\\.jar")))
                .map(kind -> Dial.fixed(kind, "from its jar in mods"));
    }

    /** A loader's mods are not named there, so its files may still tell more. */
    private Optional<Dial<ServerKind>> byCompose() {
        return folder.launch()
                .compose()
                .map(compose -> compose.variable("TYPE").orElse("VANILLA"))
                .map(type -> ServerKind.named(type)
                        .filter(kind -> kind.family == Family.BUKKIT || type.equalsIgnoreCase("VANILLA"))
                        .map(kind -> Dial.fixed(kind, "from TYPE in the compose file")))
                .orElse(Optional.empty());
    }

    private Optional<Dial<ServerKind>> byConfiguration() {
        return Arrays.stream(ServerKind.values())
                .filter(this::isPossible)
                .flatMap(kind ->
                        kind.marks.stream().filter(folder::has).map(mark -> Dial.fixed(kind, "from " + mark.file())))
                .findFirst();
    }

    private boolean isPossible(ServerKind kind) {
        boolean bukkitSavedLast = levelDat.lastBukkitServer().isPresent();
        // Had a server of the Bukkit family saved after any of these, it would have left its name.
        boolean anotherSavedLast = !bukkitSavedLast
                && Stream.concat(
                                levelDat.brands().stream(),
                                folder.launch().compose().flatMap(compose -> compose.variable("TYPE")).stream())
                        .anyMatch(name -> ServerKind.named(name).equals(Optional.of(ServerKind.VANILLA)));
        return switch (kind.family) {
            case BUKKIT -> !anotherSavedLast;
            case MOD ->
                !bukkitSavedLast && !folder.has("mods") && !levelDat.brands().equals(List.of("vanilla"));
            case GAME -> !bukkitSavedLast;
        };
    }

    private static Optional<ServerKind> first(Predicate<ServerKind> test) {
        return Arrays.stream(ServerKind.values()).filter(test).findFirst();
    }
}
