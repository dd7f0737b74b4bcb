package chunklab.peers;

import chunklab.grid.RegionPos;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import net.kyori.adventure.nbt.BinaryTagIO;
import net.kyori.adventure.nbt.CompoundBinaryTag;
import net.minestom.server.instance.anvil.PeerRegion;

/** Minestom's region file, with the NBT library that it uses. */
public final class MinestomStore extends FileStore<PeerRegion, CompoundBinaryTag> {
    @Override
    PeerRegion openFile(Path path, RegionPos region) throws IOException {
        return new PeerRegion(path);
    }

    @Override
    public Optional<CompoundBinaryTag> read(int x, int z) throws Exception {
        Optional<PeerRegion> file = existing(x, z);
        return file.isEmpty() ? Optional.empty() : file.get().read(x, z);
    }

    @Override
    public void write(int x, int z, CompoundBinaryTag chunk) throws Exception {
        file(x, z).write(x, z, chunk);
    }

    @Override
    public CompoundBinaryTag fromNbt(byte[] nbt) throws IOException {
        return BinaryTagIO.unlimitedReader().read(new ByteArrayInputStream(nbt));
    }

    @Override
    public byte[] toNbt(CompoundBinaryTag chunk) throws IOException {
        ByteArrayOutputStream nbt = new ByteArrayOutputStream();
        BinaryTagIO.writer().write(chunk, nbt);
        return nbt.toByteArray();
    }
}
