package chunklab.crash.recording;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A file or a folder, whatever names it has. */
public final class Node {
    final List<Change> changes = new ArrayList<>();
    final Map<String, Node> children = new HashMap<>();
    final Map<String, Node> childrenAtStart = new HashMap<>();

    /** Whether {@link #children} is complete. Outside the world, a name is learnt only when the program uses it. */
    boolean listed;

    /** What it held at the start. Null if it held nothing. */
    @Nullable
    Path copy;

    long size;

    /** Why its contents cannot be known, if they cannot. */
    @Nullable
    String doubt;

    /** It was there before the run, and nobody noted what it held. Cutting it to nothing ends that doubt. */
    boolean unnoted;

    Node() {}

    static Node unnoted() {
        Node node = new Node();
        node.unnoted = true;
        node.doubt = "its bytes come from a file that was not noted at the start, so they are not in the recording";
        return node;
    }

    void doubt(String why) {
        doubt = why;
        unnoted = false;
    }

    void hadAtStart(String name, Node child) {
        children.put(name, child);
        childrenAtStart.put(name, child);
    }
}
