package chunklab.cli.inspect;

import chunklab.region.RegionFile;
import chunklab.reports.records.Survey;
import chunklab.worlds.find.Worlds;
import chunklab.worlds.survey.ChunkSummary;
import chunklab.worlds.survey.RegionSurvey;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** What a chunk, a region and the rest of a world's folder take on the disk. */
final class Sizes {
    private static final int MOST_OTHER_FOLDERS = 20;

    private Sizes() {}

    /** Its sectors, and its sidecar. */
    static long bytesOf(ChunkSummary chunk) {
        return (long) chunk.entry().sectors() * RegionFile.SECTOR_BYTES
                + (chunk.entry().inSidecar() ? chunk.storedBytes() : 0);
    }

    /** All but the region files and the sidecars that they name, the largest part first. */
    static Map<String, Long> ofTheRest(Worlds worlds, long listedSidecarBytes) {
        Map<String, Long> all = new HashMap<>(worlds.otherBytes());
        all.put("unlisted or damaged sidecars", worlds.sidecarBytes() - listedSidecarBytes);
        Map<String, Long> largestFirst = new LinkedHashMap<>();
        all.entrySet().stream()
                .filter(part -> part.getValue() > 0)
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed().thenComparing(Map.Entry.comparingByKey()))
                .forEachOrdered(part -> largestFirst.merge(
                        largestFirst.size() < MOST_OTHER_FOLDERS ? part.getKey() : "others",
                        part.getValue(),
                        Long::sum));
        return largestFirst;
    }

    static Survey.Space spaceOf(RegionSurvey region) {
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
        return new Survey.Space(
                data,
                header,
                rounding,
                region.damaged().isEmpty() ? rest : 0,
                region.damaged().isEmpty() ? 0 : rest);
    }
}
