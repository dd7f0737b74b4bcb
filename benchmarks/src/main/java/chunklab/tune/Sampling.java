package chunklab.tune;

import static java.util.Objects.requireNonNull;

import chunklab.bench.ChunkSample;
import chunklab.region.Compression;
import chunklab.region.DeflateEngine;
import chunklab.region.Payload;
import chunklab.region.RegionFile;
import chunklab.reports.records.WorldSample;
import chunklab.reports.text.Numbers;
import chunklab.tune.server.Facts;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Sums a sample of chunks up. */
final class Sampling {
    private Sampling() {}

    /** Sizes are in whole sectors, with the JDK's deflate, which is the game's. */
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
        List<WorldSample.Size> sizes = Stream.of(Compression.DEFLATE, Compression.LZ4, Compression.NONE)
                .map(compression -> {
                    Map<ChunkSample.Chunk, Long> bytes = sample.chunks().parallelStream()
                            .collect(Collectors.toMap(chunk -> chunk, chunk -> {
                                Payload payload = Payload.compress(chunk.nbt(), compression, DeflateEngine.JDK);
                                return RegionFile.bytesOnDisk(payload.bytes().length, payload.needsSidecar());
                            }));
                    return new WorldSample.Size(
                            compression.name().toLowerCase(Locale.ROOT),
                            weightedMean(timed, chunk -> requireNonNull(bytes.get(chunk))),
                            sample.chunks().stream()
                                    .mapToDouble(chunk -> chunk.standsFor() * requireNonNull(bytes.get(chunk)))
                                    .sum());
                })
                .toList();
        long estimate = Math.round(sample.chunks().stream()
                .mapToDouble(ChunkSample.Chunk::standsFor)
                .sum());
        return new WorldSample(
                name, found, sample.chunks().size(), estimate, weightedMean(timed, chunk -> chunk.nbt().length), sizes);
    }

    private static double weightedMean(List<ChunkSample.Chunk> chunks, ToDoubleFunction<ChunkSample.Chunk> value) {
        ToDoubleFunction<ChunkSample.Chunk> weight = chunk -> Math.max(1, chunk.standsFor());
        return chunks.stream()
                        .mapToDouble(chunk -> weight.applyAsDouble(chunk) * value.applyAsDouble(chunk))
                        .sum()
                / chunks.stream().mapToDouble(weight).sum();
    }
}
