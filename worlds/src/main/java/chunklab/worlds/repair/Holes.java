package chunklab.worlds.repair;

import chunklab.grid.ChunkPos;
import chunklab.region.StorageOptions;
import chunklab.worlds.survey.Borders;
import chunklab.worlds.survey.Gaps;
import chunklab.worlds.survey.Ripeness;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;

/**
 * The unknown slots of terrain that their neighbours miss. The game finishes a chunk only among saved ones, and so
 * leaves a ring of unfinished chunks around all the others. Pruning leaves holes too, so a hole is a sign of loss only
 * where the header is lost, and a backup that has the same hole clears it.
 */
final class Holes {
    private Holes() {}

    /** @param facing see {@link Borders#facingFinished} */
    static Set<ChunkPos> in(RegionSource world, Set<ChunkPos> facing) throws IOException {
        RegionEvidence region = world.evidence();
        RegionBytes bytes = region.bytes();
        Map<ChunkPos, Ripeness> left = new HashMap<>();
        for (ChunkPos chunk : ChunkSet.all(region.pos())) {
            region.leftovers()
                    .of(chunk)
                    .forEach(copy ->
                            left.merge(chunk, copy.ripeness(), BinaryOperator.maxBy(Comparator.naturalOrder())));
        }
        region.sound().forEach((chunk, sound) -> left.put(chunk, Ripeness.of(sound.status())));
        boolean timestampsTell = !left.isEmpty()
                && world.slots().timestampsTell()
                && left.keySet().stream().allMatch(bytes::wasSaved);
        boolean hasItsRing = left.containsValue(Ripeness.UNFINISHED);
        return ChunkSet.where(region.pos(), chunk -> {
            if (bytes.isMarked(chunk) || timestampsTell || world.slots().of(chunk) != Slot.UNKNOWN) {
                return bytes.isMarked(chunk) && bytes.timestampOf(chunk) == Gaps.HOLE;
            }
            List<Boolean> finished = Borders.beside(chunk).stream()
                    .map(next -> left.get(next) == Ripeness.FINISHED)
                    .toList();
            boolean between = (finished.get(0) && finished.get(1)) || (finished.get(2) && finished.get(3));
            return facing.contains(chunk) || between || (hasItsRing && finished.contains(true));
        });
    }

    /** Without those that the backup's header shows to have been there already. */
    static Set<ChunkPos> since(RegionSource backup, Set<ChunkPos> holes, StorageOptions storage) {
        RegionEvidence then = backup.evidence();
        Set<ChunkPos> old = new HashSet<>(Borders.facingFinished(then.bytes().path(), then.judge(), storage));
        then.sound().values().stream()
                .filter(sound -> Ripeness.of(sound.status()) == Ripeness.FINISHED)
                .forEach(sound -> old.addAll(Borders.beside(sound.chunk())));
        return ChunkSet.where(
                then.pos(),
                chunk -> holes.contains(chunk)
                        && !(old.contains(chunk) && backup.slots().of(chunk) == Slot.ABSENT));
    }
}
