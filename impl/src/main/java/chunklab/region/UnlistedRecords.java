package chunklab.region;

import chunklab.disk.Disk;
import chunklab.disk.DiskFile;
import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.NbtScan;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Whole records whose slot is empty. Deleting chunks leaves the same as losing their entries, but it also leaves
 * timestamps, and the game deletes only entities and points of interest. So terrain always counts, and other records
 * count only under a header that is all zeros.
 */
final class UnlistedRecords {
    private static final NbtScan POSITION = NbtScan.of("xPos", "zPos", "Level.xPos", "Level.zPos");
    private static final int COPY_BYTES = 1 << 20;

    private UnlistedRecords() {}

    /** The region's first chunk stands for records that name no terrain chunk. */
    static List<ChunkPos> find(Sectors sectors, RecordReader records) throws IOException {
        if (sectors.isBlank()) {
            return List.of();
        }
        Set<ChunkPos> lost = new LinkedHashSet<>();
        ChunkPos first = sectors.region.chunkAt(0);
        int end = RegionHeader.sectorsFor(sectors.file().size());
        boolean allZeros = sectors.header.nextPresent(0) < 0 && !sectors.header.hasTimestamps();
        RegionBitmap named = sectors.mapSectors();
        for (int sector = named.nextFree(0); sector < end; sector = named.nextFree(sector + 1)) {
            Payload payload = records.unlistedAt(sector).orElse(null);
            Optional<CompoundTag> root = payload == null ? Optional.empty() : scan(payload);
            if (payload != null && root.isPresent()) {
                CompoundTag body = root.get().getCompound("Level").orElse(root.get());
                body.getInt("xPos")
                        .flatMap(x -> body.getInt("zPos").map(z -> new ChunkPos(x, z)))
                        .filter(chunk -> chunk.region().equals(sectors.region))
                        .or(() -> allZeros ? Optional.of(first) : Optional.empty())
                        .filter(chunk -> sectors.header.locationAt(sectors.region.slotOf(chunk)) == 0)
                        .ifPresent(lost::add);
                sector += payload.sectors() - 1;
            }
        }
        return List.copyOf(lost);
    }

    private static Optional<CompoundTag> scan(Payload payload) {
        try {
            return Optional.of(payload.parse(DeflateEngine.LIBDEFLATE, POSITION::read));
        } catch (IOException notARecord) {
            return Optional.empty();
        }
    }

    /** A write would take the records' sectors for free, so the whole file is copied first. */
    static void keepCopy(Sectors sectors) throws IOException {
        Disk disk = sectors.disk;
        Path folder = sectors.folder.resolve(RegionFile.KEPT_ASIDE);
        disk.createDirectoriesDurably(folder);
        Path copy = Stream.iterate(1, number -> number + 1)
                .map(number -> folder.resolve(sectors.region.fileName() + "." + number))
                .filter(name -> !disk.exists(name))
                .findFirst()
                .orElseThrow();
        try (DiskFile out = disk.createTemporary(copy)) {
            for (long at = 0; at < sectors.file().size(); at += COPY_BYTES) {
                out.writeFully(sectors.file().readUpTo(at, COPY_BYTES), at);
            }
            out.sync();
        }
        disk.rename(Disk.temporaryOf(copy), copy);
        disk.syncDirectory(folder);
    }
}
