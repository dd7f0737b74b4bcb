package chunklab.store;

import chunklab.nbt.CompoundTag;
import chunklab.region.Compression;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * What the offline upgrader does to each region.
 *
 * @param compression empty to let each chunk keep its own
 * @param recreate whether to compact a region in which no chunk changes
 * @param hook where data fixers would go. It sees each chunk twice, to plan and to write, on several threads, and must
 *     give the same answer both times. Without one, no tag tree is built.
 */
public record UpgradeOptions(
        Optional<Compression> compression, boolean recreate, Optional<UnaryOperator<CompoundTag>> hook) {}
