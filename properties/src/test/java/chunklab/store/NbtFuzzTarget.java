package chunklab.store;

import static org.assertj.core.api.Assertions.assertThat;

import chunklab.nbt.CompoundTag;
import chunklab.nbt.Nbt;
import chunklab.nbt.NbtException;
import chunklab.nbt.NbtScan;
import java.util.Objects;

/** What Jazzer calls: any bytes are refused, or read alike by a reader, a scan and a second reading. */
public final class NbtFuzzTarget {
    private static final NbtScan SCAN = NbtScan.of("Status", "Level.xPos", "list");

    private NbtFuzzTarget() {}

    public static void fuzzerTestOneInput(byte[] nbt) throws NbtException {
        CompoundTag root;
        try {
            root = Nbt.read(nbt);
        } catch (NbtException refused) {
            try {
                SCAN.read(nbt);
            } catch (NbtException refusedToo) {
                // A scan does not decode the strings that it skips, so either answer is right.
            }
            return;
        }
        assertThat(Nbt.read(Nbt.write(root)).equals(root)).isTrue();
        assertThat(Objects.equals(SCAN.read(nbt).get("list"), root.get("list"))).isTrue();
    }
}
