package chunklab.crash.recording;

import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** One effect of a recorded call on one file or folder. */
public sealed interface Change {
    Comparator<Change> IN_ORDER =
            Comparator.comparingInt(change -> change.origin().number());

    Origin origin();

    Node node();

    /** Whether it changes only what is durable, and not what a read sees. */
    default boolean isSync() {
        return this instanceof Sync || this instanceof Flush;
    }

    /**
     * @param number from 1. The changes of one call have different numbers.
     * @param call the system call's name
     * @param path the name under which the program knew the file, without its folder
     * @param unanswered the process died inside the call, which may have done nothing
     */
    record Origin(int number, String call, String path, boolean unanswered) {}

    /** {@code spooled} is where the recording keeps the bytes. */
    record Write(Origin origin, Node node, long position, int length, long spooled) implements Change {
        public long end() {
            return position + length;
        }
    }

    record Resize(Origin origin, Node node, long size) implements Change {}

    /** In the folder {@code node}, a name comes to stand for {@code target}, or for nothing. */
    record Name(
            Origin origin, Node node, String name, @Nullable Node target) implements Change {}

    /**
     * Of one file or folder, or of everything if {@code node} is the whole file system.
     *
     * @param began the number of the first change that it does not cover
     */
    record Sync(Origin origin, Node node, int began, boolean failed) implements Change {}

    /** The second half of a write to a file that was opened with O_DSYNC or O_SYNC. */
    record Flush(Origin origin, Node node, Write write) implements Change {}
}
