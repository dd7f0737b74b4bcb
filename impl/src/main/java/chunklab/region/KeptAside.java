package chunklab.region;

import chunklab.Internal;
import chunklab.disk.Disk;
import chunklab.disk.DiskFile;
import chunklab.grid.ChunkPos;
import java.io.IOException;
import java.nio.file.Path;
import java.util.UUID;
import java.util.stream.Stream;

/** Whole copies of a region file or a sidecar, under numbered names in a folder that the game does not read. */
@Internal
public final class KeptAside {
    private static final int COPY_BYTES = 1 << 20;

    private KeptAside() {}

    public static Path folderOf(Path file) {
        return file.resolveSibling("unreadable");
    }

    /** Where the next copy of this file will be. */
    public static Path nextName(Disk disk, Path file) {
        return Stream.iterate(1, number -> number + 1)
                .map(number -> folderOf(file).resolve(file.getFileName() + "." + number))
                .filter(name -> !disk.exists(name))
                .findFirst()
                .orElseThrow();
    }

    /** The copy is durable when this returns. */
    public static void copy(Disk disk, Path file) throws IOException {
        Path folder = folderOf(file.toAbsolutePath());
        disk.createDirectoriesDurably(folder);
        Path copy = nextName(disk, file);
        try {
            try (DiskFile in = disk.open(file, Disk.Access.READ);
                    DiskFile out = disk.createTemporary(copy)) {
                transfer(in, out);
                out.sync();
            }
            disk.rename(Disk.temporaryOf(copy), copy);
        } finally {
            disk.delete(Disk.temporaryOf(copy));
        }
        disk.syncDirectory(folder);
    }

    public static void transfer(DiskFile in, DiskFile out) throws IOException {
        for (long at = 0, size = in.size(); at < size; at += COPY_BYTES) {
            out.writeFully(in.readUpTo(at, (int) Math.min(COPY_BYTES, size - at)), at);
        }
    }

    /** Copies one chunk's sectors and sidecar. They are named by content, so that a later copy replaces only itself. */
    static Path copyChunk(Sectors sectors, ChunkPos chunk, byte[] rawSectors) throws IOException {
        if (sectors.disk.exists(sectors.sidecar(chunk))) {
            keep(sectors, chunk, ".mcc", sectors.disk.readAll(sectors.sidecar(chunk), Payload.MAX_STORED_BYTES));
        }
        return keep(sectors, chunk, ".sectors", rawSectors);
    }

    private static Path keep(Sectors sectors, ChunkPos chunk, String suffix, byte[] bytes) throws IOException {
        String name = "c." + chunk.x() + "." + chunk.z() + "." + UUID.nameUUIDFromBytes(bytes) + suffix;
        Path copy = folderOf(sectors.path).resolve(name);
        sectors.disk.replace(copy, bytes);
        return copy;
    }
}
