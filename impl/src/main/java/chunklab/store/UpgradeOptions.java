package chunklab.store;

import chunklab.nbt.CompoundTag;
import chunklab.region.Compression;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * What the offline upgrader does to each region.
 *
 * @param compression empty to let each chunk keep its own
 * @param recreate whether to compact a region in which no chunk changes, unless it would come out the same
 * @param hook where data fixers would go. It sees each chunk twice, to plan and to write, on several threads, and must
 *     give the same answer both times. Without one, no tag tree is built.
 * @param dropUnlisted whether to destroy whole records that no entry lists. Without it their region is left alone.
 */
public record UpgradeOptions(
        Optional<Compression> compression,
        boolean recreate,
        Optional<UnaryOperator<CompoundTag>> hook,
        boolean dropUnlisted) {
    /** Changes nothing. */
    public static UpgradeOptions defaults() {
        return new UpgradeOptions(Optional.empty(), false, Optional.empty(), false);
    }

    public UpgradeOptions withCompression(Compression compression) {
        return new UpgradeOptions(Optional.of(compression), recreate, hook, dropUnlisted);
    }

    public UpgradeOptions withRecreate(boolean recreate) {
        return new UpgradeOptions(compression, recreate, hook, dropUnlisted);
    }

    public UpgradeOptions withHook(UnaryOperator<CompoundTag> hook) {
        return new UpgradeOptions(compression, recreate, Optional.of(hook), dropUnlisted);
    }

    public UpgradeOptions withDropUnlisted(boolean dropUnlisted) {
        return new UpgradeOptions(compression, recreate, hook, dropUnlisted);
    }
}
