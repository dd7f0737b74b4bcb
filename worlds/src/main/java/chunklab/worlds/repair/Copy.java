package chunklab.worlds.repair;

import chunklab.nbt.CompoundTag;
import chunklab.nbt.Nbt;
import chunklab.nbt.NbtScan;
import chunklab.region.Compression;
import chunklab.region.DeflateEngine;
import chunklab.region.Fault;
import chunklab.region.Payload;
import chunklab.region.RecordedPosition;
import chunklab.store.StoreFolder;
import chunklab.worlds.survey.RecordJudge;
import chunklab.worlds.survey.RecordShape;
import chunklab.worlds.survey.Ripeness;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.CRC32C;

/**
 * One saved version of a chunk whose NBT is whole, in a region file or a sidecar. It holds none of its bytes.
 *
 * @param fault why the game would not load it, even in its own slot
 * @param digest of its NBT, by which the same version is known in another place
 * @param sectors how many it takes in its file
 * @param asStored whether its stream can be used as it lies, and need not be written afresh
 * @param verified false if its checksum is cut off or wrong, which the game does not notice
 */
record Copy(
        Extent extent,
        RecordedPosition says,
        RecordShape shape,
        Ripeness ripeness,
        boolean holdsEntities,
        Optional<Fault> fault,
        int digest,
        int sectors,
        boolean asStored,
        boolean verified) {
    static final DeflateEngine ENGINE = DeflateEngine.LIBDEFLATE;

    private static final NbtScan FIELDS =
            NbtScan.of(Stream.of(RecordedPosition.FIELDS, Ripeness.FIELDS, SavedEntities.COUNTS)
                    .flatMap(List::stream)
                    .toArray(String[]::new));

    private record Decoded(CompoundTag fields, int digest, boolean cut) {}

    /** Empty unless there is whole NBT there. */
    static Optional<Copy> at(Extent extent, RecordJudge judge) throws IOException {
        Payload stored = extent.read();
        Decoded decoded = decode(stored).orElse(null);
        if (decoded == null) {
            return Optional.empty();
        }
        if (decoded.cut && extent.framed()) {
            // Some writers leave the compression's byte out of the length.
            Extent longer = extent.withLength(extent.length() + 1);
            if (decode(longer.read()).filter(whole -> !whole.cut).isPresent()) {
                return at(longer, judge);
            }
        }
        boolean asStored = extent.framed() && !decoded.cut;
        Payload payload = asStored ? stored : compressedAgain(stored);
        RecordedPosition says = RecordedPosition.of(decoded.fields);
        return Optional.of(new Copy(
                extent,
                says,
                RecordShape.of(says, decoded.fields),
                Ripeness.of(Ripeness.statusIn(decoded.fields)),
                SavedEntities.areCountedIn(decoded.fields),
                judge.faultOf(payload),
                decoded.digest,
                extent.sidecar().isPresent() ? 1 : (extent.framed() ? stored : payload).sectors(),
                asStored,
                !decoded.cut));
    }

    static int digestOf(byte[] bytes, int length) {
        CRC32C sum = new CRC32C();
        sum.update(bytes, 0, length);
        return (int) sum.getValue();
    }

    Payload payload() throws IOException {
        return asStored ? extent.read() : compressedAgain(extent.read());
    }

    CompoundTag pick(NbtScan fields) throws IOException {
        return extent.read().parse(ENGINE, fields::read);
    }

    boolean inSidecar() {
        return extent.sidecar().isPresent();
    }

    /** Whether it may take a chunk's slot. One that only a newer game loads is still the chunk. */
    boolean isUsable() {
        return fault.map(Fault::mayBeSound).orElse(true);
    }

    boolean belongsIn(StoreFolder store) {
        return shape.belongsIn(store);
    }

    private static Optional<Decoded> decode(Payload payload) {
        try {
            return Optional.of(payload.parse(ENGINE, parser(payload, false), parser(payload, true)));
        } catch (IOException notWhole) {
            return Optional.empty();
        }
    }

    private static Payload.Parser<Decoded> parser(Payload payload, boolean cut) {
        return (nbt, length) -> new Decoded(
                FIELDS.read(nbt, length),
                digestOf(nbt, payload.compression() == Compression.NONE ? Nbt.lengthOf(nbt, length) : length),
                cut);
    }

    private static Payload compressedAgain(Payload stored) throws IOException {
        return stored.parse(
                ENGINE,
                (nbt, length) -> Payload.compress(
                        Arrays.copyOf(nbt, Nbt.lengthOf(nbt, length)), stored.compression(), DeflateEngine.JDK));
    }
}
