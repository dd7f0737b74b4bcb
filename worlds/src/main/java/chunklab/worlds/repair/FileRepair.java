package chunklab.worlds.repair;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import chunklab.disk.Disk;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.Tag;
import chunklab.region.KeptAside;
import chunklab.store.LevelDat;
import chunklab.worlds.survey.DamagedFile;
import chunklab.worlds.survey.FileFault;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Restores {@code level.dat}, the generator's settings, the players' files and the saved data, by the rules of the
 * {@link RepairPlanner}: the {@code _old} copy and the backup's compete, and the newer wins. None is ever dropped.
 */
final class FileRepair {
    /** Files that were copied together have times this close. */
    private static final Duration SAME_TIME = Duration.ofSeconds(2);

    /** Where {@code level.dat} and the players' files say when they were saved, the most telling first. */
    private static final List<String> CLOCKS =
            List.of("Data.Time", "Data.LastPlayed", "bukkit.lastPlayed", "Data.DataVersion", "DataVersion");

    private static final Pattern KEPT_PLAYER = Pattern.compile("(.+\\.dat)\\.\\d+");

    private final Disk disk = Disk.real();
    private final Path file;
    private final Path world;
    private final DamagedFile.Role role;
    private final Optional<DamagedFile> damage;
    private final Optional<Path> backup;

    /** @param backup the top folder of the world's backup */
    private FileRepair(
            Path file, Path world, DamagedFile.Role role, Optional<DamagedFile> damage, Optional<Path> backup) {
        this.file = file;
        this.world = world;
        this.role = role;
        this.damage = damage;
        this.backup = backup;
    }

    static FileRepair of(DamagedFile damaged, Optional<Path> backup) {
        return new FileRepair(damaged.file(), damaged.world(), damaged.role(), Optional.of(damaged), backup);
    }

    /** Those that an earlier repair took from their {@code _old} copy, and that the game has not saved since. */
    static List<FileRepair> provisionalIn(Path world, Path backup) throws IOException {
        Map<Path, DamagedFile.Role> files = new TreeMap<>(Map.of(world.resolve("level.dat"), DamagedFile.Role.LEVEL));
        for (String players : Companions.PLAYERS_FOLDERS) {
            Path folder = world.resolve(players);
            for (String kept : requireNonNullElse(
                    KeptAside.folderOf(folder.resolve("any")).toFile().list(), new String[0])) {
                Matcher name = KEPT_PLAYER.matcher(kept);
                if (name.matches()) {
                    files.put(folder.resolve(name.group(1)), DamagedFile.Role.PLAYER);
                }
            }
        }
        List<FileRepair> repairs = new ArrayList<>();
        for (Map.Entry<Path, DamagedFile.Role> one : files.entrySet()) {
            if (areEqual(one.getKey(), oldCopyOf(one.getKey()))
                    && one.getValue().faultOf(one.getKey()).isEmpty()) {
                repairs.add(new FileRepair(one.getKey(), world, one.getValue(), Optional.empty(), Optional.of(backup)));
            }
        }
        return repairs;
    }

    /**
     * Empty if the file is sound, and stays.
     *
     * @param newestTerrain by world, the highest DataVersion of its chunks
     */
    Optional<FileOutcome> run(boolean dryRun, Map<Path, Integer> newestTerrain) {
        try {
            Optional<byte[]> undone = damage.isPresent() ? damage.get().withTransferUndone() : Optional.empty();
            boolean mayBeSound =
                    damage.filter(one -> one.fault() == FileFault.UNREADABLE).isPresent();
            Optional<Path> newest = undone.isPresent() || mayBeSound ? Optional.empty() : newest();
            Optional<Source> from = undone.isPresent()
                    ? Optional.of(Source.FILE)
                    : newest.map(path -> path.equals(oldCopyOf(file)) ? Source.OLD_COPY : Source.BACKUP);
            if (damage.isEmpty() && !from.equals(Optional.of(Source.BACKUP))) {
                return Optional.empty();
            }
            Optional<Remark> obstacle = from.flatMap(any -> Obstacles.to(file));
            if (from.isEmpty() || obstacle.isPresent()) {
                return Optional.of(left(obstacle, Optional.empty()));
            }
            Optional<Path> keptAs = Optional.of(file).filter(disk::exists).map(old -> KeptAside.nextName(disk, old));
            long version = newest.map(path -> numberIn(path, "Data.DataVersion").orElse(0))
                    .orElse(0L);
            Optional<Remark> older = Optional.of(Remark.OLDER_GAME)
                    .filter(any -> role == DamagedFile.Role.LEVEL
                            && version > 0
                            && version < newestTerrain.getOrDefault(world, 0));
            if (!dryRun) {
                replaceWith(undone.isPresent() ? undone.get() : Files.readAllBytes(newest.orElseThrow()));
            }
            return Optional.of(new FileOutcome(file, role, damage, from, keptAs, older, Optional.empty()));
        } catch (IOException failure) {
            return Optional.of(left(Optional.empty(), Optional.of(failure)));
        }
    }

    private FileOutcome left(Optional<Remark> obstacle, Optional<IOException> failure) {
        return new FileOutcome(file, role, damage, Optional.empty(), Optional.empty(), obstacle, failure);
    }

    private Optional<Path> newest() throws IOException {
        Optional<Path> old =
                damage.isEmpty() ? Optional.of(oldCopyOf(file)) : damage.get().soundOldCopy();
        Optional<Path> saved = backup.stream()
                .flatMap(this::placesIn)
                .flatMap(path -> Stream.of(path, oldCopyOf(path)))
                .filter(path -> role.faultOf(path).isEmpty())
                .findFirst();
        return saved.isPresent() && (old.isEmpty() || isNewer(saved.get(), old.get())) ? saved : old;
    }

    /** A backup from before 26.1 has the players in another folder, and the game upgrades a file as it reads it. */
    private Stream<Path> placesIn(Path top) {
        Path same = top.resolve(world.relativize(file));
        return role == DamagedFile.Role.PLAYER
                ? Stream.of(same, top.resolve("playerdata").resolve(file.getFileName()))
                : Stream.of(same);
    }

    /** Unless something shows otherwise, the save before the last is newer than a backup. */
    private boolean isNewer(Path saved, Path old) throws IOException {
        if (areEqual(saved, old)) {
            return false;
        }
        for (String clock : CLOCKS) {
            OptionalLong then = numberIn(saved, clock);
            OptionalLong before = numberIn(old, clock);
            if (then.isPresent() && before.isPresent() && !then.equals(before)) {
                return then.getAsLong() > before.getAsLong();
            }
        }
        // Unpacking may have given the backup's files today's date, but its level.dat knows when it was last played.
        long played = numberIn(backup.orElseThrow().resolve("level.dat"), "Data.LastPlayed")
                .orElse(Long.MAX_VALUE);
        long savedAt = Math.min(played, Files.getLastModifiedTime(saved).toMillis());
        return areEqual(oldCopyOf(saved), old)
                || savedAt > Files.getLastModifiedTime(old).toMillis() + SAME_TIME.toMillis();
    }

    private void replaceWith(byte[] contents) throws IOException {
        boolean existed = disk.exists(file);
        if (existed) {
            KeptAside.copy(disk, file);
        }
        NewFiles.createFolderOf(file, disk);
        try {
            Path staged = disk.stage(file, contents);
            if (existed) {
                disk.copyOwnerAndMode(file, staged);
            } else {
                NewFiles.giveToOwnerOf(world, staged, disk);
            }
            disk.rename(staged, file);
        } finally {
            disk.delete(Disk.temporaryOf(file));
        }
        disk.syncDirectory(requireNonNull(file.getParent()));
    }

    private static OptionalLong numberIn(Path file, String path) {
        try {
            Tag tag = LevelDat.gzippedNbt(file);
            for (String key : path.split("\\.", -1)) {
                tag = tag instanceof CompoundTag compound ? compound.get(key) : null;
            }
            return tag instanceof Tag.LongTag number
                    ? OptionalLong.of(number.value())
                    : tag instanceof Tag.IntTag number ? OptionalLong.of(number.value()) : OptionalLong.empty();
        } catch (IOException saysNothing) {
            return OptionalLong.empty();
        }
    }

    private static boolean areEqual(Path one, Path other) throws IOException {
        return Files.isRegularFile(one) && Files.isRegularFile(other) && Files.mismatch(one, other) < 0;
    }

    private static Path oldCopyOf(Path file) {
        return file.resolveSibling(file.getFileName() + "_old");
    }
}
