package chunklab.region;

import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.NbtScan;
import chunklab.nbt.Tag;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Which chunk a record says that it is. Each store says it in its own way, and points of interest may not at all. */
record RecordedPosition(Optional<ChunkPos> chunk, boolean terrain, long lastUpdate, int dataVersion) {
    private static final NbtScan FIELDS = NbtScan.of(
            "DataVersion",
            "xPos",
            "zPos",
            "Level.xPos",
            "Level.zPos",
            "LastUpdate",
            "Level.LastUpdate",
            "Position",
            "Sections");

    /** Throws unless the payload is whole NBT. */
    static RecordedPosition of(Payload payload) throws IOException {
        CompoundTag root = payload.parse(DeflateEngine.LIBDEFLATE, FIELDS::read);
        CompoundTag body = root.getCompound("Level").orElse(root);
        Optional<ChunkPos> terrain =
                body.getInt("xPos").flatMap(x -> body.getInt("zPos").map(z -> new ChunkPos(x, z)));
        return new RecordedPosition(
                terrain.or(() -> ofEntities(root)).or(() -> ofPointsOfInterest(root)),
                terrain.isPresent(),
                body.get("LastUpdate", Tag.LongTag.class)
                        .map(Tag.LongTag::value)
                        .orElse(0L),
                root.getInt("DataVersion").orElse(0));
    }

    private static Optional<ChunkPos> ofEntities(CompoundTag root) {
        return ints(root, "Position", 2).map(xz -> new ChunkPos(xz[0], xz[1]));
    }

    private static Optional<ChunkPos> ofPointsOfInterest(CompoundTag root) {
        List<ChunkPos> chunks = root.getCompound("Sections").stream()
                .flatMap(sections -> sections.toMap().values().stream())
                .filter(CompoundTag.class::isInstance)
                .flatMap(section -> ((CompoundTag) section).getCompounds("Records").stream())
                .flatMap(point -> ints(point, "pos", 3).stream())
                .map(block -> new ChunkPos(block[0] >> 4, block[2] >> 4))
                .distinct()
                .toList();
        return chunks.size() == 1 ? Optional.of(chunks.get(0)) : Optional.empty();
    }

    private static Optional<int[]> ints(CompoundTag tag, String key, int count) {
        return tag.get(key, Tag.IntArrayTag.class).map(Tag.IntArrayTag::value).filter(ints -> ints.length == count);
    }
}
