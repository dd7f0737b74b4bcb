package chunklab.cli;

import static org.assertj.core.api.Assertions.assertThat;

import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.Nbt;
import chunklab.region.RegionFile;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** One run of the command line, in this process. */
record Cli(int exit, String out, String err) {
    static Cli run(Object... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        String[] call = Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new);
        int exit = Main.commandLine(call)
                .setOut(new PrintWriter(out, true))
                .setErr(new PrintWriter(err, true))
                .execute(call);
        return new Cli(exit, out.toString(), err.toString());
    }

    Cli exits(int expected) {
        assertThat(exit).as(err).isEqualTo(expected);
        return this;
    }

    JsonNode json() throws IOException {
        return new ObjectMapper().readTree(out);
    }

    /** Exit 2, and one line that names the cause. */
    void isRefused(String cause) {
        exits(2);
        assertThat(err.lines().filter(line -> !line.matches(".*\\.\\.\\.( \\d+%)?")))
                .singleElement()
                .matches(line -> line.startsWith("chunklab: ") && line.contains(cause), cause);
    }

    static Path fixture(String name) {
        return Path.of(System.getProperty("chunklab.root"), "benchmarks/src/test/resources", name);
    }

    /** Two chunks with this status, and an entry at (-1, 1) that points past the end if {@code damaged}. */
    static Path world(Path folder, String status, boolean damaged) throws IOException {
        Path path = folder.resolve("region/r.-1.0.mca");
        try (RegionFile file = RegionFile.open(path)) {
            for (int x : new int[] {-32, -31, -32}) {
                file.write(
                        new ChunkPos(x, 0),
                        Nbt.write(new CompoundTag()
                                .putInt("DataVersion", 4903)
                                .putInt("xPos", x)
                                .putInt("zPos", 0)
                                .putString("Status", status)));
            }
        }
        if (damaged) {
            Files.write(
                    path,
                    ByteBuffer.wrap(Files.readAllBytes(path))
                            .putInt(4 * 63, 0x5001)
                            .array());
        }
        return folder;
    }
}
