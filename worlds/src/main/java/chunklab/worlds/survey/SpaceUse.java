package chunklab.worlds.survey;

import chunklab.region.RegionFile;

/**
 * Where the bytes of region files and their sidecars go.
 *
 * @param roundingBytes between the end of a record and the end of its sectors
 * @param freeBytes in sectors that no entry names
 * @param damagedBytes the rest of a file that has damage, or that may have lost entries. It cannot be called free.
 */
public record SpaceUse(long dataBytes, long headerBytes, long roundingBytes, long freeBytes, long damagedBytes) {
    static final SpaceUse NONE = new SpaceUse(0, 0, 0, 0, 0);

    static SpaceUse of(RegionSurvey region, boolean restIsFree) {
        long header = Math.min(region.fileBytes(), RegionFile.HEADER_BYTES);
        long data = 0;
        long rounding = 0;
        long named = 0;
        for (ChunkSummary chunk : region.chunks()) {
            long start = (long) chunk.entry().firstSector() * RegionFile.SECTOR_BYTES;
            long extent =
                    Math.min((long) chunk.entry().sectors() * RegionFile.SECTOR_BYTES, region.fileBytes() - start);
            long record = RegionFile.RECORD_HEADER_BYTES + (chunk.entry().inSidecar() ? 0L : chunk.storedBytes());
            data += RegionFile.RECORD_HEADER_BYTES + (long) chunk.storedBytes();
            rounding += Math.max(0, extent - record);
            named += extent;
        }
        long rest = Math.max(0, region.fileBytes() - header - named);
        return new SpaceUse(data, header, rounding, restIsFree ? rest : 0, restIsFree ? 0 : rest);
    }

    public long total() {
        return dataBytes + headerBytes + roundingBytes + freeBytes + damagedBytes;
    }

    SpaceUse plus(SpaceUse other) {
        return new SpaceUse(
                dataBytes + other.dataBytes,
                headerBytes + other.headerBytes,
                roundingBytes + other.roundingBytes,
                freeBytes + other.freeBytes,
                damagedBytes + other.damagedBytes);
    }
}
