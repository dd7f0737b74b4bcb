package chunklab.region;

import chunklab.Internal;
import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.NbtScan;
import chunklab.nbt.Tag;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * Which chunk a record says that it is. Each store says it in its own way, and points of interest may not at all.
 *
 * @param lastUpdate the game tick at which it was saved. Only terrain has one; the others have 0.
 * @param dataVersion 0 if it names none
 */
@Internal
public record RecordedPosition(Optional<ChunkPos> chunk, boolean terrain, long lastUpdate, int dataVersion) {
    /** The DataVersion of 21w43a, a snapshot of 1.18. Before it, terrain has all but that number inside {@code Level}. */
    public static final int FIRST_WITHOUT_LEVEL = 2844;

    /** All that a scan must pick for the methods here. */
    public static final List<String> FIELDS = List.of(
            "DataVersion",
            "xPos",
            "zPos",
            "Level.xPos",
            "Level.zPos",
            "LastUpdate",
            "Level.LastUpdate",
            "Position",
            "Sections");

    private static final NbtScan SCAN = NbtScan.of(FIELDS.toArray(String[]::new));

    /** Throws unless the payload is whole NBT. */
    public static RecordedPosition of(Payload payload) throws IOException {
        return of(payload.<CompoundTag>parse(DeflateEngine.LIBDEFLATE, SCAN::read));
    }

    public static Optional<RecordedPosition> ifWhole(Payload payload) {
        try {
            return Optional.of(of(payload));
        } catch (IOException notARecord) {
            return Optional.empty();
        }
    }

    public static RecordedPosition of(CompoundTag root) {
        return new RecordedPosition(
                stated(root).or(() -> ofPointsOfInterest(root)),
                ofTerrain(root).isPresent(),
                bodyOf(root).get("LastUpdate") instanceof Tag.LongTag tick ? tick.value() : 0,
                root.getInt("DataVersion").orElse(0));
    }

    /** The compound in which the game looks for the keys of terrain. */
    public static CompoundTag bodyOf(CompoundTag root) {
        return root.getInt("DataVersion").orElse(0) < FIRST_WITHOUT_LEVEL
                ? root.getCompound("Level").orElse(root)
                : root;
    }

    /** Throws if terrain or entities say that they are another chunk's. Saying nothing is no damage. */
    public static void checkIs(ChunkPos slot, CompoundTag root) throws IOException {
        ChunkPos recorded = stated(root).orElse(slot);
        if (!recorded.equals(slot)) {
            throw Fault.WRONG_SLOT.because("it is in the wrong slot: its data says that it is chunk " + recorded);
        }
    }

    private static Optional<ChunkPos> stated(CompoundTag root) {
        return ofTerrain(root).or(() -> ints(root, "Position", 2).map(xz -> new ChunkPos(xz[0], xz[1])));
    }

    /** Some converters leave the position behind in {@code Level}. */
    private static Optional<ChunkPos> ofTerrain(CompoundTag root) {
        return xAndZ(bodyOf(root)).or(() -> root.getCompound("Level").flatMap(RecordedPosition::xAndZ));
    }

    private static Optional<ChunkPos> xAndZ(CompoundTag body) {
        return body.getInt("xPos").flatMap(x -> body.getInt("zPos").map(z -> new ChunkPos(x, z)));
    }

    private static Optional<ChunkPos> ofPointsOfInterest(CompoundTag root) {
        List<ChunkPos> chunks = root.getCompound("Sections").stream()
                .flatMap(sections -> sections.toMap().values().stream())
                .filter(CompoundTag.class::isInstance)
                .flatMap(section -> ((CompoundTag) section).getCompounds("Records").stream())
                .flatMap(point -> ints(point, "pos", 3).stream())
                .map(block -> ChunkPos.ofBlock(block[0], block[2]))
                .distinct()
                .toList();
        return chunks.size() == 1 ? Optional.of(chunks.get(0)) : Optional.empty();
    }

    private static Optional<int[]> ints(CompoundTag tag, String key, int count) {
        return tag.get(key, Tag.IntArrayTag.class).map(Tag.IntArrayTag::value).filter(ints -> ints.length == count);
    }
}
