package chunklab.sharing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import chunklab.disk.InUseException;
import chunklab.grid.ChunkPos;
import chunklab.harness.Jvm;
import chunklab.region.RegionFile;
import chunklab.store.WorldLock;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.RandomAccessFile;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;

/** Another process, which takes one order to a line. Before each it lets go of what the last one took. */
final class OtherProgram implements AutoCloseable {
    static final ChunkPos CHUNK = new ChunkPos(9, 9);

    enum Order {
        /** Through the library, and it keeps the file open. */
        WRITE,
        LOCK_WORLD,
        /** As a server from before 1.16 does. */
        OPEN_WITHOUT_A_LOCK,
        OPEN_TO_READ,
        /** Asks the system for the lock, and does not look at who has the file open. */
        LOCK_FILE,
        LET_GO
    }

    private final Process process;

    OtherProgram() throws IOException {
        process = new ProcessBuilder(Jvm.running(getClass()))
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
    }

    /** False if it was refused. */
    boolean does(Order order, Path path) throws IOException {
        process.outputWriter(UTF_8).append(order + " " + path + "\n").flush();
        String answer = process.inputReader(UTF_8).readLine();
        assertThat(answer).isIn("true", "false");
        return answer.equals("true");
    }

    @Override
    public void close() {
        process.destroyForcibly();
    }

    public static void main(String[] arguments) throws IOException {
        BufferedReader lines = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        List<Closeable> held = new ArrayList<>();
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            while (!held.isEmpty()) {
                held.remove(0).close();
            }
            String[] words = line.split(" ", 2);
            try {
                System.out.println(obey(Order.valueOf(words[0]), Path.of(words[1]), held));
            } catch (InUseException refused) {
                System.out.println(false);
            }
        }
    }

    private static boolean obey(Order order, Path path, List<Closeable> held) throws IOException {
        switch (order) {
            case WRITE -> {
                RegionFile file = RegionFile.open(path);
                held.add(file);
                file.write(CHUNK, Handle.nbt(CHUNK, 9));
            }
            case LOCK_WORLD -> held.add(WorldLock.acquire(path));
            case OPEN_WITHOUT_A_LOCK -> held.add(new RandomAccessFile(path.toFile(), "rw"));
            case OPEN_TO_READ -> held.add(new RandomAccessFile(path.toFile(), "r"));
            case LOCK_FILE -> {
                try (FileChannel file = FileChannel.open(path, StandardOpenOption.WRITE)) {
                    return file.tryLock() != null;
                }
            }
            case LET_GO -> {}
        }
        return true;
    }
}
