package chunklab.peers;

import chunklab.grid.RegionPos;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.Optional;
import org.jglrxavpok.hephaistos.mca.RegionFile;
import org.jglrxavpok.hephaistos.nbt.CompressedProcesser;
import org.jglrxavpok.hephaistos.nbt.NBTCompound;
import org.jglrxavpok.hephaistos.nbt.NBTReader;
import org.jglrxavpok.hephaistos.nbt.NBTWriter;

/** Hephaistos's region file and NBT. */
public final class HephaistosStore extends FileStore<RegionFile, NBTCompound> {
    @Override
    RegionFile openFile(Path path, RegionPos region) throws Exception {
        return new RegionFile(new RandomAccessFile(path.toFile(), "rw"), region.x(), region.z());
    }

    @Override
    public Optional<NBTCompound> read(int x, int z) throws Exception {
        Optional<RegionFile> file = existing(x, z);
        return file.isEmpty()
                ? Optional.empty()
                : Optional.ofNullable(file.get().getChunkData(x, z));
    }

    @Override
    public void write(int x, int z, NBTCompound chunk) throws Exception {
        file(x, z).writeColumnData(chunk, x, z);
    }

    @Override
    public NBTCompound fromNbt(byte[] nbt) throws Exception {
        try (NBTReader reader = new NBTReader(nbt, CompressedProcesser.NONE)) {
            return (NBTCompound) reader.read();
        }
    }

    @Override
    public byte[] toNbt(NBTCompound chunk) throws IOException {
        ByteArrayOutputStream nbt = new ByteArrayOutputStream();
        try (NBTWriter writer = new NBTWriter(nbt, CompressedProcesser.NONE)) {
            writer.writeNamed("", chunk);
        }
        return nbt.toByteArray();
    }
}
