package chunklab.store;

import chunklab.Internal;
import chunklab.chunk.LoadRules;
import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.Nbt;
import chunklab.nbt.NbtScan;
import chunklab.region.Compression;
import chunklab.region.DeflateEngine;
import chunklab.region.Fault;
import chunklab.region.Payload;
import chunklab.region.RecordedPosition;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** Checks all that one record can tell about itself: its stream, its NBT, its position and the {@link LoadRules}. */
@Internal
public final class RecordCheck {
    /** {@code cutStream} if the stream breaks off after its NBT, which is off the format but which the game loads. */
    public record Passed(CompoundTag fields, int nbtBytes, boolean cutStream) {}

    private final NbtScan scan;

    /** The fields of a record that passes include these {@linkplain NbtScan#of paths}. */
    public RecordCheck(String... wanted) {
        this.scan = NbtScan.of(Stream.of(RecordedPosition.FIELDS, LoadRules.FIELDS, List.of(wanted))
                .flatMap(List::stream)
                .toArray(String[]::new));
    }

    /** Throws the record's {@link Fault}. Without a slot it may be any chunk, and without a world of any version. */
    public Passed check(Payload payload, Path store, Optional<ChunkPos> slot, OptionalInt worldVersion)
            throws IOException {
        Passed read = payload.parse(
                DeflateEngine.LIBDEFLATE,
                (nbt, length) -> new Passed(fieldsOf(payload, nbt, length), length, false),
                (nbt, length) -> new Passed(fieldsOf(payload, nbt, length), length, true));
        if (slot.isPresent()) {
            RecordedPosition.checkIs(slot.get(), read.fields);
        }
        // A folder that is not named as the game's may be a copy of any store.
        if (store.endsWith(StoreFolder.Kind.CHUNKS.folderName())
                || RecordedPosition.of(read.fields).terrain()) {
            int version = read.fields.getInt("DataVersion").orElse(0);
            if (version > worldVersion.orElse(version)) {
                throw Fault.NEWER_THAN_WORLD.because("its DataVersion, " + version + ", is above the "
                        + worldVersion.getAsInt() + " in its world's level.dat");
            }
            LoadRules.check(read.fields);
        }
        return read;
    }

    /** Without a checksum, zeros over a record read as end tags. A game that writes such records names its version. */
    private CompoundTag fieldsOf(Payload payload, byte[] nbt, int length) throws IOException {
        CompoundTag fields = scan.read(nbt, length);
        if (payload.compression() == Compression.NONE
                && !payload.needsSidecar()
                && fields.getInt("DataVersion").isEmpty()
                && Nbt.lengthOf(nbt, length) < length) {
            throw Fault.GARBLED.because("its uncompressed NBT ends before its record does, and has no DataVersion");
        }
        return fields;
    }
}
