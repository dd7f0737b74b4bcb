package net.minestom.server.instance.anvil;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import net.kyori.adventure.nbt.CompoundBinaryTag;

/** A way in to Minestom's region file, which is private to this package. */
public final class PeerRegion implements Closeable {
    private final RegionFile file;

    public PeerRegion(Path path) throws IOException {
        this.file = new RegionFile(path);
    }

    public Optional<CompoundBinaryTag> read(int x, int z) throws IOException {
        return Optional.ofNullable(file.readChunkData(x, z));
    }

    public void write(int x, int z, CompoundBinaryTag tag) throws IOException {
        file.writeChunkData(x, z, tag);
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
