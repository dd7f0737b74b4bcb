package chunklab.worlds.survey;

import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.Tag;
import chunklab.region.Compression;
import chunklab.region.Payload;
import chunklab.region.RecordedPosition;
import chunklab.region.RegionFile;
import chunklab.store.RecordCheck;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * A chunk that loads, in any store and of any version.
 *
 * @param storedBytes compressed, wherever they lie
 * @param status without its namespace; empty for entities, points of interest and terrain from before 1.13
 * @param inhabitedTicks for how long players have been near; empty if it does not say
 * @param things its entities, block entities and points of interest together, without passengers
 */
public record ChunkSummary(
        RegionFile.Entry entry,
        Compression compression,
        int storedBytes,
        int nbtBytes,
        RecordedPosition recorded,
        RecordShape shape,
        String status,
        OptionalLong inhabitedTicks,
        int things,
        Optional<Irregularity> irregularity) {
    static final int TICKS_PER_SECOND = 20;

    private static final List<String> LISTS_OF_THINGS =
            List.of("Entities", "entities", "block_entities", "TileEntities");

    static final RecordCheck CHECK = new RecordCheck(
            "status",
            "InhabitedTime",
            "Level.InhabitedTime",
            "Entities#",
            "entities#",
            "block_entities#",
            "Level.Entities#",
            "Level.TileEntities#");

    static ChunkSummary of(RegionFile.Entry entry, Payload payload, RecordCheck.Passed read) {
        CompoundTag body = RecordedPosition.bodyOf(read.fields());
        RecordedPosition recorded = RecordedPosition.of(read.fields());
        String status = Ripeness.statusIn(read.fields());
        Optional<Irregularity> irregularity = Optional.empty();
        if (read.cutStream()) {
            irregularity = Optional.of(
                    payload.compression() == Compression.LZ4 ? Irregularity.NO_END_BLOCK : Irregularity.CUT_CHECKSUM);
        } else if (lacksPosition(entry.chunk(), body, recorded, !status.isEmpty())) {
            irregularity = Optional.of(Irregularity.NO_POSITION);
        }
        return new ChunkSummary(
                entry,
                payload.compression(),
                payload.bytes().length,
                read.nbtBytes(),
                recorded,
                RecordShape.of(recorded, read.fields()),
                status.replace("minecraft:", ""),
                inhabitedTicksIn(body),
                thingsIn(body),
                irregularity);
    }

    public ChunkPos chunk() {
        return entry.chunk();
    }

    /** Whether its points of interest lie in another chunk. Terrain and entities that do are damaged, and have no summary. */
    public boolean isAnothers() {
        return !recorded.chunk().orElse(chunk()).equals(chunk());
    }

    /** 0 if it names none. */
    public int dataVersion() {
        return recorded.dataVersion();
    }

    public OptionalLong inhabitedSeconds() {
        return inhabitedTicks.stream()
                .map(ticks -> Math.floorDiv(ticks, TICKS_PER_SECOND))
                .findFirst();
    }

    /** For terrain. Before 1.13 there is no status, and every saved chunk counts. */
    public boolean isFinished() {
        return Ripeness.of(status) != Ripeness.UNFINISHED;
    }

    /** Its sectors, and its sidecar. */
    public long bytesOnDisk() {
        return (long) entry.sectors() * RegionFile.SECTOR_BYTES + (entry.inSidecar() ? storedBytes : 0);
    }

    /** The game reads a missing {@code xPos} or {@code zPos} as 0, which is right for one chunk. */
    private static boolean lacksPosition(
            ChunkPos slot, CompoundTag body, RecordedPosition recorded, boolean hasStatus) {
        if (recorded.dataVersion() == 0) {
            return false;
        } else if (recorded.terrain() || hasStatus) {
            return body.getInt("xPos").orElse(0) != slot.x()
                    || body.getInt("zPos").orElse(0) != slot.z();
        }
        return recorded.chunk().isEmpty() && body.get("Entities") != null;
    }

    private static OptionalLong inhabitedTicksIn(CompoundTag body) {
        return body.get("InhabitedTime", Tag.LongTag.class)
                .map(Tag.LongTag::value)
                .or(() -> body.getInt("InhabitedTime").map(Integer::longValue))
                .map(OptionalLong::of)
                .orElse(OptionalLong.empty());
    }

    private static int thingsIn(CompoundTag body) {
        int things = 0;
        for (String list : LISTS_OF_THINGS) {
            things += body.get(list) instanceof Tag.IntTag length ? length.value() : 0;
        }
        if (body.get("Sections") instanceof CompoundTag sections) {
            for (Tag section : sections.toMap().values()) {
                things += section instanceof CompoundTag points
                        ? points.getCompounds("Records").size()
                        : 0;
            }
        }
        return things;
    }
}
