package chunklab.bench;

import chunklab.reports.records.WorldSample;
import java.util.Objects;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** Puts a {@link Footprint} in JMH's results. JMH sums each counter, so divide it by {@code iterations}. */
@State(Scope.Thread)
@AuxCounters(AuxCounters.Type.EVENTS)
public class WorldSizes {
    private long worldChunks;
    private double worldBytes;
    private double backupBytes;
    private int streamChunks;

    void record(ChunkSample sample, WorldSample.Size size, int chunksInAStream) {
        worldChunks = sample.worldChunks();
        worldBytes = size.worldBytes();
        backupBytes = Objects.requireNonNullElse(size.backupBytes(), Double.NaN);
        streamChunks = chunksInAStream;
    }

    public long worldChunks() {
        return worldChunks;
    }

    public double worldBytes() {
        return worldBytes;
    }

    public double backupBytes() {
        return backupBytes;
    }

    /** How many chunks one operation handles. */
    public int streamChunks() {
        return streamChunks;
    }

    public int iterations() {
        return 1;
    }
}
