package chunklab.store;

import chunklab.nbt.CompoundTag;
import chunklab.nbt.Nbt;
import chunklab.region.Compression;
import chunklab.region.DeflateEngine;
import chunklab.region.Payload;
import java.io.IOException;
import java.util.Arrays;
import java.util.Optional;

/** What the offline upgrader makes of one chunk. Its plan and its writing both ask here, so they agree. */
record Recoder(UpgradeOptions options, DeflateEngine engine) {
    /** {@code payload} is empty if the chunk stays as it is. */
    record Recoded(Optional<Payload> payload, boolean keptCompression) {}

    Compression wantedFor(Payload old) {
        return options.compression().orElse(old.compression());
    }

    Recoded recode(Payload old, boolean inSidecar) throws IOException {
        Compression wanted = wantedFor(old);
        Recoded unchanged = new Recoded(Optional.empty(), false);
        if (wanted == old.compression() && options.hook().isEmpty()) {
            return unchanged;
        }
        return old.parse(engine, (buffer, length) -> {
            Optional<byte[]> upgraded = options.hook().isEmpty() ? Optional.empty() : throughHook(buffer, length);
            if (upgraded.isEmpty() && wanted == old.compression()) {
                return unchanged;
            }
            Payload fresh =
                    Payload.compress(upgraded.orElseGet(() -> Payload.Parser.own(buffer, length)), wanted, engine);
            return inSidecar && fresh.needsSidecar() && wanted != old.compression()
                    ? new Recoded(upgraded.map(nbt -> Payload.compress(nbt, old.compression(), engine)), true)
                    : new Recoded(Optional.of(fresh), false);
        });
    }

    /** Empty if the hook changes nothing. It may change the tag in place, so both sides are compared as bytes. */
    private Optional<byte[]> throughHook(byte[] nbt, int length) throws IOException {
        CompoundTag tag = Nbt.read(nbt, length);
        byte[] before = Nbt.write(tag);
        return Optional.of(Nbt.write(options.hook().orElseThrow().apply(tag)))
                .filter(after -> !Arrays.equals(before, after));
    }
}
