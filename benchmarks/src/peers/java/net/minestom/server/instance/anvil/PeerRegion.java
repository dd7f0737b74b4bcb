package net.minestom.server.instance.anvil;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import net.kyori.adventure.nbt.CompoundBinaryTag;

/** A way in to Minestom's region file, which is private to this package. */
public final class PeerRegion implements Closeable {
    private final RegionFile file;

    public PeerRegion(Path path) throws IOException {
        this.file = new RegionFile(path);
    }

    public boolean has(int slot) {
        return file.hasChunkData(slot % 32, slot / 32);
    }

    public CompoundBinaryTag read(int slot) throws IOException {
        return Objects.requireNonNull(file.readChunkData(slot % 32, slot / 32));
    }

    public void write(int slot, CompoundBinaryTag tag) throws IOException {
        file.writeChunkData(slot % 32, slot / 32, tag);
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
