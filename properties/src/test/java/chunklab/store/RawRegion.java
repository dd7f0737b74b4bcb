package chunklab.store;

import static org.assertj.core.api.Assertions.assertThat;

import chunklab.disk.Disk;
import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.Nbt;
import chunklab.nbt.Tag;
import chunklab.region.RegionFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPOutputStream;

/** Builds a region file byte by byte, with none of the library's region code. */
public final class RawRegion {
    public static final int SECTOR = 4096;
    public static final int TIMESTAMP = 1_600_000_000;

    public final ByteBuffer bytes = ByteBuffer.allocate(700 * SECTOR);
    public final Map<ChunkPos, byte[]> contents = new LinkedHashMap<>();
    public final Map<String, byte[]> sidecars = new HashMap<>();
    public int length = 2 * SECTOR;

    public static CompoundTag terrain(ChunkPos chunk) {
        return new CompoundTag()
                .putInt("DataVersion", 4903)
                .putInt("xPos", chunk.x())
                .putInt("zPos", chunk.z())
                .putString("Status", "minecraft:full");
    }

    /** With so many bytes more, which either do not compress at all or compress to nearly nothing. */
    public static byte[] padded(ChunkPos chunk, int padding, boolean random) {
        byte[] filler = new byte[padding];
        if (random) {
            new Random(padding).nextBytes(filler);
        }
        return Nbt.write(terrain(chunk).put("filler", new Tag.ByteArrayTag(filler)));
    }

    public static byte[] stream(byte[] nbt, int id) {
        ByteArrayOutputStream stored = new ByteArrayOutputStream();
        try (OutputStream out = id == 1
                ? new GZIPOutputStream(stored)
                : id == 2
                        ? new DeflaterOutputStream(stored)
                        : id == 4 ? new net.jpountz.lz4.LZ4BlockOutputStream(stored) : stored) {
            out.write(nbt);
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return stored.toByteArray();
    }

    public RawRegion add(ChunkPos chunk) {
        return add(chunk, Nbt.write(terrain(chunk)), 2, 0);
    }

    public RawRegion add(ChunkPos chunk, byte[] nbt, int id, int spareSectors) {
        contents.put(chunk, nbt);
        return record(chunk, stream(nbt, id), id, spareSectors);
    }

    public RawRegion addSidecar(ChunkPos chunk, byte[] nbt, int id, int zerosAfter) {
        byte[] stream = stream(nbt, id);
        contents.put(chunk, nbt);
        sidecars.put("c." + chunk.x() + "." + chunk.z() + ".mcc", Arrays.copyOf(stream, stream.length + zerosAfter));
        return record(chunk, new byte[0], id + 128, 0);
    }

    public RawRegion freeSectors(int count) {
        length += count * SECTOR;
        return this;
    }

    public RawRegion change(Consumer<RawRegion> change) {
        change.accept(this);
        return this;
    }

    public static int slot(ChunkPos chunk) {
        return (chunk.x() & 31) + 32 * (chunk.z() & 31);
    }

    private RawRegion record(ChunkPos chunk, byte[] stream, int id, int spareSectors) {
        int count = (stream.length + 5 + SECTOR - 1) / SECTOR + spareSectors;
        bytes.putInt(4 * slot(chunk), (length / SECTOR) << 8 | Math.min(255, count))
                .putInt(SECTOR + 4 * slot(chunk), TIMESTAMP + slot(chunk));
        bytes.position(length).putInt(stream.length + 1).put((byte) id).put(stream);
        length += count * SECTOR;
        return this;
    }

    public byte[] file() {
        return Arrays.copyOf(bytes.array(), length);
    }

    public Path writeTo(Path folder) throws IOException {
        return writeTo(folder, Disk.real());
    }

    public Path writeTo(Path folder, Disk disk) throws IOException {
        Path file = folder.resolve(contents.keySet().stream()
                .findFirst()
                .orElse(new ChunkPos(0, 0))
                .region()
                .fileName());
        for (Map.Entry<String, byte[]> sidecar : sidecars.entrySet()) {
            disk.replace(folder.resolve(sidecar.getKey()), sidecar.getValue());
        }
        disk.replace(file, file());
        return file;
    }

    /** Every chunk that was added reads back byte for byte, and no other is there. */
    public void assertReadsBack(Path path) throws IOException {
        try (RegionFile file = RegionFile.open(path)) {
            assertThat(file.chunks()).containsExactlyInAnyOrderElementsOf(contents.keySet());
            for (Map.Entry<ChunkPos, byte[]> chunk : contents.entrySet()) {
                assertThat(Arrays.equals(file.read(chunk.getKey()).orElseThrow(), chunk.getValue()))
                        .as("%s", chunk.getKey())
                        .isTrue();
            }
        }
    }
}
