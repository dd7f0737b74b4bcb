package chunklab.tune;

import static java.util.Objects.requireNonNull;

import chunklab.bench.ChunkSample;
import chunklab.chunk.ChunkSnapshot;
import chunklab.pyramid.Pyramids;
import chunklab.region.Compression;
import chunklab.region.DeflateEngine;
import chunklab.region.Payload;
import chunklab.region.RegionFile;
import chunklab.reports.Figures;
import chunklab.reports.WorldSample;
import chunklab.store.WorldFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The world and the server that are to be tuned.
 *
 * @param found what was detected, in sentences
 */
record Target(
        String name,
        Optional<WorldFolder> world,
        ChunkSample sample,
        Server server,
        Pyramids game,
        List<String> found,
        List<String> warnings) {
    private static final int DATA_VERSION_1_21 = 3953;
    private static final int DATA_VERSION_26_3 = 5023;

    static Target of(Tune.Request request, Optional<WorldFolder> world) throws IOException {
        ChunkSample sample = world.isPresent() ? ChunkSample.of(world.get()) : ChunkSample.generated();
        List<String> warnings = new ArrayList<>();
        List<String> found = new ArrayList<>();
        ServerFiles files = ServerFiles.NONE;
        String name = "the sample world";
        int version = DATA_VERSION_26_3;
        if (world.isPresent()) {
            if (sample.chunks().isEmpty()) {
                throw new IOException(request.world().orElseThrow() + " has no chunk that can be read"
                        + sample.damaged().stream()
                                .findFirst()
                                .map(first -> "; the first: " + first)
                                .orElse(""));
            }
            Path root = world.get().roots().get(0);
            name = String.valueOf(root.getFileName());
            files = ServerFiles.around(root, warnings::add);
            version = world.get()
                    .dataVersion()
                    .orElse(sample.chunks().stream()
                            .mapToInt(ChunkSample.Chunk::dataVersion)
                            .max()
                            .orElse(0));
            found.add("Sampled " + Figures.count(sample.chunks().size(), "chunk") + " from "
                    + Figures.count(world.get().stores().size(), "store") + ", last saved with DataVersion " + version
                    + ".");
            warnings.addAll(world.get().filesPassedOver());
        } else {
            found.add("No world was given, so the chunks are the sample generator's.");
        }
        if (!sample.damaged().isEmpty()) {
            warnings.add(
                    "Skipped " + sample.damaged().size() + " damaged in the sample, which inspect lists. The first: "
                            + sample.damaged().get(0) + ".");
        }
        Pyramids game = request.game().orElse(version > ChunkSnapshot.DATA_VERSION ? Pyramids.V26_3 : Pyramids.V1_21);
        if (request.game().isPresent()) {
            version = Math.max(version, game.equals(Pyramids.V26_3) ? DATA_VERSION_26_3 : DATA_VERSION_1_21);
        } else if (version < DATA_VERSION_1_21) {
            warnings.add(
                    "This world was last saved before 1.21. The figures for workers are for 1.21's pipeline, the oldest that is modelled. If the server is newer than the world, give --game.");
        }
        ServerKind kind = request.server().or(files::kind).orElse(ServerKind.VANILLA);
        int cores = request.cores().orElse(Runtime.getRuntime().availableProcessors());
        found.add("Server: " + kind
                + how(request.server().isPresent(), files.kind().isPresent()) + ".");
        found.add("Game: " + game.name() + how(request.game().isPresent(), world.isPresent()) + ".");
        found.add("Cores: " + cores + how(request.cores().isPresent(), true) + ".");
        return new Target(name, world, sample, files.read(kind, version, cores), game, found, warnings);
    }

    private static String how(boolean given, boolean detected) {
        return given ? " (given)" : detected ? " (detected)" : " (assumed)";
    }

    /** Sizes are in whole sectors, with the JDK's deflate, which is the game's. */
    WorldSample summary() {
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
