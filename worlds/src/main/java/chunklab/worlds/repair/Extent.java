package chunklab.worlds.repair;

import chunklab.disk.Disk;
import chunklab.disk.DiskFile;
import chunklab.grid.ChunkPos;
import chunklab.region.Compression;
import chunklab.region.Payload;
import chunklab.region.RegionHeader;
import chunklab.worlds.survey.TextTransfer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/**
 * Where a record's stream lies.
 *
 * @param offset of the five bytes before the stream; 0 in a sidecar
 * @param length of the stream, or at least that if it is not {@code framed}
 * @param framed whether the stream ends where {@code length} says. A sidecar is longer if it was sent as text.
 */
record Extent(
        RegionBytes in, long offset, int length, Compression compression, boolean framed, Optional<Path> sidecar) {

    static Extent inFile(RegionBytes in, long offset, int length, Compression compression, boolean framed) {
        return new Extent(in, offset, length, compression, framed, Optional.empty());
    }

    /** The stub that named its compression may be gone, but a stream says it by its first bytes. */
    static Optional<Extent> ofSidecar(RegionBytes in, ChunkPos chunk) throws IOException {
        Path path = in.sidecarOf(chunk);
        if (!in.disk().exists(path)) {
            return Optional.empty();
        }
        try (DiskFile file = in.disk().open(path, Disk.Access.READ)) {
            int length = (int) Math.min(file.size(), Payload.MAX_NBT_BYTES);
            return Compression.ofStream(file.readUpTo(0, Short.BYTES), 0)
                    .map(compression -> new Extent(in, 0, length, compression, true, Optional.of(path)));
        }
    }

    Extent asIfSentAsText() {
        return new Extent(in, offset, length, compression, false, sidecar);
    }

    Extent withLength(int bytes) {
        return new Extent(in, offset, bytes, compression, framed, sidecar);
    }

    /** A transfer in text mode moves records by a few bytes, so this is the nearest one. */
    int firstSector() {
        return (int) ((offset + RegionHeader.SECTOR_BYTES / 2) / RegionHeader.SECTOR_BYTES);
    }

    Payload read() throws IOException {
        if (sidecar.isEmpty()) {
            return new Payload(compression, in.file().readUpTo(offset + RegionHeader.RECORD_HEADER_BYTES, length));
        }
        try (DiskFile file = in.disk().open(sidecar.get(), Disk.Access.READ)) {
            byte[] bytes = file.readUpTo(0, length);
            return new Payload(
                    compression,
                    framed ? bytes : TextTransfer.withoutAddedReturns(bytes).orElse(bytes));
        }
    }
}
