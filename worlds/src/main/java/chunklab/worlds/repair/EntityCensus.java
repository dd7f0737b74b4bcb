package chunklab.worlds.repair;

import chunklab.exec.InOrder;
import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.region.DamagedChunkException;
import chunklab.region.RecordedPosition;
import chunklab.region.RegionFile;
import chunklab.region.StorageOptions;
import chunklab.store.StoreFolder;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Finds the entities that a repair of one world would bring back twice. An entity walks from chunk to chunk and through
 * portals, so an old record may hold one that now lives anywhere. One in a sound chunk or with a player stays, and among those that come
 * back the likeliest does. It runs before anything is written, so a dry run finds the same.
 *
 * <p>If too many come back to be held at once, it goes through the world several times, for a share of the ids each.
 */
final class EntityCensus {
    /** About 60 MB. */
    static final int MOST_AT_ONCE = 400_000;

    private static final Comparator<Claim> BY_LIKELIHOOD = Comparator.comparing(Claim::certain)
            .thenComparing(Claim::standsInItsChunk)
            .thenComparingInt(Claim::savedAt)
            // The game leaves a record behind when its last entity goes.
            .thenComparingInt(Claim::company)
            .thenComparingLong(claim -> claim.chunk.key())
            .thenComparing(Claim::file);

    /** That entity {@code number} of the record which takes this slot is the one with its id. */
    private record Claim(
            Path file,
            ChunkPos chunk,
            int number,
            boolean certain,
            boolean standsInItsChunk,
            int savedAt,
            int company) {}

    /** The top folders of one world, of which Bukkit has three, and all its stores. */
    record Range(List<Path> roots, Set<StoreFolder> stores) {}

    private final List<RegionTask> tasks;
    private final Range range;
    private final StorageOptions storage;
    private final int mostAtOnce;
    private final Map<Path, Map<ChunkPos, BitSet>> duplicates = new HashMap<>();
    private final Map<UUID, Claim> claims = new HashMap<>();
    private final Map<Path, Set<ChunkPos>> replaced = new HashMap<>();
    private boolean inTerrain;
    private boolean overflowed;

    EntityCensus(List<RegionTask> tasks, Range range, StorageOptions storage, int mostAtOnce) {
        this.tasks = tasks;
        this.range = range;
        this.storage = storage;
        this.mostAtOnce = mostAtOnce;
    }

    /** By file and chunk, the entities to leave out of the record that takes the slot. */
    Map<Path, Map<ChunkPos, BitSet>> take() throws IOException {
        for (int shares = 1, share = 0; share < shares; ) {
            int all = shares;
            int one = share;
            if (count(id -> Math.floorMod(Objects.hash(id.getMostSignificantBits(), id.getLeastSignificantBits()), all)
                    == one)) {
                share++;
            } else {
                shares = 2 * shares + 1;
                share = 0;
            }
        }
        return duplicates;
    }

    /** Says whether they could all be held. What it has found until then is true either way. */
    private boolean count(Predicate<UUID> wanted) throws IOException {
        claims.clear();
        overflowed = false;
        InOrder.run(tasks, task -> claimsOf(task, wanted), (task, found, done) -> found.forEach(this::weigh));
        if (!overflowed && claims.values().stream().anyMatch(claim -> !claim.certain)) {
            InOrder.run(filesToSearch(), this::claimedIn, (file, found, done) -> found.forEach(this::leaveOut));
            range.roots.stream()
                    .flatMap(root -> Companions.in(root).stream())
                    .map(claims::get)
                    .filter(Objects::nonNull)
                    .forEach(this::leaveOut);
        }
        return !overflowed;
    }

    private List<Map.Entry<UUID, Claim>> claimsOf(RegionTask task, Predicate<UUID> wanted) throws IOException {
        List<Map.Entry<UUID, Claim>> found = new ArrayList<>();
        try (RegionRepair repair = new RegionRepair(task, storage)) {
            for (Mending mending : repair.plan(Map.of())) {
                Path file = mending.region.bytes().path();
                for (Map.Entry<ChunkPos, Candidate> one : mending.winners.entrySet()) {
                    Candidate winner = one.getValue();
                    List<CompoundTag> entities = SavedEntities.in(winner.copy());
                    for (int number = 0; number < entities.size(); number++) {
                        CompoundTag entity = entities.get(number);
                        boolean stands = SavedEntities.standsIn(entity, one.getKey());
                        Claim claim = new Claim(
                                file,
                                one.getKey(),
                                number,
                                winner.isCertain(),
                                stands,
                                winner.savedAt(),
                                entities.size());
                        SavedEntities.idOf(entity).filter(wanted).ifPresent(id -> found.add(Map.entry(id, claim)));
                    }
                }
                noteReplaced(
                        mending,
                        found.stream().anyMatch(one -> one.getValue().file.equals(file)));
            }
        }
        return found;
    }

    private synchronized void noteReplaced(Mending mending, boolean withEntities) {
        inTerrain |= withEntities && mending.region.isTerrain();
        replaced.put(
                mending.region.bytes().path(),
                ChunkSet.where(
                        mending.region.pos(), chunk -> mending.winners.containsKey(chunk) || mending.changes(chunk)));
    }

    private void weigh(Map.Entry<UUID, Claim> next) {
        overflowed |= claims.size() >= mostAtOnce;
        Claim claim = next.getValue();
        Claim rival = overflowed ? null : claims.putIfAbsent(next.getKey(), claim);
        // Twins within one record were saved so, and are not the repair's doing.
        if (rival != null && BY_LIKELIHOOD.compare(claim, rival) != 0) {
            boolean better = BY_LIKELIHOOD.compare(claim, rival) > 0;
            claims.put(next.getKey(), better ? claim : rival);
            leaveOut(better ? rival : claim);
        }
    }

    private void leaveOut(Claim claim) {
        if (!claim.certain) {
            duplicates
                    .computeIfAbsent(claim.file, first -> new HashMap<>())
                    .computeIfAbsent(claim.chunk, first -> new BitSet())
                    .set(claim.number);
        }
    }

    /** Terrain holds entities only before 1.17 and while it is unfinished, and is most of a world. */
    private List<Path> filesToSearch() throws IOException {
        List<Path> files = new ArrayList<>();
        for (StoreFolder store : range.stores) {
            if (store.kind() == StoreFolder.Kind.ENTITIES || (inTerrain && store.kind() == StoreFolder.Kind.CHUNKS)) {
                store.regions().forEach(region -> files.add(store.path().resolve(region.fileName())));
            }
        }
        return files;
    }

    /** The claims to entities that this file has, and keeps. */
    private List<Claim> claimedIn(Path path) throws IOException {
        List<Claim> found = new ArrayList<>();
        try (RegionFile file = RegionFile.open(path, storage)) {
            for (ChunkPos chunk : file.chunks()) {
                if (!replaced.getOrDefault(path, Set.of()).contains(chunk)) {
                    idsIn(file, chunk).map(claims::get).filter(Objects::nonNull).forEach(found::add);
                }
            }
        } catch (AccessDeniedException closed) {
            // The report names the file as unreadable.
        }
        return found;
    }

    private static Stream<UUID> idsIn(RegionFile file, ChunkPos chunk) throws IOException {
        try {
            return file.read(chunk, SavedEntities.FIELDS::read).stream()
                    .filter(root ->
                            RecordedPosition.of(root).chunk().orElse(chunk).equals(chunk))
                    .flatMap(root -> SavedEntities.in(root).stream())
                    .flatMap(entity -> SavedEntities.idOf(entity).stream());
        } catch (DamagedChunkException doesNotLoad) {
            return Stream.empty();
        }
    }
}
