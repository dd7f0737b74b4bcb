package chunklab.crash.recording;

import chunklab.crash.recording.Change.Origin;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The file system as far as the program has shown it, with every change that the program has made. */
final class FileTree {
    /** A name in a folder, whether or not anything has it. */
    record Place(Node folder, String name) {
        @Nullable
        Node node() {
            return folder.children.get(name);
        }

        /** For a name that a call has shown to be in use. */
        Node existing() {
            Node known = node();
            if (known != null) {
                return known;
            }
            Node met = Node.unnoted();
            if (folder.listed) {
                met.doubt("it was made by something that the recording does not show");
                folder.children.put(name, met);
            } else {
                folder.hadAtStart(name, met);
            }
            return met;
        }
    }

    final Node root = new Node();

    /** Stands for the file system that the world is on, in the calls that sync all of it. */
    final Node everything = new Node();

    final Spool spool;
    private int changes;

    FileTree(Spool spool) {
        this.spool = spool;
    }

    /** For an absolute path without symbolic links. */
    Place at(String path) {
        Place place = new Place(root, "");
        root.children.put("", root);
        for (String name : namesIn(path)) {
            place = new Place(place.existing(), name);
        }
        return place;
    }

    /** For an absolute path as the program spelt it. A link at its end is followed only if the call would. */
    Place resolve(String path, boolean followLast) {
        List<String> names = namesIn(path);
        for (int known = names.size() - (followLast ? 0 : 1); known > 0; known--) {
            try {
                Path real =
                        Path.of("/" + String.join("/", names.subList(0, known))).toRealPath();
                return at(real.resolve(String.join("/", names.subList(known, names.size())))
                                .normalize()
                        + "");
            } catch (IOException | InvalidPathException goneSince) {
                // Then the links in what is left of the path will have to do.
            }
        }
        return at(path);
    }

    private static List<String> namesIn(String path) {
        return Arrays.stream(path.split("/", -1))
                .filter(name -> !name.isEmpty() && !name.equals("."))
                .toList();
    }

    int nextNumber() {
        return changes + 1;
    }

    Origin origin(Call call, String path) throws NoVerdict {
        if (++changes > Recording.MOST_CHANGES) {
            throw new NoVerdict("the program made more calls than the limit: " + Recording.LIMITS);
        }
        return new Origin(changes, call.name().intern(), path, call.status() == Call.Status.UNANSWERED);
    }

    void name(Call call, Place place, @Nullable Node target) throws NoVerdict {
        name(call, place, target, place.name);
    }

    void name(Call call, Place place, @Nullable Node target, String formerName) throws NoVerdict {
        place.folder.changes.add(new Change.Name(origin(call, formerName), place.folder, place.name, target));
        place.folder.children.compute(place.name, (name, old) -> target);
    }

    void write(Call call, OpenFile file, byte[] bytes, long position, boolean flushed) throws IOException {
        Node node = file.node;
        if (bytes.length > 0 && grow(node, position) && grow(node, position + bytes.length)) {
            Change.Write write =
                    new Change.Write(origin(call, file.name), node, position, bytes.length, spool.keep(bytes));
            node.changes.add(write);
            if (flushed) {
                node.changes.add(new Change.Flush(origin(call, file.name), node, write));
            }
        }
    }

    void resize(Call call, Node node, String name, long size) throws NoVerdict {
        if (node.unnoted && size == 0) {
            node.unnoted = false;
            node.doubt = null;
        }
        if (size != node.size && grow(node, size)) {
            node.size = size;
            node.changes.add(new Change.Resize(origin(call, name), node, size));
        }
    }

    void sync(Call call, Node node, String name, int began) throws NoVerdict {
        node.changes.add(new Change.Sync(origin(call, name), node, began, call.status() == Call.Status.FAILED));
    }

    /** Says whether the file's contents are still followed. */
    private static boolean grow(Node node, long size) {
        if (size < 0 || size > Recording.MOST_BYTES_IN_A_FILE) {
            node.doubt(Recording.FILE_TOO_LARGE);
        }
        node.size = Math.max(node.size, size);
        return node.doubt == null;
    }
}
