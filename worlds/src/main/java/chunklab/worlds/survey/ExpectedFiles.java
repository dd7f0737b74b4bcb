package chunklab.worlds.survey;

import chunklab.store.LevelDat;
import chunklab.store.StoreFolder;
import chunklab.worlds.find.Seed;
import chunklab.worlds.find.Worlds;
import chunklab.worlds.server.ServerHome;
import chunklab.worlds.survey.DamagedFile.Role;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Lists the files other than regions that the game reads: those that are there, and those that it cannot do without. */
final class ExpectedFiles {
    record Expected(Path file, Path world, Role role) {}

    /** The game saves a player to a longer name first, and a crash may leave that behind. */
    private static final Pattern PLAYER = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}\\.dat");

    /** Before 1.7.6 a player's file had the player's name. */
    private static final Pattern NAMED_PLAYER = Pattern.compile("\\w{1,16}\\.dat");

    private static final Pattern SAVED_DATA = Pattern.compile(".*\\.dat");
    private static final int DEEPEST_IN_DATA = 8;

    private final Worlds worlds;
    private final Map<Path, Expected> found = new LinkedHashMap<>();

    private ExpectedFiles(Worlds worlds) {
        this.worlds = worlds;
    }

    static List<Expected> of(Worlds worlds) throws IOException {
        if (worlds.all().only().isPresent()) {
            return List.of();
        }
        Map<Path, Set<Path>> dimensions = new LinkedHashMap<>();
        worlds.roots().forEach(world -> dimensions.put(world, new LinkedHashSet<>()));
        for (StoreFolder store : worlds.all().stores()) {
            Path folder = store.path().getParent();
            if (folder != null && store.path().endsWith(store.kind().folderName()) && !liesAbove(folder, worlds)) {
                dimensions
                        .computeIfAbsent(worlds.worldOf(store), world -> new LinkedHashSet<>())
                        .add(folder);
            }
        }
        ExpectedFiles files = new ExpectedFiles(worlds);
        for (Map.Entry<Path, Set<Path>> world : dimensions.entrySet()) {
            files.addWorld(world.getKey(), world.getValue());
        }
        return List.copyOf(files.found.values());
    }

    private static boolean liesAbove(Path folder, Worlds worlds) {
        Path given = worlds.all().folder();
        return given.startsWith(folder) && !given.equals(folder);
    }

    private void addWorld(Path world, Set<Path> dimensions) throws IOException {
        if (!liesAbove(world, worlds)) {
            List<Path> players = new ArrayList<>(filesIn(world.resolve("playerdata"), 1, PLAYER));
            players.addAll(filesIn(world.resolve("players/data"), 1, PLAYER));
            players.addAll(filesIn(world.resolve("players"), 1, NAMED_PLAYER));
            if (!players.isEmpty() || needsLevelDat(world, dimensions)) {
                add(world.resolve("level.dat"), world, Role.LEVEL);
            }
            neededSettings(world, dimensions).forEach(file -> add(file, world, Role.GENERATOR));
            players.forEach(file -> add(file, world, Role.PLAYER));
            addSavedData(world, world);
        }
        for (Path dimension : dimensions) {
            addSavedData(dimension, world);
        }
    }

    /** Regions alone need none: they may be a part that was copied out, or chunklab's own sample world. */
    private boolean needsLevelDat(Path world, Set<Path> dimensions) throws IOException {
        Path server = worlds.all().folder();
        return Files.exists(world.resolve("level.dat"))
                || Files.exists(world.resolve("level.dat_old"))
                || (!dimensions.isEmpty()
                        && ServerHome.hasSettings(server)
                        && worlds.main().roots().contains(world));
    }

    /** The game keeps one for the world, and Paper one in each dimension. */
    private static List<Path> neededSettings(Path world, Set<Path> dimensions) {
        Optional<LevelDat> level =
                LevelDat.read(world.resolve("level.dat")).or(() -> LevelDat.read(world.resolve("level.dat_old")));
        if (level.filter(Seed::isInSettingsFile).isEmpty()) {
            return List.of();
        }
        List<Path> ofDimensions = dimensions.stream()
                .filter(dimension -> dimension.startsWith(world.resolve("dimensions")))
                .map(dimension -> dimension.resolve(Seed.SETTINGS))
                .toList();
        boolean asPaper = ofDimensions.stream()
                        .anyMatch(file -> Files.exists(file) || Files.exists(file.resolveSibling("weather.dat")))
                || (!ofDimensions.isEmpty() && Files.exists(world.resolveSibling("config/paper-global.yml")));
        return asPaper && !Files.exists(world.resolve(Seed.SETTINGS))
                ? ofDimensions
                : List.of(world.resolve(Seed.SETTINGS));
    }

    private void addSavedData(Path folder, Path world) throws IOException {
        for (Path file : filesIn(folder.resolve("data"), DEEPEST_IN_DATA, SAVED_DATA)) {
            add(file, world, file.endsWith(Seed.SETTINGS) ? Role.GENERATOR : Role.SAVED_DATA);
        }
    }

    private void add(Path file, Path world, Role role) {
        found.putIfAbsent(file, new Expected(file, world, role));
    }

    private static List<Path> filesIn(Path folder, int depth, Pattern names) throws IOException {
        List<Path> files = new ArrayList<>();
        Files.walkFileTree(folder, Set.of(FileVisitOption.FOLLOW_LINKS), depth, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                if (attributes.isRegularFile()
                        && names.matcher(String.valueOf(file.getFileName())).matches()) {
                    files.add(file);
                }
                return FileVisitResult.CONTINUE;
            }

            /** Most worlds lack some of the folders, and one that may not be listed has a note already. */
            @Override
            public FileVisitResult visitFileFailed(Path file, IOException failure) {
                return FileVisitResult.CONTINUE;
            }
        });
        files.sort(null);
        return files;
    }
}
