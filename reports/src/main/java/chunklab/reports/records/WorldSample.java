package chunklab.reports.records;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The chunks that were measured, and what they stand for.
 *
 * @param found what was detected about the world and its server, in sentences
 * @param estimatedChunks in all stores; 0 for the sample generator
 */
public record WorldSample(
        String name,
        List<String> found,
        int sampledChunks,
        long estimatedChunks,
        double meanNbtBytes,
        List<Size> sizes) {

    /**
     * One compression's size, in whole sectors.
     *
     * @param finishedChunkBytes the mean over the finished terrain chunks, or over all chunks if there are none
     * @param worldBytes projected to every chunk of every store
     * @param backupBytes the same files in a zstd archive; null if that could not be measured
     */
    public record Size(
            String compression,
            double finishedChunkBytes,
            double worldBytes,
            @Nullable Double backupBytes) {}

    /** By what share a finished chunk grows, from one compression to another. */
    public double growth(String from, String to) {
        return size(to).finishedChunkBytes() / size(from).finishedChunkBytes() - 1;
    }

    public Size size(String compression) {
        return sizes.stream()
                .filter(size -> size.compression().equals(compression))
                .findFirst()
                .orElseThrow();
    }
}
