package chunklab.crash.recording;

import chunklab.crash.recording.Call.Argument;
import chunklab.crash.recording.FileTree.Place;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a call that did not fail has done, if it is one that takes a path. */
record NameCalls(FileTree tree, Task task, Call call) {
    static final String CALLS = "open,openat,openat2,creat,rename,renameat,renameat2,link,linkat,symlink,symlinkat,"
            + "unlink,unlinkat,rmdir,mkdir,mkdirat,truncate,chdir,fchdir";

    private static final Pattern TAKES_FOLDERS = Pattern.compile("(open|rename|link|symlink|unlink|mkdir)at2?");
    private static final Pattern DESCRIPTOR = Pattern.compile("/(?:proc/[^/]+|dev)/fd/(\\d{1,9})");
    private static final Pattern NO_FILE = Pattern.compile("(?s)[^/].*|/(dev(?!/shm/)|proc|sys)/.*|");

    void follow() throws NoVerdict {
        // Surer than following chdir, since the folder may have been renamed.
        if (takesFolders()
                && call.argument(0).has("AT_FDCWD")
                && !call.argument(0).path().isEmpty()) {
            task.moveTo(call.argument(0).path());
        }
        switch (call.name()) {
            case "open", "openat", "openat2", "creat" -> open();
            case "rename", "renameat", "renameat2" -> rename(place(0), place(1));
            case "link", "linkat" -> tree.name(call, place(1), linked());
            case "symlink", "symlinkat" -> {
                Node link = new Node();
                link.doubt("the program made it a symbolic link, which the replay does not follow");
                tree.name(call, tree.resolve(pathAt(call.arguments().size() - 1), false), link);
            }
            case "unlink", "unlinkat", "rmdir" -> {
                place(0).existing();
                tree.name(call, place(0), null);
            }
            case "mkdir", "mkdirat" -> {
                Node folder = new Node();
                folder.listed = true;
                tree.name(call, place(0), folder);
            }
            case "truncate" -> {
                Place place = tree.resolve(path(0), true);
                tree.resize(
                        call, place.existing(), place.name(), call.argument(1).number());
            }
            case "chdir" -> task.moveTo(path(0));
            case "fchdir" -> task.moveTo(call.argument(0).path());
            default -> {}
        }
    }

    /** The kernel's own path for the new descriptor has no links or dots left in it. */
    private void open() throws NoVerdict {
        boolean cuts = call.name().equals("creat") || call.has("O_TRUNC");
        boolean creates = call.name().equals("creat") || call.has("O_CREAT");
        if (call.status() == Call.Status.UNANSWERED) {
            if (cuts || creates) {
                openAt(tree.resolve(path(0), true), creates, cuts);
            }
            return;
        }
        String path = call.result().path();
        OpenFile file = null;
        if (!NO_FILE.matcher(path).matches()) {
            Place place = tree.at(path);
            Node node = call.has("O_TMPFILE") || call.has("__O_TMPFILE") ? new Node() : openAt(place, creates, cuts);
            file = new OpenFile(node, place.name(), call.has("O_SYNC") || call.has("O_DSYNC"), call.has("O_APPEND"));
        }
        task.set(call.result().descriptor(), file, call.has("O_CLOEXEC"));
    }

    /** Outside the world we cannot tell whether a file was created. If it was not, the replay will not match. */
    private Node openAt(Place place, boolean creates, boolean cuts) throws NoVerdict {
        if (creates && place.node() == null) {
            tree.name(call, place, new Node());
        }
        if (cuts) {
            tree.resize(call, place.existing(), place.name(), 0);
        }
        return place.existing();
    }

    private void rename(Place from, Place to) throws NoVerdict {
        Node moved = from.existing();
        Node swapped = call.has("RENAME_EXCHANGE") ? to.existing() : null;
        // Between two names of one file, a rename does nothing.
        if (moved != to.node()) {
            tree.name(call, to, moved, from.name());
            tree.name(call, from, swapped, to.name());
        }
    }

    /** A file that was opened with O_TMPFILE has no name, and is linked by its descriptor. */
    private Node linked() {
        Matcher byDescriptor = DESCRIPTOR.matcher(path(0));
        OpenFile file = byDescriptor.matches()
                ? task.file(Integer.parseInt(byDescriptor.group(1)))
                : call.has("AT_EMPTY_PATH") && call.argument(1).path().isEmpty() ? task.start.file() : null;
        return file != null
                ? file.node
                : tree.resolve(path(0), call.has("AT_SYMLINK_FOLLOW")).existing();
    }

    private Place place(int index) {
        return tree.resolve(path(index), false);
    }

    /** The call's first path or its second. */
    private String path(int index) {
        return pathAt(takesFolders() ? 2 * index + 1 : index);
    }

    private boolean takesFolders() {
        return TAKES_FOLDERS.matcher(call.name()).matches();
    }

    private String pathAt(int index) {
        String path = call.argument(index).path();
        Argument folder = takesFolders() && index > 0 ? call.argument(index - 1) : Argument.NONE;
        return path.startsWith("/") ? path : (folder.path().isEmpty() ? task.folder() : folder.path()) + "/" + path;
    }
}
