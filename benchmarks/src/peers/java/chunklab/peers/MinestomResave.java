package chunklab.peers;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Random;
import net.kyori.adventure.nbt.CompoundBinaryTag;
import net.minestom.server.instance.anvil.PeerRegion;

/** A program for {@code crash} to judge: Minestom loads each chunk of one region file, and saves it again. */
public final class MinestomResave {
    private MinestomResave() {}

    /** Takes the file, and how many times to go through it. */
    public static void main(String[] arguments) throws IOException {
        Random random = new Random(1);
        try (PeerRegion file = new PeerRegion(Path.of(arguments[0]))) {
            for (int turn = 0; turn < 1024 * Integer.parseInt(arguments[1]); turn++) {
                int slot = turn % 1024;
                if (file.has(slot)) {
                    CompoundBinaryTag chunk = file.read(slot);
                    // Chunks grow and shrink in play, and a record that changes size has to move.
                    byte[] noise = new byte[random.nextInt(4096)];
                    random.nextBytes(noise);
                    file.write(slot, chunk.putByteArray("noise", noise));
                }
            }
        }
    }
}
