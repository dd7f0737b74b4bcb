package chunklab.worlds.repair;

import chunklab.grid.ChunkPos;
import chunklab.grid.RegionPos;
import chunklab.region.StorageOptions;
import chunklab.store.StoreFolder;
import chunklab.worlds.survey.Area;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/**
 * Says which dimension of a backup is which of the world's. A chunk of another world would pass every other check, so
 * the two must not have different seeds, and the chunks that both have must agree in their land and in their past. If
 * there are none, the seed must be known and the same. Of several that pass, the one with the most identical chunks wins,
 * and names only part those that nothing else does.
 *
 * @param refuted dimensions for which the backup has one of the right seed and id, and yet other chunks
 */
record BackupProof(Map<Dimension, Dimension> backups, Set<Dimension> refuted) {
    static final BackupProof NONE = new BackupProof(Map.of(), Set.of());

    private static final int ENOUGH_CHUNKS = 60;
    private static final int MOST_REGIONS = 12;

    private static final Comparator<Pair> BEST_FIRST = Comparator.<Pair, Boolean>comparing(
                    pair -> pair.own.hasTheIdOf(pair.saved))
            .thenComparingDouble(pair -> pair.likeness.identicalShare())
            .thenComparing(pair -> haveOneName(pair.own, pair.saved))
            .reversed();

    private record Pair(Dimension own, Dimension saved, Likeness likeness) {
        /** As the backups of two days would be, or two copies of the world. */
        boolean isRivalledBy(Pair other) {
            boolean tied = BEST_FIRST.compare(this, other) == 0;
            return other.own.equals(own)
                    ? tied || (saved.hasTheIdOf(other.saved) && haveOneName(saved, other.saved))
                    : tied && other.saved.equals(saved);
        }
    }

    private static boolean haveOneName(Dimension one, Dimension other) {
        return Objects.equals(one.world().getFileName(), other.world().getFileName());
    }

    /** Throws unless the backup proves to be of at least one of the dimensions. */
    static BackupProof of(List<Dimension> world, List<Dimension> backup, Path backupPath, Optional<Area> chosen)
            throws IOException {
        List<Pair> proven = new ArrayList<>();
        Set<Dimension> refuted = new HashSet<>();
        Set<Refusal> against = EnumSet.of(Refusal.NO_EVIDENCE);
        for (Dimension own : world) {
            OptionalLong seed = own.seed();
            for (Dimension saved :
                    backup.stream().filter(saved -> !own.isPlainlyNot(saved)).toList()) {
                OptionalLong savedSeed = saved.seed();
                if (seed.isPresent() && savedSeed.isPresent() && !seed.equals(savedSeed)) {
                    against.add(Refusal.OTHER_SEED);
                    continue;
                }
                Likeness likeness = new Likeness();
                boolean anotherPast = false;
                // Terrain decides if both have some. But unless a chunk of it is the very same, the entities have a
                // say.
                for (StoreFolder.Kind kind : own.stores().keySet()) {
                    Likeness more = likeness.identicalShare() > 0 ? likeness : compare(own, saved, kind, chosen);
                    anotherPast |= more.showsAnotherPast();
                    likeness = likeness.compared() > 0 ? likeness : more;
                }
                boolean expected =
                        seed.isPresent() && savedSeed.isPresent() && own.hasTheIdOf(saved) && !saved.isLoose();
                if (!anotherPast && (likeness.proves() || (expected && !likeness.refutes()))) {
                    proven.add(new Pair(own, saved, likeness));
                } else if (anotherPast || likeness.compared() > 0) {
                    against.add(anotherPast ? Refusal.OTHER_PAST : Refusal.OTHER_CHUNKS);
                    refuted.addAll(expected ? Set.of(own) : Set.of());
                }
            }
        }
        if (proven.isEmpty()) {
            throw new BackupRefusedException(backupPath, Collections.min(against));
        }
        Map<Dimension, Dimension> backups = pairOff(proven, backupPath);
        refuted.removeAll(backups.keySet());
        return new BackupProof(backups, refuted);
    }

    Optional<Dimension> backupOf(Dimension dimension) {
        return Optional.ofNullable(backups.get(dimension));
    }

    /** The top folder of the backup of this world, if any of its dimensions has one. */
    Optional<Path> backupOf(Path world) {
        return backups.entrySet().stream()
                .filter(pair -> pair.getKey().world().equals(world))
                .map(pair -> pair.getValue().world())
                .findFirst();
    }

    private static Map<Dimension, Dimension> pairOff(List<Pair> proven, Path backupPath) throws IOException {
        Map<Dimension, Dimension> backups = new LinkedHashMap<>();
        List<Pair> left = new ArrayList<>(proven);
        left.sort(BEST_FIRST);
        while (!left.isEmpty()) {
            Pair best = left.remove(0);
            if (left.stream().anyMatch(best::isRivalledBy)) {
                throw new BackupRefusedException(backupPath, Refusal.SEVERAL);
            }
            backups.put(best.own, best.saved);
            left.removeIf(pair -> pair.own.equals(best.own) || pair.saved.equals(best.saved));
        }
        return backups;
    }

    /** From the middle of the world outwards, where it is oldest. */
    private static Likeness compare(Dimension own, Dimension saved, StoreFolder.Kind kind, Optional<Area> chosen)
            throws IOException {
        Likeness sum = new Likeness();
        List<RegionPos> shared = saved.regions(Set.of(kind)).stream()
                .filter(region -> Files.exists(own.pathOf(kind, region)))
                .sorted(Comparator.comparingDouble(region -> Math.hypot(region.x() + 0.5, region.z() + 0.5)))
                .limit(MOST_REGIONS)
                .toList();
        for (RegionPos region : shared) {
            Set<ChunkPos> named = ChunkSet.where(
                    region, chunk -> chosen.filter(area -> area.contains(chunk)).isPresent());
            RegionTask task = new RegionTask(own, region, Optional.of(saved), named, false, false);
            try (RegionFiles files = new RegionFiles(task, StorageOptions.defaults())) {
                Optional<RegionSource> then = sum.compared() < ENOUGH_CHUNKS ? files.saved(kind) : Optional.empty();
                if (then.isPresent()) {
                    sum.add(files.own(kind), then.get(), named);
                }
            }
        }
        return sum;
    }
}
