package chunklab.store;

import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.Nbt;
import chunklab.nbt.NbtScan;
import chunklab.nbt.Tag;
import chunklab.region.Compression;
import chunklab.region.DeflateEngine;
import chunklab.region.Fault;
import chunklab.region.Payload;
import chunklab.region.RegionFile;
import java.io.IOException;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * A chunk that reads back whole, in any store and of any version.
 *
 * @param storedBytes compressed, wherever they lie
 * @param status without its namespace; empty for entities, points of interest and terrain from before 1.13
 * @param dataVersion 0 if it names none
 * @param inhabitedTicks for how long players have been near; empty if it does not say
 * @param irregular whether its stream breaks off after its NBT, which is off the format but which the game loads
 */
public record ChunkSummary(
        RegionFile.Entry entry,
        Compression compression,
        int storedBytes,
        int nbtBytes,
        String status,
        int dataVersion,
        OptionalLong inhabitedTicks,
        boolean irregular) {
    private static final NbtScan FIELDS = NbtScan.of(
            "DataVersion",
            "Status",
            "status",
            "xPos",
            "zPos",
            "InhabitedTime",
            "Position",
            "Level.Status",
            "Level.xPos",
            "Level.zPos",
            "Level.InhabitedTime");

    public ChunkSummary(
            RegionFile.Entry entry,
            Compression compression,
            int storedBytes,
            int nbtBytes,
            String status,
            int dataVersion) {
        this(entry, compression, storedBytes, nbtBytes, status, dataVersion, OptionalLong.empty(), false);
    }

    /**
     * Empty if the chunk is absent. It checks all that one chunk can tell about itself: its record, its stream, the
     * structure and strings of its NBT, and that it is in its own slot.
     */
    public static Optional<ChunkSummary> read(RegionFile file, ChunkPos chunk) throws IOException {
        Optional<RegionFile.Entry> entry = file.entry(chunk);
        return file.withPayload(
                chunk,
                payload -> payload.parse(
                        DeflateEngine.LIBDEFLATE,
                        parser(entry.orElseThrow(), payload, false),
                        parser(entry.orElseThrow(), payload, true)));
    }

    private static Payload.Parser<ChunkSummary> parser(RegionFile.Entry entry, Payload payload, boolean irregular) {
        return (nbt, length) -> {
            CompoundTag root = FIELDS.read(nbt, length);
            // Without a checksum, zeros over a record read as end tags. A game that writes such records names its
            // version.
            if (payload.compression() == Compression.NONE
                    && !entry.inSidecar()
                    && root.getInt("DataVersion").isEmpty()
                    && Nbt.lengthOf(nbt, length) < length) {
                throw Fault.GARBLED.because("its uncompressed NBT ends before its record does, and has no DataVersion");
            }
            CompoundTag body = root.getCompound("Level").orElse(root);
            ChunkPos recorded = positionIn(body).orElse(entry.chunk());
            if (!recorded.equals(entry.chunk())) {
                throw Fault.WRONG_SLOT.because("it is in the wrong slot: its data says that it is chunk " + recorded);
            }
            // The key is in lower case from 26.4 on.
            String status =
                    body.getString("Status").or(() -> body.getString("status")).orElse("");
            return new ChunkSummary(
                    entry,
                    payload.compression(),
                    payload.bytes().length,
                    length,
                    status.replace("minecraft:", ""),
                    root.getInt("DataVersion").orElse(0),
                    inhabitedTicksIn(body),
                    irregular);
        };
    }

    public ChunkPos chunk() {
        return entry.chunk();
    }

    private static OptionalLong inhabitedTicksIn(CompoundTag body) {
        return body.get("InhabitedTime", Tag.LongTag.class)
                .map(Tag.LongTag::value)
                .or(() -> body.getInt("InhabitedTime").map(Integer::longValue))
                .map(OptionalLong::of)
                .orElse(OptionalLong.empty());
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
