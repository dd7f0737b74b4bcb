package chunklab.bench;

import chunklab.region.RegionHeader;
import java.util.List;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/**
 * Puts the size of compressed chunks in JMH's results, with no profiler. JMH sums each counter over the iterations, so
 * a chunk's mean size is the one over the other.
 */
@State(Scope.Thread)
@AuxCounters(AuxCounters.Type.EVENTS)
public class Sizes {
    private long bytesOnDisk;
    private long chunks;

    /** Call it once, from a {@code @Setup} method. */
    public void record(List<byte[]> compressedChunks) {
        chunks = compressedChunks.size();
        bytesOnDisk = compressedChunks.stream()
                .mapToLong(stream -> RegionHeader.bytesOnDisk(stream.length, false))
                .sum();
    }

    public long bytesOnDisk() {
        return bytesOnDisk;
    }

    public long chunks() {
        return chunks;
    }
}
