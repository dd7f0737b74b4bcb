package chunklab.worlds.repair;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import chunklab.grid.RegionPos;
import chunklab.region.SidecarIndex;
import chunklab.store.StoreFolder;
import chunklab.store.WorldFolder;
import chunklab.worlds.find.Seed;
import chunklab.worlds.find.Worlds;
import chunklab.worlds.survey.RecordJudge;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;

/**
 * The three stores of one dimension, whether or not they exist, or one folder of region files that says nothing of itself.
 *
 * @param world the top folder of its world
 * @param given the stores that the path takes in
 * @param only the one region that it takes in, if it is a file
 */
record Dimension(
        Path world,
        Map<StoreFolder.Kind, RecordJudge> stores,
        Set<StoreFolder.Kind> given,
        Optional<RegionPos> only,
        SidecarIndex sidecars) {
    private static final Set<String> OF_THE_GAME =
            Set.of("minecraft:overworld", "minecraft:the_nether", "minecraft:the_end");

    static List<Dimension> of(Worlds worlds, List<StoreFolder> stores) throws IOException {
        Map<Path, List<StoreFolder>> byFolder = new LinkedHashMap<>();
        for (StoreFolder store : stores) {
            byFolder.computeIfAbsent(
                            isLoose(store) ? store.path() : store.path().resolveSibling("*"),
                            first -> new ArrayList<>())
                    .add(store);
        }
        List<Dimension> dimensions = new ArrayList<>();
        for (List<StoreFolder> found : byFolder.values()) {
            StoreFolder first = found.get(0);
            RecordJudge judge = RecordJudge.of(first);
            Map<StoreFolder.Kind, RecordJudge> all = new EnumMap<>(Map.of(first.kind(), judge));
            Set<StoreFolder.Kind> given = EnumSet.of(first.kind());
            for (StoreFolder.Kind kind :
                    isLoose(first) ? List.<StoreFolder.Kind>of() : List.of(StoreFolder.Kind.values())) {
                StoreFolder store =
                        new StoreFolder(first.dimension(), kind, first.path().resolveSibling(kind.folderName()));
                all.put(kind, new RecordJudge(store, judge.worldVersion()));
                if (found.contains(store)
                        || !(Files.exists(store.path()) || worlds.all().folder().equals(first.path()))) {
                    given.add(kind);
                }
            }
            WorldFolder part =
                    new WorldFolder(worlds.all().folder(), found, worlds.all().only());
            dimensions.add(new Dimension(worlds.worldOf(first), all, given, part.only(), part.sidecars()));
        }
        return dimensions;
    }

    /** Terrain, unless the folder is loose and of another kind. */
    StoreFolder first() {
        return stores.values().iterator().next().store();
    }

    boolean isLoose() {
        return isLoose(first());
    }

    /** The folder that stands for it in a report. */
    Path folder() {
        return isLoose() ? first().path() : requireNonNullElse(first().path().getParent(), first().path());
    }

    /** Whether their folders say that they are two different dimensions of the game's three. */
    boolean isPlainlyNot(Dimension other) {
        return hasAnIdOfTheGame() && other.hasAnIdOfTheGame() && !hasTheIdOf(other);
    }

    boolean hasTheIdOf(Dimension other) {
        return first().dimension().equals(other.first().dimension());
    }

    OptionalLong seed() {
        return Seed.of(world, first());
    }

    RecordJudge judgeOf(StoreFolder.Kind kind) {
        return requireNonNull(stores.get(kind));
    }

    Path pathOf(StoreFolder.Kind kind, RegionPos region) {
        return judgeOf(kind).store().path().resolve(region.fileName());
    }

    /** As a backup offers it. The three stores name their files alike, so a loose folder may be any of them. */
    Optional<Path> offered(StoreFolder.Kind kind, RegionPos region) {
        if (only.isPresent() && !only.get().equals(region)) {
            return Optional.empty();
        }
        StoreFolder.Kind own = isLoose() ? first().kind() : kind;
        return Optional.of(own).filter(given::contains).map(store -> pathOf(store, region));
    }

    /** Those that have a file in any of these stores. */
    Set<RegionPos> regions(Set<StoreFolder.Kind> kinds) throws IOException {
        Set<RegionPos> regions =
                new TreeSet<>(Comparator.comparingInt(RegionPos::z).thenComparingInt(RegionPos::x));
        for (RecordJudge judge : stores.values()) {
            if ((isLoose() || kinds.contains(judge.store().kind()))
                    && Files.isDirectory(judge.store().path())) {
                regions.addAll(judge.store().regions());
            }
        }
        only.ifPresent(region -> regions.retainAll(Set.of(region)));
        return regions;
    }

    /** Any folder passes for an overworld, unless a {@code level.dat} shows that it is a world's top. */
    private boolean hasAnIdOfTheGame() {
        return !isLoose()
                && OF_THE_GAME.contains(first().dimension())
                && (!folder().equals(world) || Files.exists(world.resolve("level.dat")));
    }

    private static boolean isLoose(StoreFolder store) {
        return !store.path().endsWith(store.kind().folderName());
    }
}
