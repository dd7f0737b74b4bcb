package chunklab.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import chunklab.disk.Disk;
import chunklab.pyramid.Pyramids;
import chunklab.reports.json.Json;
import com.fasterxml.jackson.core.JsonProcessingException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The file {@code chunklab.json}, by which {@code generate} knows a folder of its own and how to go on with it. */
record SampleWorld(int formatVersion, long seed, String game) {
    private static final int FORMAT_VERSION = 1;
    private static final String NAME = "chunklab.json";

    /** What a run leaves that was killed before it had written the file. */
    private static final Pattern FIRST_FILES = Pattern.compile("session\\.lock.*|chunklab\\.json\\.tmp");

    static void checkOurs(Path folder) throws IOException {
        if (Files.exists(folder) && !Files.isDirectory(folder)) {
            throw new IOException(folder + " is not a folder");
        }
        if (Files.exists(folder) && !Files.exists(folder.resolve(NAME))) {
            try (Stream<Path> files = Files.list(folder)) {
                if (!files.allMatch(file ->
                        FIRST_FILES.matcher(String.valueOf(file.getFileName())).matches())) {
                    throw new IOException(folder
                            + " is not empty, and generate did not make it; sample terrain would spoil a real world");
                }
            }
        }
    }

    static SampleWorld open(Path folder, @Nullable Long seed, @Nullable Pyramids game) throws IOException {
        Path file = folder.resolve(NAME);
        if (!Files.exists(file)) {
            SampleWorld world = new SampleWorld(
                    FORMAT_VERSION, seed == null ? 0 : seed, (game == null ? Pyramids.V26_3 : game).name());
            Disk.real().replace(file, Json.compact(world).getBytes(UTF_8));
            return world;
        }
        SampleWorld world;
        try {
            world = Json.read(file, SampleWorld.class);
        } catch (JsonProcessingException wrong) {
            throw new IOException(file + " cannot be read: " + Json.problem(wrong), wrong);
        }
        if (world.formatVersion != FORMAT_VERSION) {
            throw new IOException(
                    file + " has formatVersion " + world.formatVersion + ", and this release reads " + FORMAT_VERSION);
        }
        if ((seed != null && seed != world.seed)
                || (game != null && !game.name().equals(world.game))) {
            throw new IOException(folder + " was made with --seed " + world.seed + " --game " + world.game
                    + ", and goes on only with those");
        }
        return world;
    }
}
