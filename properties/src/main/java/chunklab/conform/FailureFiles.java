package chunklab.conform;

import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Keeps the files of each failure: the folder before and after, the requests, and what the driver said. */
final class FailureFiles {
    private @Nullable Path root;

    /** @param root null for a temporary folder, which is made at the first failure */
    FailureFiles(@Nullable Path root) {
        this.root = root;
    }

    /** What an earlier run kept here would pass for this one's. */
    void forget(String check) {
        if (root != null) {
            Workspace.delete(folderOf(root, check));
        }
    }

    Path keep(String check, Examination failed, List<Exchange> exchanges, String errors) throws IOException {
        forget(check);
        root = root == null ? Files.createTempDirectory("chunklab-failures") : root;
        Path kept = Files.createDirectories(folderOf(root, check));
        Set<String> folders = new HashSet<>();
        try (Writer requests = Files.newBufferedWriter(kept.resolve("requests.txt"))) {
            requests.write("hello\n");
            for (Exchange exchange : exchanges) {
                requests.write(Exchange.line(exchange.request(), exchange.words(), kept.resolve("before")) + "\n");
                if (exchange.request() instanceof DriverRequest.Open open && folders.add(open.folder())) {
                    GameFolder files = open.files() == null ? new GameFolder() : open.files();
                    files.writeTo(kept.resolve("before").resolve(open.folder()));
                }
            }
        }
        if ((failed.remark != null && failed.remark.symptom() == Symptom.OTHER_CHUNK_HARMED)
                || exchanges.stream().anyMatch(exchange -> exchange.request().changes())) {
            for (String folder : folders) {
                copy(failed.workspace.resolve(folder), kept.resolve("after").resolve(folder));
            }
        }
        if (!errors.isEmpty()) {
            Files.writeString(kept.resolve("stderr.txt"), errors);
        }
        return kept;
    }

    private static Path folderOf(Path root, String check) {
        return root.toAbsolutePath().normalize().resolve(check.replace('/', '-'));
    }

    private static void copy(Path from, Path to) throws IOException {
        Files.createDirectories(to);
        for (Path file : GameReader.list(from)) {
            if (Files.isRegularFile(file)) {
                copyWithHoles(file, to.resolve(String.valueOf(file.getFileName())));
            }
        }
    }

    /** Some checks' files are hundreds of megabytes of free sectors, which a plain copy would fill in. */
    private static void copyWithHoles(Path from, Path to) throws IOException {
        byte[] zeros = new byte[1 << 16];
        byte[] block = new byte[zeros.length];
        try (InputStream in = Files.newInputStream(from);
                RandomAccessFile out = new RandomAccessFile(to.toFile(), "rw")) {
            long position = 0;
            for (int count; (count = in.readNBytes(block, 0, block.length)) > 0; position += count) {
                if (!Arrays.equals(block, 0, count, zeros, 0, count)) {
                    out.seek(position);
                    out.write(block, 0, count);
                }
            }
            out.setLength(position);
        }
    }
}
