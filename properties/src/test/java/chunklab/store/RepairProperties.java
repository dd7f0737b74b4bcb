package chunklab.store;

import static org.assertj.core.api.Assertions.assertThat;

import chunklab.grid.ChunkPos;
import chunklab.store.DamagedAtRandom.Version;
import chunklab.worlds.repair.RepairPlan;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class RepairProperties {
    @Property(tries = 150)
    void everyChunkThatStillHasAWholeRecordComesBackAndNeverAsAnothersBytes(@ForAll long seed, @ForAll boolean unlisted)
            throws IOException {
        DamagedAtRandom damaged = new DamagedAtRandom(seed);
        RepairRig rig = new RepairRig(damaged.region);
        Map<ChunkPos, ByteBuffer> before = rig.chunks();
        Set<ChunkPos> sound = new HashSet<>(before.keySet());
        rig.survey().damaged().forEach(damage -> sound.remove(damage.chunk()));
        boolean wiped = IntStream.range(0, 2048).allMatch(word -> damaged.region.bytes.getInt(4 * word) == 0);

        RepairPlan plan = rig.repair(unlisted ? RepairRig.UNLISTED : RepairRig.PLAIN);

        Map<ChunkPos, ByteBuffer> after = rig.chunks();
        assertThat(after.keySet()).containsAll(before.keySet());
        assertThat(sound).allMatch(chunk -> after.get(chunk).equals(before.get(chunk)), "keeps its bytes");
        for (ChunkPos chunk : after.keySet()) {
            assertThat(versionsOf(damaged, chunk))
                    .as("%s", chunk)
                    .anyMatch(own -> own.nbt().equals(after.get(chunk)));
        }
        for (ChunkPos chunk : damaged.chunks) {
            int newest = versionsOf(damaged, chunk).stream()
                    .filter(damaged::isWhole)
                    .mapToInt(Version::tick)
                    .max()
                    .orElse(0);
            if (newest > 0 && (unlisted || wiped || hasEntry(damaged, chunk))) {
                assertThat(after.keySet()).contains(chunk);
            }
            for (RepairPlan.Restored restored : plan.restored()) {
                if (restored.chunk().equals(chunk)) {
                    int tick = versionsOf(damaged, chunk).stream()
                            .filter(own -> own.nbt().equals(after.get(chunk)))
                            .findFirst()
                            .orElseThrow()
                            .tick();
                    assertThat(tick >= newest || damaged.kind != StoreFolder.Kind.CHUNKS)
                            .as("%s is the newest", chunk)
                            .isTrue();
                }
            }
        }
        if (!unlisted && !sound.isEmpty() && !hasEntry(damaged, DamagedAtRandom.PRUNED)) {
            assertThat(after.keySet()).doesNotContain(DamagedAtRandom.PRUNED);
        }
    }

    @Property(tries = 30)
    void afterADropNoDamageIsLeftAndEveryChunkThatLoadedStillDoes(@ForAll long seed) throws IOException {
        RepairRig rig = new RepairRig(new DamagedAtRandom(seed).region);
        Set<ChunkPos> before = rig.chunks().keySet();
        assertThat(rig.repair(RepairRig.DROP).damaged()).isEmpty();
        assertThat(rig.chunks().keySet()).containsAll(before);
    }

    private static boolean hasEntry(DamagedAtRandom damaged, ChunkPos chunk) {
        return damaged.region.bytes.getInt(4 * RawRegion.slot(chunk)) != 0;
    }

    private static List<Version> versionsOf(DamagedAtRandom damaged, ChunkPos chunk) {
        return damaged.versions.stream()
                .filter(version -> version.chunk().equals(chunk))
                .toList();
    }
}
