package chunklab.crash.recording;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.DSYNC;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.NonReadableChannelException;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;

/** A program of three threads, each making seeded calls in a folder of its own. Many of the calls fail. */
final class RandomFileCalls {
    private static final List<Set<OpenOption>> MODES = List.of(
            Set.of(CREATE, READ, WRITE),
            Set.of(CREATE, READ, WRITE, DSYNC),
            Set.of(CREATE, READ, WRITE, TRUNCATE_EXISTING),
            Set.of(CREATE, APPEND));

    private final Path folder;
    private final Random random;
    private final FileChannel[] open = new FileChannel[3];

    private RandomFileCalls(Path folder, Random random) {
        this.folder = folder;
        this.random = random;
    }

    public static void main(String[] arguments) {
        IntStream.range(0, 3)
                .forEach(thread -> new Thread(() -> new RandomFileCalls(
                                        Path.of(arguments[0], "thread" + thread),
                                        new Random(Long.parseLong(arguments[1]) + thread))
                                .run())
                        .start());
    }

    private void run() {
        for (int call = 0; call < 400; call++) {
            try {
                call(random.nextInt(open.length));
            } catch (IOException | NonReadableChannelException refused) {
                // A call that fails must leave no mark on the replay.
            }
        }
    }

    private void call(int which) throws IOException {
        FileChannel file = open[which];
        switch (file == null ? 0 : random.nextInt(17)) {
            case 0, 1 -> {
                Path path = anyFile();
                Files.createDirectories(path.getParent());
                open[which] = FileChannel.open(path, MODES.get(random.nextInt(MODES.size())));
                if (file != null) {
                    file.close();
                }
            }
            case 2, 3 -> file.write(bytes());
            case 4 -> file.write(bytes(), random.nextInt(40_000));
            case 5 -> file.write(new ByteBuffer[] {bytes(), bytes(), bytes()});
            case 6 -> file.read(bytes());
            case 7 -> file.read(new ByteBuffer[] {bytes(), bytes()});
            case 8 -> file.position(random.nextInt(40_000));
            case 9 -> file.truncate(random.nextInt(40_000));
            case 10 -> file.force(random.nextBoolean());
            case 11 -> Files.move(anyFile(), anyFile(), random.nextBoolean() ? ATOMIC_MOVE : REPLACE_EXISTING);
            case 12 -> Files.delete(anyFile());
            case 13 -> Files.createLink(anyFile(), anyFile());
            case 14 -> Files.copy(anyFile(), anyFile(), REPLACE_EXISTING);
            case 15 -> Files.move(anyFolder(), anyFolder(), ATOMIC_MOVE);
            default -> file.write(ByteBuffer.allocate(0));
        }
    }

    private Path anyFolder() {
        return folder.resolve("folder" + random.nextInt(3));
    }

    private Path anyFile() {
        return anyFolder().resolve(List.of("a", "b, \"c\" <$>", "d\n) = 0").get(random.nextInt(3)));
    }

    private ByteBuffer bytes() {
        byte[] bytes = new byte[random.nextInt(3000)];
        random.nextBytes(bytes);
        return ByteBuffer.wrap(bytes);
    }
}
