package chunklab.level;

import chunklab.chunk.ChunkSnapshot;
import chunklab.chunk.WorldHeight;
import chunklab.exec.Threads;
import chunklab.generation.ChunkGenerator;
import chunklab.generation.Scheduler;
import chunklab.nbt.CompoundTag;
import chunklab.pyramid.Pyramids;
import chunklab.region.StorageOptions;
import chunklab.store.DimensionFolder;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What a level is made of. Immutable: each method returns a changed copy. The defaults are the library's policies. */
public final class LevelOptions implements Cloneable {
    ChunkGenerator generator;
    Pyramids pyramids = Pyramids.V26_3;
    Scheduler.Factory scheduler = Scheduler.AREA;
    StorageOptions storage = StorageOptions.defaults();
    SaveGuard guard = SaveGuard.STRICT;
    boolean structures = true;
    boolean readOnly;
    private boolean editOnly;

    /** The world's, once it is open, but no higher than that of generated chunks. */
    int dataVersion = ChunkSnapshot.DATA_VERSION;

    /** In the world's level.dat, once it is open. */
    OptionalInt statedVersion = OptionalInt.empty();

    UnaryOperator<CompoundTag> upgrade = tag -> tag;
    LevelListener listener = new LevelListener() {};

    @Nullable
    Threads threads;

    @Nullable
    WorldHeight height;

    private LevelOptions(ChunkGenerator generator) {
        this.generator = generator;
    }

    /**
     * For a level that generates what is missing. Its chunks are those of 26.2, which an older game cannot load. So in an
     * older world it generates nothing, and does as {@link #editOnly} does.
     */
    public static LevelOptions of(ChunkGenerator generator) {
        return new LevelOptions(generator);
    }

    /**
     * For a level that changes a world's finished chunks, and never generates or replaces one. It gives the chunks that
     * {@link #readOnly} does, and saves each with the DataVersion that it had.
     */
    public static LevelOptions editOnly() {
        return of(ChunkGenerator.VOID).with(copy -> copy.editOnly = true);
    }

    /**
     * For a level that never writes and takes no lock. It gives each finished chunk, whatever its neighbours are. For any
     * other chunk, and for an edit, it throws IOException. A ticket loads only what it makes accessible, so its level is
     * at most {@link chunklab.pyramid.ChunkLevel#FULL}.
     */
    public static LevelOptions readOnly() {
        return of(ChunkGenerator.VOID).with(copy -> copy.readOnly = true);
    }

    /** Of new chunks; saved ones keep their own. By default it goes by the name of the dimension's folder. */
    public LevelOptions height(WorldHeight height) {
        return with(copy -> copy.height = height);
    }

    public LevelOptions pyramids(Pyramids pyramids) {
        return with(copy -> copy.pyramids = pyramids);
    }

    public LevelOptions scheduler(Scheduler.Factory scheduler) {
        return with(copy -> copy.scheduler = scheduler);
    }

    public LevelOptions storage(StorageOptions storage) {
        return with(copy -> copy.storage = storage);
    }

    public LevelOptions guard(SaveGuard guard) {
        return with(copy -> copy.guard = guard);
    }

    /** With false, the generator is not asked for structure starts. */
    public LevelOptions structures(boolean structures) {
        return with(copy -> copy.structures = structures);
    }

    /** Sees each chunk's tag on a worker, between the disk and the parser. It is where data fixers would go. */
    public LevelOptions upgrade(UnaryOperator<CompoundTag> upgrade) {
        return with(copy -> copy.upgrade = upgrade);
    }

    public LevelOptions listener(LevelListener listener) {
        return with(copy -> copy.listener = listener);
    }

    /** Threads to share, which stay the caller's to close. Without them the level starts and ends its own. */
    public LevelOptions threads(Threads threads) {
        return with(copy -> copy.threads = threads);
    }

    LevelOptions fittedTo(DimensionFolder folder) throws IOException {
        if (editOnly && folder.disk().isReal(folder.path()) && !folder.disk().exists(folder.path())) {
            throw new NoSuchFileException(folder.path().toString(), null, "there is no dimension to edit");
        }
        LevelOptions fitted = with(copy -> {});
        fitted.statedVersion = folder.statedVersion();
        fitted.dataVersion = readOnly ? dataVersion : folder.dataVersionUpTo(ChunkSnapshot.DATA_VERSION);
        return fitted;
    }

    /** Of a level that does not generate. */
    String whyOnlyFinishedChunks() {
        return readOnly || editOnly
                ? (readOnly ? "a read-only" : "an edit-only") + " level gives only finished chunks"
                : "nothing is generated into this world: its DataVersion, " + dataVersion + ", is older than the "
                        + ChunkSnapshot.DATA_VERSION + " that would be written";
    }

    boolean generates() {
        return !readOnly && !editOnly && dataVersion >= ChunkSnapshot.DATA_VERSION;
    }

    private LevelOptions with(Consumer<LevelOptions> change) {
        try {
            LevelOptions copy = (LevelOptions) clone();
            change.accept(copy);
            return copy;
        } catch (CloneNotSupportedException impossible) {
            throw new AssertionError(impossible);
        }
    }
}
