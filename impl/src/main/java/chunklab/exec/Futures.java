package chunklab.exec;

import chunklab.Internal;
import java.io.IOException;
import java.util.Collection;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The few things that {@link CompletableFuture} makes awkward: checked exceptions, and wrapped causes. */
@Internal
public final class Futures {
    private Futures() {}

    /** A function that may fail as a disk does. */
    @FunctionalInterface
    public interface IOFunction<A extends @Nullable Object, B extends @Nullable Object> {
        B apply(A argument) throws IOException;
    }

    /** Runs {@code work} on the executor. Whatever it throws fails the future. */
    public static <T extends @Nullable Object> CompletableFuture<T> call(Executor executor, Callable<T> work) {
        CompletableFuture<T> result = new CompletableFuture<>();
        executor.execute(() -> {
            T value;
            try {
                value = work.call();
            } catch (Throwable failure) {
                result.completeExceptionally(failure);
                return;
            }
            result.complete(value);
        });
        return result;
    }

    /**
     * An executor that uses the pool, or the calling thread once the pool is closed, so that a late save still happens.
     */
    public static Executor orCaller(Executor pool) {
        return task -> {
            try {
                pool.execute(task);
            } catch (IllegalStateException | RejectedExecutionException closed) {
                task.run();
            }
        };
    }

    /** For use in a chain of futures, where the IOException becomes the chain's cause of failure. */
    public static <A extends @Nullable Object, B extends @Nullable Object> Function<A, B> io(
            IOFunction<A, B> function) {
        return argument -> {
            try {
                return function.apply(argument);
            } catch (IOException failure) {
                throw new CompletionException(failure);
            }
        };
    }

    /** Calls {@code action} with the cause of failure, or null, on whichever thread completes the future. */
    public static void whenDone(CompletableFuture<?> future, Consumer<@Nullable Throwable> action) {
        var unused = future.whenComplete((value, failure) -> {
            try {
                action.accept(failure == null ? null : causeOf(failure));
            } catch (VirtualMachineError fatal) {
                // Left to the future, running out of memory here would stop the work with no word of why.
                Thread.currentThread().getUncaughtExceptionHandler().uncaughtException(Thread.currentThread(), fatal);
            }
        });
    }

    /** The same on an executor, which sees what {@code action} throws; a dependent future would swallow it. */
    public static void whenDone(CompletableFuture<?> future, Executor executor, Consumer<@Nullable Throwable> action) {
        whenDone(future, failure -> executor.execute(() -> action.accept(failure)));
    }

    /** Completes the future, with the failure if there is one. */
    public static void settle(CompletableFuture<Void> future, @Nullable Throwable failure) {
        if (failure == null) {
            future.complete(null);
        } else {
            future.completeExceptionally(failure);
        }
    }

    /** Done once every one is; failed if any failed. */
    public static CompletableFuture<Void> all(Collection<? extends CompletableFuture<?>> futures) {
        return CompletableFuture.allOf(futures.toArray(CompletableFuture<?>[]::new));
    }

    public static Throwable causeOf(Throwable failure) {
        return failure instanceof CompletionException && failure.getCause() != null ? failure.getCause() : failure;
    }

    /** Its message, or its name if it has none. */
    public static String describe(Throwable failure) {
        return Objects.requireNonNullElse(failure.getMessage(), failure.toString());
    }

    /** The value of a future that is done, or its cause of failure thrown unwrapped. */
    public static <T extends @Nullable Object> T valueOf(CompletableFuture<T> done) throws IOException {
        try {
            return done.join();
        } catch (CompletionException wrapper) {
            Throwable cause = causeOf(wrapper);
            if (cause instanceof IOException checked) {
                throw checked;
            } else if (cause instanceof Error error) {
                throw error;
            }
            throw cause instanceof RuntimeException unchecked ? unchecked : wrapper;
        }
    }
}
