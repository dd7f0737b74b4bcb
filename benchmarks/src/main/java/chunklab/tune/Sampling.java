package chunklab.tune;

import chunklab.bench.ChunkSample;
import chunklab.bench.Footprint;
import chunklab.reports.records.WorldSample;
import chunklab.reports.text.Numbers;
import chunklab.tune.server.Facts;
import java.io.IOException;
import java.util.List;

/** Sums a sample of chunks up. */
final class Sampling {
    private Sampling() {}

    static WorldSample summary(Target target, ChunkSample sample) throws IOException {
        String name = target.needsSampleChunks()
                ? "the sample world"
                : String.valueOf(Folders.top(target.world().orElseThrow()).getFileName());
        List<String> found = List.of(
                new Facts(target.server()).sentence(),
                target.needsSampleChunks()
                        ? "With no chunks to read, those measured are the sample generator's."
                        : "Sampled " + Numbers.count(sample.chunks().size(), "chunk") + ".");
        List<ChunkSample.Chunk> timed = sample.timed();
        List<WorldSample.Size> sizes = Footprint.choices().parallelStream()
                .map(codec -> Footprint.of(sample, codec))
                .toList();
        double meanNbtBytes = timed.stream()
                        .mapToDouble(chunk -> chunk.weight() * chunk.nbt().length)
                        .sum()
                / timed.stream().mapToDouble(ChunkSample.Chunk::weight).sum();
        return new WorldSample(name, found, sample.chunks().size(), sample.worldChunks(), meanNbtBytes, sizes);
    }
}
