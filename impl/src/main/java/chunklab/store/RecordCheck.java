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
import java.util.function.Function;
import java.util.stream.Stream;

/** Checks all that one record can tell about itself: its stream, its NBT, its position and the {@link LoadRules}. */
@Internal
public final class RecordCheck {
    /** {@code cutStream} if the stream breaks off after its NBT, which is off the format but which the game loads. */
    public record Passed(CompoundTag fields, int nbtBytes, boolean cutStream) {}

    /** A tree can take 50 times the bytes of its NBT, so larger records take turns, as in {@link Payload#parse}. */
    private static final int SMALL_NBT_BYTES = 512 << 10;

    private static final String TERRAIN = StoreFolder.Kind.CHUNKS.folderName();

    private final NbtScan scan;

    /** The fields of a record that passes include these {@linkplain NbtScan#of paths}. */
    public RecordCheck(String... wanted) {
        this.scan = NbtScan.of(Stream.of(RecordedPosition.FIELDS, LoadRules.FIELDS, List.of(wanted))
                        .flatMap(List::stream)
                        .toArray(String[]::new))
                .without(LoadRules.UNUSED_KEY);
    }

    /**
     * Returns what {@code use} makes of a record that passes, and otherwise throws its {@link Fault}. Its position is
     * checked only if a slot is given, and its version only if the world's is.
     */
    public <T> T check(
            Payload payload, Path store, Optional<ChunkPos> slot, OptionalInt worldVersion, Function<Passed, T> use)
            throws IOException {
        Function<Boolean, Payload.Parser<T>> parser = cutStream -> (nbt, length) -> {
            synchronized (length > SMALL_NBT_BYTES ? Payload.class : payload) {
                CompoundTag fields = fieldsOf(payload, nbt, length);
                if (slot.isPresent()) {
                    RecordedPosition.checkIs(slot.get(), fields);
                }
                // A folder that is not named as the game's may be a copy of any store.
                if (store.endsWith(TERRAIN) || RecordedPosition.of(fields).terrain()) {
                    LoadRules.checkNotNewer(fields, worldVersion);
                    LoadRules.check(fields);
                }
                return use.apply(new Passed(fields, length, cutStream));
            }
        };
        return payload.parse(DeflateEngine.LIBDEFLATE, parser.apply(false), parser.apply(true));
    }

    /**
     * An uncompressed record has no checksum, and zeros written over it read as end tags. So one that ends early counts
     * as garbled, unless it has a DataVersion, as all do that a game wrote.
     */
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
