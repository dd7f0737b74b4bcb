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
import java.util.Scanner;
import java.util.Set;
import java.util.stream.IntStream;

/** A program with a thread for each argument, which makes those calls in a folder of its own. Many of them fail. */
final class RandomFileCalls {
    enum Verb {
        OPEN,
        WRITE,
        WRITE_AT,
        GATHER,
        READ,
        SCATTER,
        SEEK,
        TRUNCATE,
        SYNC,
        RENAME,
        REPLACE,
        DELETE,
        LINK,
        COPY,
        RENAME_FOLDER,
        WRITE_NOTHING
    }

    private static final List<Set<OpenOption>> MODES = List.of(
            Set.of(CREATE, READ, WRITE),
            Set.of(CREATE, READ, WRITE, DSYNC),
            Set.of(CREATE, READ, WRITE, TRUNCATE_EXISTING),
            Set.of(CREATE, APPEND));

    private final Path folder;
    private final FileChannel[] open = new FileChannel[3];

    private RandomFileCalls(Path folder) {
        this.folder = folder;
    }

    public static void main(String[] arguments) {
        IntStream.range(1, arguments.length)
                .forEach(thread -> new Thread(() ->
                                new RandomFileCalls(Path.of(arguments[0], "thread" + thread)).run(arguments[thread]))
                        .start());
    }

    /** A call is a verb, a descriptor, and two numbers that pick its files, sizes and offsets. */
    private void run(String calls) {
        for (Scanner words = new Scanner(calls); words.hasNext(); ) {
            try {
                call(Verb.valueOf(words.next()), words.nextInt(), words.nextInt(), words.nextInt());
            } catch (IOException | NonReadableChannelException refused) {
                // A call that fails must leave no mark on the replay.
            }
        }
    }

    private void call(Verb verb, int descriptor, int one, int other) throws IOException {
        FileChannel file = open[descriptor];
        switch (file == null ? Verb.OPEN : verb) {
            case OPEN -> {
                Files.createDirectories(folder(one));
                open[descriptor] = FileChannel.open(path(one), MODES.get(other % MODES.size()));
                if (file != null) {
                    file.close();
                }
            }
            case WRITE -> file.write(bytes(one));
            case WRITE_AT -> file.write(bytes(one), other);
            case GATHER -> file.write(new ByteBuffer[] {bytes(one), bytes(other), bytes(one + other)});
            case READ -> file.read(bytes(one));
            case SCATTER -> file.read(new ByteBuffer[] {bytes(one), bytes(other)});
            case SEEK -> file.position(one);
            case TRUNCATE -> file.truncate(one);
            case SYNC -> file.force(one % 2 == 0);
            case RENAME -> Files.move(path(one), path(other), ATOMIC_MOVE);
            case REPLACE -> Files.move(path(one), path(other), REPLACE_EXISTING);
            case DELETE -> Files.delete(path(one));
            case LINK -> Files.createLink(path(one), path(other));
            case COPY -> Files.copy(path(one), path(other), REPLACE_EXISTING);
            case RENAME_FOLDER -> Files.move(folder(one), folder(other), ATOMIC_MOVE);
            case WRITE_NOTHING -> file.write(ByteBuffer.allocate(0));
        }
    }

    private Path folder(int pick) {
        return folder.resolve("folder" + pick % 3);
    }

    private Path path(int pick) {
        return folder(pick).resolve(List.of("a", "b, \"c\" <$>", "d\n) = 0").get(pick / 3 % 3));
    }

    private static ByteBuffer bytes(int pick) {
        byte[] bytes = new byte[pick % 3000];
        new Random(pick).nextBytes(bytes);
        return ByteBuffer.wrap(bytes);
    }
}
