package chunklab.worlds.repair;

import chunklab.grid.ChunkPos;
import chunklab.region.StorageOptions;
import chunklab.worlds.survey.Borders;
import chunklab.worlds.survey.Gaps;
import chunklab.worlds.survey.Ripeness;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;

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
            return facing.contains(chunk) || (hasItsRing ? isBesideFinished(chunk, left) : isEnclosed(chunk, left));
        });
    }

    /** Where the ring has been trimmed away, an edge shows nothing. */
    private static boolean isEnclosed(ChunkPos chunk, Map<ChunkPos, Ripeness> left) {
        return Borders.beside(new ChunkPos(0, 0)).stream()
                .allMatch(step -> Stream.iterate(
                                chunk, at -> at.region().equals(chunk.region()), at -> at.offset(step.x(), step.z()))
                        .anyMatch(at -> left.get(at) == Ripeness.FINISHED));
    }

    /** Without those that the backup's header shows to have been there already. */
    static Set<ChunkPos> since(RegionSource backup, Set<ChunkPos> holes, Set<ChunkPos> facing, StorageOptions storage) {
        RegionEvidence then = backup.evidence();
        Map<ChunkPos, Ripeness> had = new HashMap<>();
        then.sound().forEach((chunk, sound) -> had.put(chunk, Ripeness.of(sound.status())));
        Set<ChunkPos> faced = Borders.facingFinished(then.bytes().path(), then.judge(), storage);
        return ChunkSet.where(then.pos(), chunk -> {
            if (!holes.contains(chunk) || backup.slots().of(chunk) != Slot.ABSENT) {
                return holes.contains(chunk);
            }
            return !faced.contains(chunk)
                    && (facing.contains(chunk) || !(isBesideFinished(chunk, had) || isEnclosed(chunk, had)));
        });
    }

    private static boolean isBesideFinished(ChunkPos chunk, Map<ChunkPos, Ripeness> left) {
        return Borders.beside(chunk).stream().anyMatch(next -> left.get(next) == Ripeness.FINISHED);
    }
}
