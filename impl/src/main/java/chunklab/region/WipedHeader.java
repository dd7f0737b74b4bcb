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
 * A header that lists no chunk, above records that are still whole. Deleting every chunk leaves much the same, but it
 * also leaves timestamps, and the game deletes only entities and points of interest. So it counts as wiped if it has no
 * timestamp or if the records are terrain.
 */
final class WipedHeader {
    private static final NbtScan POSITION = NbtScan.of("xPos", "zPos", "Level.xPos", "Level.zPos");
    private static final int COPY_BYTES = 1 << 20;

    private WipedHeader() {}

    /** Empty unless the header is wiped. The region's first chunk stands for records that name no terrain chunk. */
    static List<ChunkPos> lostChunks(Sectors sectors, RecordReader records) throws IOException {
        if (sectors.isBlank() || sectors.header.nextPresent(0) >= 0) {
            return List.of();
        }
        Set<ChunkPos> lost = new LinkedHashSet<>();
        ChunkPos first = sectors.region.chunkAt(0);
        int end = RegionHeader.sectorsFor(sectors.file().size());
        for (int sector = RegionHeader.SECTORS; sector < end; sector++) {
            Payload payload = records.unlistedAt(sector).orElse(null);
            Optional<CompoundTag> root = payload == null ? Optional.empty() : scan(payload);
            if (payload != null && root.isPresent()) {
                CompoundTag body = root.get().getCompound("Level").orElse(root.get());
                body.getInt("xPos")
                        .flatMap(x -> body.getInt("zPos").map(z -> new ChunkPos(x, z)))
                        .or(() -> sectors.header.hasTimestamps() ? Optional.empty() : Optional.of(first))
                        .ifPresent(chunk -> lost.add(chunk.region().equals(sectors.region) ? chunk : first));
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
