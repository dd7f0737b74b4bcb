package chunklab.conform;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Optional;
import java.util.stream.Collectors;

/** Makes a driver of a {@link RegionStore}: {@code java -cp … chunklab.conform.StoreDriver com.example.MyStore}. */
public final class StoreDriver {
    private StoreDriver() {}

    public static void main(String[] arguments) throws IOException {
        try {
            if (arguments.length != 1) {
                throw new IllegalArgumentException("give the name of one class that implements RegionStore");
            }
            PrintStream answers = takeStandardOutput();
            serve(create(arguments[0]), answers);
        } catch (IllegalArgumentException unusable) {
            System.err.println(unusable.getMessage());
            System.exit(2);
        }
        // A library's threads must not keep the process alive.
        System.exit(0);
    }

    /** Answers the requests on standard input until it ends. What the library prints goes to standard error. */
    public static void serve(RegionStore<?> store) throws IOException {
        serve(store, takeStandardOutput());
    }

    /** Throws IllegalArgumentException unless the class is a {@link RegionStore} that can be made from nothing. */
    public static RegionStore<?> create(String className) {
        try {
            return create(Class.forName(className));
        } catch (ClassNotFoundException missing) {
            throw new IllegalArgumentException(className + ": no such class on the class path", missing);
        }
    }

    static RegionStore<?> create(Class<?> type) {
        if (!RegionStore.class.isAssignableFrom(type)) {
            throw new IllegalArgumentException(type.getName() + " does not implement RegionStore");
        }
        try {
            Constructor<?> constructor = type.getDeclaredConstructor();
            constructor.setAccessible(true);
            return (RegionStore<?>) constructor.newInstance();
        } catch (InvocationTargetException thrown) {
            throw new IllegalArgumentException(type.getName() + " cannot be made: " + thrown.getCause(), thrown);
        } catch (ReflectiveOperationException unusable) {
            throw new IllegalArgumentException(type.getName() + " needs a constructor that takes nothing", unusable);
        }
    }

    private static PrintStream takeStandardOutput() {
        PrintStream answers = System.out;
        System.setOut(System.err);
        return answers;
    }

    private static void serve(RegionStore<?> store, PrintStream answers) throws IOException {
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String request = requests.readLine(); request != null; request = requests.readLine()) {
            answers.writeBytes((answer(store, request) + "\n").getBytes(UTF_8));
            answers.flush();
        }
    }

    /** An Error is a refusal too: a damaged length can ask for more memory than there is, and harm nothing. */
    static String answer(RegionStore<?> store, String request) {
        try {
            return carryOut(store, request);
        } catch (Throwable refusal) {
            return "error " + refusal.toString().replaceAll("\\s*\\R\\s*", " ");
        }
    }

    private static <T> String carryOut(RegionStore<T> store, String request) throws Exception {
        String[] words = request.split(" ", 4);
        switch (words[0]) {
            case "hello" -> {
                return store.claims().stream()
                        .sorted()
                        .map(claim -> " " + claim.word())
                        .collect(Collectors.joining("", "ok", ""));
            }
            case "read" -> {
                Optional<T> chunk = store.read(Integer.parseInt(words[1]), Integer.parseInt(words[2]));
                return chunk.isEmpty()
                        ? "absent"
                        : "ok " + Base64.getEncoder().encodeToString(store.toNbt(chunk.get()));
            }
            case "open" -> store.open(Path.of(request.substring("open ".length())));
            case "write" ->
                store.write(
                        Integer.parseInt(words[1]),
                        Integer.parseInt(words[2]),
                        store.fromNbt(Base64.getDecoder().decode(words[3])));
            case "delete" -> store.delete(Integer.parseInt(words[1]), Integer.parseInt(words[2]));
            case "flush" -> store.flush();
            case "close" -> store.close();
            default -> throw new IllegalArgumentException("no such request: " + words[0]);
        }
        return "ok";
    }
}
