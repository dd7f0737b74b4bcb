package chunklab.worlds.find;

import chunklab.store.WorldFolder;
import chunklab.worlds.server.ServerHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The one world that a path stands for. A server's folder, or that of its compose file, stands for the world that the
 * server would open. Every command asks here, so that all mean the same one.
 */
public final class MainWorld {
    private MainWorld() {}

    /** Only reads. Throws, naming the format if it is a known one, when there is no Java Edition world at the path. */
    public static WorldFolder find(Path given) throws IOException {
        WorldFolder found = orNone(given);
        if (!found.files().isEmpty()) {
            return found;
        }
        List<Path> folders = new ArrayList<>(List.of(found.folder()));
        serverAt(found.folder()).ifPresent(server -> folders.add(server.world()));
        found.stores().forEach(store -> folders.add(store.path()));
        for (Path folder : folders) {
            Optional<OtherFormat> format = OtherFormat.in(folder);
            if (format.isPresent()) {
                throw format.get().refusalOf(given);
            }
        }
        if (found.stores().isEmpty() && folders.stream().noneMatch(MainWorld::hasLevelDat)) {
            throw new IOException(missingFrom(found.folder())
                    .map(world -> "the server in " + given + " names the world " + world + ", which is not there")
                    .orElse(given + " is not a server folder, a world, a dimension or a folder of region files"));
        }
        return found;
    }

    /** Like {@link #find}, but a folder without a world is no error, and has no stores. */
    public static WorldFolder orNone(Path given) throws IOException {
        Optional<OtherFormat> format = Files.isRegularFile(given) ? OtherFormat.ofFile(given) : Optional.empty();
        if (format.isPresent()) {
            throw format.get().refusalOf(given);
        }
        WorldFolder own = WorldFolder.orNone(given);
        Optional<Path> world = serverAt(own.folder())
                .filter(server -> own.only().isEmpty())
                .map(ServerHome::world)
                .filter(Files::isDirectory);
        return world.isEmpty()
                ? own
                : new WorldFolder(own.folder(), WorldFolder.orNone(world.get()).stores(), Optional.empty());
    }

    /** The folder that a server here would take for its world, if it is not there. */
    static Optional<Path> missingFrom(Path folder) throws IOException {
        return serverAt(folder)
                .filter(server -> ServerHome.hasSettings(server.folder()) && !hasLevelDat(folder))
                .map(ServerHome::world)
                .filter(world -> !Files.isDirectory(world));
    }

    /** A folder with no settings may still be a server's, if it is no world or part of one. */
    static Optional<ServerHome> serverAt(Path folder) throws IOException {
        boolean holdsChunks = !WorldFolder.orNone(folder).stores().isEmpty();
        if (!ServerHome.hasSettings(folder) && (holdsChunks || hasLevelDat(folder))) {
            return Optional.empty();
        }
        return ServerHome.meantBy(folder).or(() -> Optional.of(ServerHome.of(folder)));
    }

    private static boolean hasLevelDat(Path folder) {
        return Files.exists(folder.resolve("level.dat"));
    }
}
