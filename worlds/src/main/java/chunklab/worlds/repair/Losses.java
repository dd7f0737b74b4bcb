package chunklab.worlds.repair;

import chunklab.grid.ChunkPos;
import chunklab.region.RegionHeader;
import chunklab.store.StoreFolder;
import chunklab.worlds.survey.ChunkSummary;
import chunklab.worlds.survey.Gaps;
import java.io.IOException;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The signs that chunks are gone from the slots for which no record was found. Some name a slot: its timestamp, its
 * entities, a record that does not load. {@link Debris} only says how many sectors are missing, and each chunk that the
 * backup gives accounts for its own.
 */
final class Losses {
    private final RegionSource world;
    private final Optional<RegionSource> backup;
    private final Mending mending;
    private final RegionEvidence region;
    private final RegionBytes bytes;
    private final Set<ChunkPos> named = new HashSet<>();
    private final Set<ChunkPos> unresolved;
    private final int missingSectors;

    Losses(
            RegionSource world,
            Optional<RegionSource> backup,
            Mending mending,
            Set<ChunkPos> unresolved,
            Set<ChunkPos> witnessed)
            throws IOException {
        this.world = world;
        this.backup = backup;
        this.mending = mending;
        this.unresolved = unresolved;
        this.region = world.evidence();
        this.bytes = region.bytes();
        boolean timestampsTell = !unresolved.isEmpty() && world.slots().timestampsTell();
        for (ChunkPos chunk : unresolved) {
            boolean wasTerrain = isNewlyUnknown(chunk)
                    && region.isTerrain()
                    && ((timestampsTell && bytes.wasSaved(chunk)) || witnessed.contains(chunk));
            if (wasTerrain || isKnownToBeLost(chunk)) {
                named.add(chunk);
            }
        }
        int before = Math.max(Gaps.of(bytes.header()).missingSectors(), newlyMissing(timestampsTell));
        this.missingSectors = backup.isPresent() && !unresolved.isEmpty() ? leftBy(backup.get(), before) : before;
    }

    boolean hadAChunk(ChunkPos chunk) {
        return named.contains(chunk);
    }

    int missingSectors() {
        return missingSectors;
    }

    private boolean isNewlyUnknown(ChunkPos chunk) {
        return world.slots().of(chunk) == Slot.UNKNOWN && !bytes.isMarked(chunk);
    }

    /** Terrain is never deleted in play, so what the backup has lost too was here. */
    private boolean isKnownToBeLost(ChunkPos chunk) throws IOException {
        return world.slots().of(chunk) == Slot.LOST
                || region.leftovers().of(chunk).stream().anyMatch(copy -> !copy.isUsable())
                || (region.isTerrain()
                        && backup.filter(saved -> saved.slots().of(chunk) == Slot.LOST)
                                .isPresent());
    }

    private int newlyMissing(boolean timestampsTell) throws IOException {
        Set<ChunkPos> unknown = ChunkSet.where(region.pos(), this::isNewlyUnknown);
        if (unknown.isEmpty()) {
            return 0;
        }
        Leftovers leftovers = region.leftovers();
        boolean counted = timestampsTell
                && unknown.stream()
                        .anyMatch(chunk ->
                                bytes.wasSaved(chunk) && leftovers.of(chunk).isEmpty());
        int missing = 0;
        if (!counted && !world.slots().isForeign()) {
            // Points of interest cannot be placed only if they are none.
            boolean pointless = region.judge().store().kind() == StoreFolder.Kind.POI;
            missing = leftovers.debris().signs()
                    + Stream.concat(
                                    leftovers.foreign().stream(),
                                    leftovers.unplaced().stream().filter(one -> !pointless))
                            .mapToInt(Copy::sectors)
                            .sum();
        }
        boolean noTrace = world.slots().isForeign()
                || (bytes.size() > 0 && bytes.size() < RegionHeader.BYTES && bytes.listsNothing());
        return Math.max(missing, noTrace ? 1 : 0);
    }

    private int leftBy(RegionSource saved, int missing) throws IOException {
        int chunks = 0;
        int given = 0;
        int smallest = Integer.MAX_VALUE;
        for (Map.Entry<ChunkPos, Placement> one : mending.placed.entrySet()) {
            Candidate winner = one.getValue().winner();
            if (winner.from() == Source.BACKUP && wasUnknown(one.getKey())) {
                chunks++;
                given += winner.copy().sectors();
                smallest = Math.min(smallest, winner.copy().sectors());
            }
        }
        // Less than a chunk is no loss.
        int slack = given == 0 ? 0 : smallest - 1;
        if (missing > given) {
            // If no chunk has changed since the backup, neither have the free sectors.
            slack += isUnchangedSince(saved)
                    ? freeIn(saved)
                    : SectorsGained.since(saved, world).mostOf(chunks);
        }
        int left = missing - given <= slack ? 0 : missing - given;
        boolean nothingOfItsOwn = region.sound().isEmpty() && region.leftovers().chunks() == 0;
        return given > 0 && nothingOfItsOwn ? Math.max(left, missingFrom(saved)) : left;
    }

    /** Now, or when an earlier repair filled it. The sectors of a believed entry were never counted as missing. */
    private boolean wasUnknown(ChunkPos chunk) throws IOException {
        return world.slots().of(chunk).isInDoubt()
                ? !world.slots().lastVersionIsDestroyed(chunk)
                : Provisional.of(region, chunk)
                        .filter(earlier -> earlier.savedAt() == Candidate.LATEST)
                        .isPresent();
    }

    private boolean isUnchangedSince(RegionSource saved) throws IOException {
        for (ChunkPos chunk : ChunkSet.all(region.pos())) {
            Candidate winner = mending.winners.get(chunk);
            Optional<Integer> now =
                    winner == null ? region.listed(chunk).map(Copy::digest) : Optional.of(winner.origin());
            if (now.isPresent()
                    && !unresolved.contains(chunk)
                    && !now.equals(saved.best(chunk).map(Copy::digest))) {
                return false;
            }
        }
        return true;
    }

    /** Terrain that lies there unlisted is not free: the backup may have lost its entry, or been pruned by itself. */
    private static int freeIn(RegionSource saved) throws IOException {
        RegionEvidence file = saved.evidence();
        int used = 0;
        for (ChunkPos chunk : ChunkSet.all(file.pos())) {
            ChunkSummary sound = file.sound().get(chunk);
            used += sound != null
                    ? RecordSearch.sectorsOf(sound)
                    : file.isTerrain()
                            ? file.leftovers().of(chunk).stream()
                                    .mapToInt(Copy::sectors)
                                    .sum()
                            : 0;
        }
        return saved.slots().anyInDoubt() ? 0 : file.bytes().sectors() - RegionHeader.SECTORS - used;
    }

    private static int missingFrom(RegionSource saved) throws IOException {
        Mending untouched = new Mending(saved.evidence());
        return new Losses(saved, Optional.empty(), untouched, Set.of(), Set.of()).missingSectors;
    }
}
