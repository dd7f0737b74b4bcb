package chunklab.tune;

import chunklab.bench.ChunkSample;
import chunklab.pyramid.Pyramids;
import chunklab.reports.records.ObservedRun;
import chunklab.reports.records.ServerFacts;
import chunklab.reports.records.Trouble;
import chunklab.reports.text.Numbers;
import chunklab.store.StoreFolder;
import chunklab.store.WorldFolder;
import chunklab.tune.advice.TroubleAdvice;
import chunklab.tune.logs.ServerLogs;
import chunklab.tune.server.Evidence;
import chunklab.tune.server.Facts;
import chunklab.tune.server.GameVersion;
import chunklab.tune.server.LastSave;
import chunklab.tune.server.Observation;
import chunklab.tune.server.ObservedRates;
import chunklab.tune.server.Server;
import chunklab.tune.server.ServerFolder;
import chunklab.worlds.find.MainWorld;
import chunklab.worlds.find.OtherFormat;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The world and the server that are to be tuned: all that can be known without measuring. Finding it only reads.
 *
 * @param observed oldest first
 */
public record Target(
        Optional<WorldFolder> world,
        ChunkSample sample,
        Server server,
        Pyramids game,
        List<Trouble> troubles,
        List<ObservedRun> observed,
        ServerLogs logs,
        List<String> warnings) {

    /** What is empty is found out. {@code pipeline} overrules that of the game's version. */
    public record Request(
            Optional<Path> path, Server.Given given, Optional<Pyramids> pipeline, List<ObservedRun> observed) {}

    /** A server can be tuned before it has chunks to measure. A bare world cannot, nor one whose chunks are all damaged. */
    boolean needsSampleChunks() {
        return world.isEmpty()
                || (server.isKnown()
                        && sample.chunks().isEmpty()
                        && sample.damaged().isEmpty());
    }

    public ServerFacts facts() {
        return new Facts(server).all(observed);
    }

    public static Target find(Request request) throws IOException {
        ServerFolder folder = request.path.map(ServerFolder::around).orElseGet(ServerFolder::none);
        Optional<Path> worldPath =
                request.path.isPresent() && folder.lacksItsWorld(request.path.get()) ? Optional.empty() : request.path;
        boolean linear = folder.savesAsLinear();
        Optional<WorldFolder> world = worldPath.isEmpty()
                ? Optional.empty()
                : Optional.of(linear ? MainWorld.orNone(worldPath.get()) : MainWorld.find(worldPath.get()));
        ChunkSample sample = world.isPresent() ? ChunkSample.of(world.get()) : new ChunkSample(List.of(), List.of());
        ServerLogs logs = folder.logs();
        Evidence evidence = new Evidence(
                folder,
                logs,
                world.isEmpty() ? LastSave.NONE : LastSave.in(Folders.top(world.get())),
                sample.chunks().stream().map(ChunkSample.Chunk::dataVersion).max(Integer::compare));
        Server server = Server.of(evidence, request.given, Runtime.getRuntime().availableProcessors());

        List<String> warnings = new ArrayList<>(server.warnings());
        warnings.addAll(logs.warnings());
        for (StoreFolder store : world.isPresent() && !linear ? world.get().stores() : List.<StoreFolder>of()) {
            OtherFormat.in(store.path())
                    .ifPresent(format -> warnings.add(
                            store.path() + " also holds " + format.title() + ", which chunklab does not read"));
        }
        if (request.path.isPresent() && world.isEmpty()) {
            warnings.add("This server has no world yet.");
        }
        if (!sample.damaged().isEmpty()) {
            warnings.add(
                    "Skipped " + sample.damaged().size() + " damaged in the sample, which inspect lists. The first: "
                            + sample.damaged().get(0) + ".");
        }
        if (!server.version().isAtLeast("1.21")) {
            warnings.add("Speeds are simulated as for 1.21, the oldest version that is modelled."
                    + (server.version().source() == GameVersion.Source.CHUNKS
                            ? " If the server is newer than its chunks, give --game."
                            : ""));
        }
        List<ObservedRun> observed = Stream.concat(
                        new Observation(server, evidence).of(logs.pregenerations()).stream(), request.observed.stream())
                .toList();
        ObservedRates.byPool(observed).keySet().stream()
                .filter(pool -> pool > server.cores().value())
                .filter(pool -> warnings.stream().noneMatch(warning -> warning.endsWith(Server.GIVE_CORES)))
                .reduce(Math::max)
                .ifPresent(pool -> warnings.add("A run had " + pool + " workers, and the advice is for "
                        + Numbers.count(server.cores().value(), "core") + ". " + Server.GIVE_CORES));
        Optional<Path> toInspect = world.isEmpty() || linear ? Optional.empty() : toInspect(folder, world.get());
        return new Target(
                world,
                sample,
                server,
                request.pipeline.orElse(server.version().pyramids()),
                new TroubleAdvice(logs, server, toInspect).all(),
                observed,
                logs,
                warnings);
    }

    /** The worlds of one server are checked together, but a player's saves have nothing to do with each other. */
    private static Optional<Path> toInspect(ServerFolder folder, WorldFolder world) throws IOException {
        return folder.isClient() ? Optional.of(Folders.top(world)) : folder.top();
    }
}
