package chunklab.tune.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import chunklab.nbt.CompoundTag;
import chunklab.nbt.Nbt;
import chunklab.reports.records.ObservedRun;
import chunklab.tune.logs.ServerLogs;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.zip.GZIPOutputStream;

/** Writes the folder of a made-up server, and reads it as {@code tune} does. */
public record Servers(Path folder) {
    /** With an empty {@code server.properties}. {@code files} is name, contents, name, contents. */
    public static Servers of(Path parent, String version, String... files) throws IOException {
        return new Servers(Files.createTempDirectory(parent, "server"))
                .levelDat(new CompoundTag().put("Version", new CompoundTag().putString("Name", version)))
                .with("server.properties", "")
                .with(files);
    }

    public Servers with(String... files) throws IOException {
        for (int i = 0; i < files.length; i += 2) {
            write(files[i], files[i].endsWith(".gz"), files[i + 1].getBytes(UTF_8));
        }
        return this;
    }

    Servers levelDat(CompoundTag data) throws IOException {
        write("world/level.dat", true, Nbt.write(new CompoundTag().put("Data", data)));
        return this;
    }

    public Server on(int cores) throws IOException {
        return Server.of(evidence(), Server.Given.NOTHING, cores);
    }

    public List<ObservedRun> runs(int cores) throws IOException {
        Evidence evidence = evidence();
        return new Observation(Server.of(evidence, Server.Given.NOTHING, cores), evidence)
                .of(evidence.logs().pregenerations());
    }

    private Evidence evidence() throws IOException {
        ServerFolder files = ServerFolder.around(folder.resolve("world"));
        ServerLogs logs = files.logs();
        return new Evidence(files, logs, LastSave.in(folder.resolve("world")), Optional.empty());
    }

    private void write(String name, boolean gzip, byte[] bytes) throws IOException {
        Path file = folder.resolve(name).normalize();
        Files.createDirectories(file.getParent());
        try (OutputStream out =
                gzip ? new GZIPOutputStream(Files.newOutputStream(file)) : Files.newOutputStream(file)) {
            out.write(bytes);
        }
    }
}
