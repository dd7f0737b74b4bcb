package chunklab.region;

import chunklab.grid.ChunkPos;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Whole records whose slot is empty, in free sectors or in sidecars. Another program's delete leaves exactly what a lost
 * entry does, so nobody can say that such a record is unwanted. Only our own deletes are marked in the header.
 */
record UnlistedRecords(Sectors sectors) {
    /** Any sector can claim to start a record as long as the file, and each such claim costs a read of that length. */
    private static final int MOST_FALSE_LONG_RECORDS = 64;

    private static final int LONGEST = RegionHeader.MAX_SECTOR_COUNT * RegionHeader.SECTOR_BYTES;

    private record Found(ChunkPos chunk, boolean terrain) {}

    List<ChunkPos> all() throws IOException {
        Set<ChunkPos> chunks = new LinkedHashSet<>();
        inFreeSectors().forEach(found -> chunks.add(found.chunk()));
        for (ChunkPos chunk : absent().filter(sectors.mayHaveSidecar).toList()) {
            if (sectors.disk.exists(sectors.sidecar(chunk))
                    && ifWhole(sectors.disk.readAll(sectors.sidecar(chunk), Payload.MAX_STORED_BYTES))
                            .filter(says -> says.chunk().orElse(chunk).equals(chunk))
                            .isPresent()) {
                chunks.add(chunk);
            }
        }
        return List.copyOf(chunks);
    }

    /**
     * The records under a header that lists no chunk at all. The game deletes entities and points of interest, and leaves their
     * timestamps, so those count only under a header that is all zeros.
     */
    List<ChunkPos> wiped() throws IOException {
        return sectors.header.nextPresent(0) >= 0
                ? List.of()
                : inFreeSectors().stream()
                        .filter(found -> found.terrain() || !sectors.header.hasTimestamps())
                        .map(Found::chunk)
                        .filter(chunk -> !wasDeleted(chunk))
                        .distinct()
                        .toList();
    }

    boolean wasDeleted(ChunkPos chunk) {
        return sectors.timestampOf(chunk) == RegionHeader.DELETED;
    }

    private List<Found> inFreeSectors() throws IOException {
        List<Found> found = new ArrayList<>();
        int end = sectors.isBlank() ? 0 : RegionHeader.sectorsFor(sectors.file().size());
        RegionBitmap taken = end == 0 ? new RegionBitmap() : sectors.mapSectors();
        int falseLongRecords = 0;
        for (int at = taken.nextFree(0); at < end; at = taken.nextFree(at + 1)) {
            byte[] start = sectors.file().readUpTo(RegionHeader.offsetOf(at), RegionHeader.RECORD_HEADER_BYTES + 2);
            Compression compression = Compression.ofStream(start, RegionHeader.RECORD_HEADER_BYTES)
                    .orElse(null);
            if (compression == null) {
                continue;
            }
            long room = RegionHeader.offsetOf(Math.min(end, taken.nextTaken(at)) - at);
            long most = Math.min(room, falseLongRecords < MOST_FALSE_LONG_RECORDS ? Payload.MAX_STORED_BYTES : LONGEST);
            int length = ByteBuffer.wrap(start).getInt();
            Optional<RecordedPosition> record = Optional.empty();
            if (length > 0 && length < most) {
                record = streamAt(at, length - 1);
                falseLongRecords += record.isEmpty() && length > LONGEST ? 1 : 0;
            }
            if (record.isEmpty()) {
                // A stream ends by itself, so it is found even if the length before it is destroyed. But with neither
                // a length nor a checksum, four stray bytes would pass for an empty compound.
                record = streamAt(at, (int) Math.min(room, LONGEST))
                        .filter(says ->
                                compression != Compression.NONE || says.chunk().isPresent());
            }
            record.flatMap(this::ifUnlisted).ifPresent(found::add);
        }
        return found;
    }

    private Optional<Found> ifUnlisted(RecordedPosition says) {
        return says.chunk()
                .filter(chunk -> chunk.region().equals(sectors.region))
                .or(this::standIn)
                .filter(chunk -> sectors.locationOf(chunk) == 0)
                .map(chunk -> new Found(chunk, says.terrain()));
    }

    private Optional<RecordedPosition> streamAt(int sector, int mostBytes) throws IOException {
        return ifWhole(
                sectors.file().readUpTo(RegionHeader.offsetOf(sector) + RegionHeader.RECORD_HEADER_BYTES, mostBytes));
    }

    private static Optional<RecordedPosition> ifWhole(byte[] stream) {
        return Compression.ofStream(stream, 0).flatMap(its -> RecordedPosition.ifWhole(new Payload(its, stream)));
    }

    /**
     * A record that names no chunk of this region may be an old copy of a listed one. It counts if the header shows that
     * an entry is gone: by an empty slot with a timestamp, or by having no timestamps at all.
     */
    private Optional<ChunkPos> standIn() {
        boolean timestamps = sectors.header.hasTimestamps();
        return absent().filter(chunk -> !timestamps || sectors.timestampOf(chunk) != 0)
                .min(Comparator.comparing(this::wasDeleted));
    }

    private Stream<ChunkPos> absent() {
        return sectors.slots().filter(chunk -> sectors.locationOf(chunk) == 0);
    }
}
