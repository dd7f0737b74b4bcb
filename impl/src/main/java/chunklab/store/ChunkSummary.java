package chunklab.store;

import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.NbtException;
import chunklab.nbt.NbtScan;
import chunklab.nbt.Tag;
import chunklab.region.Compression;
import chunklab.region.DeflateEngine;
import chunklab.region.RegionFile;
import java.io.IOException;
import java.util.Optional;

/**
 * A chunk that reads back whole, in any store and of any version.
 *
 * @param storedBytes compressed, wherever they lie
 * @param status without its namespace; empty for entities, points of interest and terrain from before 1.13
 * @param dataVersion 0 if it names none
 */
public record ChunkSummary(
        RegionFile.Entry entry,
        Compression compression,
        int storedBytes,
        int nbtBytes,
        String status,
        int dataVersion) {
    private static final NbtScan FIELDS =
            NbtScan.of("DataVersion", "Status", "xPos", "zPos", "Position", "Level.Status", "Level.xPos", "Level.zPos");

    /**
     * Empty if the chunk is absent. It checks all that one chunk can tell about itself: its record, its stream, the
     * structure of its NBT, and that it is in its own slot.
     */
    public static Optional<ChunkSummary> read(RegionFile file, ChunkPos chunk) throws IOException {
        Optional<RegionFile.Entry> entry = file.entry(chunk);
        return file.withPayload(
                chunk,
                payload -> payload.parse(DeflateEngine.LIBDEFLATE, (nbt, length) -> {
                    CompoundTag root = FIELDS.read(nbt, length);
                    CompoundTag body = root.getCompound("Level").orElse(root);
                    ChunkPos recorded = positionIn(body).orElse(chunk);
                    if (!recorded.equals(chunk)) {
                        throw new NbtException("it is in the wrong slot: its data says that it is chunk " + recorded);
                    }
                    return new ChunkSummary(
                            entry.orElseThrow(),
                            payload.compression(),
                            payload.bytes().length,
                            length,
                            body.getString("Status").orElse("").replace("minecraft:", ""),
                            root.getInt("DataVersion").orElse(0));
                }));
    }

    public ChunkPos chunk() {
        return entry.chunk();
    }

    private static Optional<ChunkPos> positionIn(CompoundTag body) {
        return body.getInt("xPos")
                .flatMap(x -> body.getInt("zPos").map(z -> new ChunkPos(x, z)))
                .or(() -> body.get("Position", Tag.IntArrayTag.class)
                        .map(Tag.IntArrayTag::value)
                        .filter(pair -> pair.length == 2)
                        .map(pair -> new ChunkPos(pair[0], pair[1])));
    }
}
